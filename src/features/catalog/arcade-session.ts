import type { GameDefinition } from "../../runtime/definition.ts";
import { hasRooms, isDuel } from "../../runtime/definition.ts";
import type { GameEntry } from "./game-entry.ts";

export type { ArcadeSession } from "./game-entry.ts";

export function definitionsOf(games: readonly GameEntry[]): GameDefinition[] {
  return games.flatMap((game) => game.definitions);
}

/** The newest version of each game that people play against each other. */
export function matchGamesOf(games: readonly GameEntry[]): GameDefinition[] {
  const newest = new Map(definitionsOf(games).map((game) => [game.id, game]));
  return [...newest.values()].filter((game) => isDuel(game) || hasRooms(game));
}
