import { dailyTable, dayOf } from "../../../play/daily.ts";
import { playRound, reviewResult } from "../../../play/solo.ts";
import type { Session } from "../../../session/session.ts";
import { busyDialog } from "../../../ui/dialogs.ts";
import { solverPool } from "../solver/pool.ts";
import { puzzleMode } from "./mode.ts";

/** Each player's wrong moves of the day on this node, so that starting the puzzle again does not take them back. */
class Misses {
  #day = 0;
  #byPlayer = new Map<number, number>();

  on(day: number): Map<number, number> {
    if (day !== this.#day) this.#byPlayer = new Map();
    this.#day = day;
    return this.#byPlayer;
  }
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
      const misses = session.services.shared(Misses).on(day);
      const result = await playRound(session, puzzleMode, {
        setup: { ...puzzle, misses: misses.get(id) ?? 0 },
        table: dailyTable("connect4", day),
        sudden: true,
        closed: (state) => void misses.set(id, Math.max(state.misses, misses.get(id) ?? 0)),
      });
      if (!result || !(await reviewResult(session.screens, result))) return;
    }
  });
}
