/** Announced whenever a game from outside is handed in, shown, hidden or removed, or its guests change. */
export const GAMES_TOPIC = "outside games";
