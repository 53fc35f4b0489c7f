import type { Route } from "../../base/route.ts";
import type { Session } from "../../session/session.ts";
import type { TrailStep } from "../lobby/trail.ts";
import type { MatchType } from "../matches/store/types.ts";
import type { GameEntry } from "./game-entry.ts";
import type { Mode } from "./mode.ts";

/** A session with the list of games and the router. Both are handed in, so that no feature imports all the others. */
export interface ArcadeSession extends Session {
  /** In the order of the menu. */
  readonly games: readonly GameEntry[];
  /** Takes the player to a route, and returns when they leave it. With `steps`, it goes on through the game's lobbies. */
  readonly openRoute: (session: ArcadeSession, route: Route, steps?: readonly TrailStep[]) => Promise<void>;
}

export function modesOf(games: readonly GameEntry[]): Mode[] {
  return games.flatMap((game) => game.modes);
}

export function matchTypesOf(games: readonly GameEntry[]): MatchType[] {
  return modesOf(games).filter((mode): mode is Mode & MatchType => "kind" in mode);
}
