/** What stands for a game in the route of the console. */
export const CONSOLE = "admin";
