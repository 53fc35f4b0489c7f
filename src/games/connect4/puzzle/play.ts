import { coalesce } from "../../../base/coalesce.ts";
import { Failure } from "../../../base/failure.ts";
import type { Store } from "../../../db/store.ts";
import { dailyTable, dayOf } from "../../../features/solo/daily.ts";
import { playRound, reviewResult } from "../../../features/solo/play.ts";
import type { SoloConfig } from "../../../features/solo/solo-config.ts";
import type { Session } from "../../../session/session.ts";
import { busyDialog } from "../../../ui/dialogs.ts";
import { solverPool } from "../solver/pool.ts";
import { puzzleGame } from "./definition.ts";
import { addMisses, countMisses } from "./misses.ts";
import type { Puzzle, State } from "./rules.ts";

/** One go at the day's puzzle. Its wrong moves are stored as they are made, and those of all goes count against its score. */
function puzzleRound(
  store: Store,
  playerId: number,
  day: number,
  puzzle: Puzzle,
  earlier: number,
): SoloConfig<Puzzle, State> {
  let made = 0;
  let stored = 0;
  /** The wrong moves of all other goes, as far as they are known. */
  let others = earlier;
  // While the database fails, the game goes on with what it knows, and the next change tries again.
  const sync = coalesce(async () => {
    try {
      const unstored = made - stored;
      if (unstored > 0) await addMisses(store, playerId, day, unstored);
      stored += unstored;
      others = Math.max(others, (await countMisses(store, playerId, day)) - stored);
    } catch (error) {
      if (!(error instanceof Failure)) store.faults.emit(error);
    }
  });
  return {
    setup: { ...puzzle, misses: earlier },
    table: dailyTable("connect4", day),
    sudden: true,
    again: () => puzzleRound(store, playerId, day, puzzle, others + made),
    changed({ misses }) {
      made = misses - earlier;
      if (made > stored) void sync();
    },
    async revise() {
      await sync();
      return { ...puzzle, misses: others };
    },
  };
}

export function playPuzzle(session: Session): Promise<void> {
  return session.screens.fullScreen(async () => {
    for (;;) {
      const day = dayOf();
      const puzzle = await session.screens.show(
        busyDialog("Finding today's puzzle…", (signal) => solverPool.run("puzzleOf", day, signal)),
      );
      if (!puzzle) return;
      const { id } = await session.principal.player();
      const { store } = session.services;
      const round = puzzleRound(store, id, day, puzzle, await countMisses(store, id, day));
      const result = await playRound(session, puzzleGame, round);
      if (!result || !(await reviewResult(session.screens, result))) return;
    }
  });
}
