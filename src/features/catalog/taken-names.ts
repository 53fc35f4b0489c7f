import { definitionsOf } from "./arcade-session.ts";
import type { GameEntry } from "./game-entry.ts";
import { navigationOf } from "./navigation.ts";

/** The arcade's commands, and the web paths that its navigation does not lead to. A test keeps this complete. */
const OWN_NAMES = [
  "admin",
  "assignment",
  "bot",
  "bots",
  "browse",
  "code",
  "completion",
  "console",
  "create-game",
  "dev",
  "event",
  "games",
  "healthz",
  "help",
  "homework",
  "ladder",
  "link",
  "my-data",
  "name",
  "play",
  "replay",
  "report",
  "screen",
  "serve",
];

/** The names that a game from outside cannot have as its ID, since it is a command and a web path too. */
export function takenNames(games: readonly GameEntry[]): Set<string> {
  const fixed = games.filter(({ handedIn }) => !handedIn);
  const pages = navigationOf(fixed).map(({ path }) => path);
  return new Set([...OWN_NAMES, ...pages, ...[...fixed, ...definitionsOf(fixed)].map(({ id }) => id)]);
}
