import { dailyTable, dayOf } from "../../../play/daily.ts";
import { playRound, reviewResult } from "../../../play/solo.ts";
import type { Session } from "../../../session/session.ts";
import { busyDialog } from "../../../ui/dialogs.ts";
import { solverPool } from "../solver/pool.ts";
import { puzzleMode } from "./mode.ts";

export function playPuzzle(session: Session): Promise<void> {
  return session.screens.fullScreen(async () => {
    for (;;) {
      const day = dayOf();
      const setup = await session.screens.show(
        busyDialog("Finding today's puzzle…", (signal) => solverPool.run("puzzleOf", day, signal)),
      );
      if (!setup) return;
      const result = await playRound(session, puzzleMode, { setup, table: dailyTable("connect4", day), sudden: true });
      if (!result || !(await reviewResult(session.screens, result))) return;
    }
  });
}
