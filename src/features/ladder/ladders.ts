import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import type { Ladder } from "./store/standings.ts";

/** For built-in bots whose strength nobody has measured. */
const RUNGS = { lowest: 800, step: 600 };

export function ladderOf({ id, bots }: BotEntry): Ladder {
  const rungs = bots.builtIn.map((name, index) => ({
    name,
    rating: bots.ratings?.[name] ?? RUNGS.lowest + RUNGS.step * index,
  }));
  return { game: id, version: bots.definition.version, rungs };
}

export function findLadderGame(games: readonly GameEntry[], id: string): BotEntry {
  const all = games.filter(takesBots);
  const game = all.find((one) => one.id === id);
  if (!game)
    throw new UsageFailure(
      `There is no ladder for ${quote(id)}; the games are ${listedGames(all)
        .map((one) => one.id)
        .join(", ")}.`,
    );
  return game;
}
