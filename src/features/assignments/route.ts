/** The `game` of the route to a student's homework. */
export const HOMEWORK = "homework";
