import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { Ladder } from "./store/standings.ts";

export function ladderOf({ id, bots }: BotEntry): Ladder {
  return { game: id, version: bots.definition.version, rungs: bots.builtIn };
}

export function findLadderGame(games: readonly GameEntry[], id: string): BotEntry {
  const all = games.filter(takesBots);
  const game = all.find((one) => one.id === id);
  if (!game)
    throw new UsageFailure(
      `There is no ladder for ${quote(id)}; the games are ${all.map((one) => one.id).join(", ")}.`,
    );
  return game;
}
