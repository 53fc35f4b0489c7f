// Trying one revision of a game. The match is only in memory, so it leaves no score, rating, replay or play.

import { andThen } from "../../base/awaitable.ts";
import { leastSeats, mostSeats } from "../../runtime/definition.ts";
import { trialMatch } from "../../runtime/match.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { Viewer } from "../../runtime/viewer.ts";
import { keyName } from "../../terminal/input.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { GameRevision } from "./store/revisions.ts";

const FRAME_TIME = 100;

/** The player has every seat. Tab goes to the next, and so does a turn. */
export async function tryRevision({ catalog, screens }: ArcadeSession, revision: GameRevision): Promise<void> {
  const [game] = catalog.entryFor(revision).definitions;
  if (!game) return;
  const seats = Math.max(leastSeats(game), Math.min(2, mostSeats(game)));
  const start = () => ({ match: trialMatch(game, freshSeed(game), {}, seats), viewer: new Viewer(game), time: 0 });
  await screens.show<void>((view) => {
    let trial = start();
    let chosen = 0;
    const seat = (): number => (trial.match.turn.includes(chosen) ? chosen : (trial.match.turn[0] ?? chosen));
    const tick = (): void =>
      view.run(async () => {
        await trial.match.advance(trial.time);
        view.after(FRAME_TIME, () => {
          trial.time += FRAME_TIME;
          tick();
        });
      });
    tick();
    return {
      get hints() {
        const playing = [...trial.viewer.hints, ...(seats > 1 ? [["Tab", "other seat"] as const] : [])];
        return [...(trial.match.outcome ? [["Enter", "again"] as const] : playing), ["Esc", "back"] as const];
      },
      help: game.help,
      mouse: "clicks",
      pad: trial.viewer.pad,
      takesText: !!game.ask,
      input(input) {
        const { match, viewer } = trial;
        const [key, mover] = [keyName(input), seat()];
        if (key === "escape") view.close();
        else if (match.outcome) trial = key === "enter" ? start() : trial;
        else if (key === "tab" && seats > 1) chosen = (mover + 1) % seats;
        else
          view.run(async () => {
            const refusal = await andThen(viewer.moveFor(match, mover, input), (move) =>
              move === undefined ? undefined : match.apply(trial.time, { seat: mover, move }),
            );
            if (refusal) viewer.refuse(refusal);
          });
      },
      draw(window, theme) {
        const { match, viewer } = trial;
        const [head, picture] = rows(window, [1, FLEX]);
        const state = match.outcome ? "Game over" : viewer.note || (seats > 1 ? `Player ${seat() + 1}` : "");
        head.text(0, 0, `Trial of revision ${revision.revision}; nothing is stored`, { fg: theme.muted });
        head.right(0, state && ` ${state}`, { fg: theme.yellow, bold: true });
        viewer.draw(picture, theme, match, seat());
      },
    };
  });
}
