/** The `game` of the console's route. */
export const CONSOLE = "admin";
