import type { Game } from "../play/game.ts";
import type { Mode } from "../play/mode.ts";
import type { MatchType } from "../services/matches/types.ts";
import type { Session } from "../session/session.ts";

/** A session with the list of games, which is handed in: nothing but the command line knows which there are. */
export interface ArcadeSession extends Session {
  /** In the order of the menu. */
  readonly games: readonly Game[];
}

export function modesOf(games: readonly Game[]): Mode[] {
  return games.flatMap((game) => game.modes);
}

export function matchTypesOf(games: readonly Game[]): MatchType[] {
  return modesOf(games).filter((mode): mode is Mode & MatchType => "kind" in mode);
}
