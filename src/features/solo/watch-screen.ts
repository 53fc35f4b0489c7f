import type { Room } from "../../runtime/game-loop.ts";
import { keyName } from "../../terminal/input.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { Mode } from "../catalog/mode.ts";

/** Somebody else's solo game, live. `left` aborts when they are done with it. */
export function watchScreen<Setup, State, Move>(
  mode: Mode<Setup, State, Move>,
  room: Room<Setup, State, Move>,
  name: string,
  left: AbortSignal,
): ScreenMaker<void> {
  return (view) => {
    room.changes.add(view.redraw, view.signal);
    left.addEventListener("abort", view.redraw, { signal: view.signal });
    return {
      hints: [["Esc", "back"]],
      help: ["You are watching another player's game as it happens."],
      input: (input) => ["escape", "enter"].includes(keyName(input)) && view.close(),
      draw(pane, theme) {
        const done = room.over || left.aborted;
        // A paused board stays hidden here too, or a second window would be a way to study it.
        if (room.running || done)
          mode.draw(pane.part(0, 0, pane.width, pane.height - 1), theme, room.state, { time: room.time });
        else pane.centre(pane.height >> 1, "PAUSED", { fg: theme.muted, bold: true });
        pane.centre(pane.height - 1, done ? `${name}'s game is over` : `Watching ${name}`, {
          fg: theme.accent,
          bold: true,
        });
      },
    };
  };
}
