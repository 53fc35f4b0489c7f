import type { Route } from "../../base/route.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { hasRooms, isDuel } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import type { TrailStep } from "../lobby/trail.ts";
import type { GameEntry } from "./game-entry.ts";

/** A session with the list of games and the router. Both are handed in, so that no feature imports all the others. */
export interface ArcadeSession extends Session {
  /** In the order of the menu. */
  readonly games: readonly GameEntry[];
  /** Takes the player to a route, and returns when they leave it. With `steps`, it goes on through the game's lobbies. */
  readonly openRoute: (session: ArcadeSession, route: Route, steps?: readonly TrailStep[]) => Promise<void>;
}

export function definitionsOf(games: readonly GameEntry[]): GameDefinition[] {
  return games.flatMap((game) => game.definitions);
}

/** The newest version of each game that people play against each other. */
export function matchGamesOf(games: readonly GameEntry[]): GameDefinition[] {
  const newest = new Map(definitionsOf(games).map((game) => [game.id, game]));
  return [...newest.values()].filter((game) => isDuel(game) || hasRooms(game));
}
