/** The `game` of the route to a student's homework. */
export const HOMEWORK = "homework";
export const HOMEWORK_TITLE = "Homework";
