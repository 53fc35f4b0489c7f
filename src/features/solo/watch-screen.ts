import { drawSpectated } from "../../runtime/duel-frame.ts";
import type { WallClock } from "../../runtime/wall-clock.ts";
import { keyName } from "../../terminal/input.ts";
import type { ScreenMaker } from "../../ui/screen.ts";

/** Somebody else's solo game, live. `left` aborts when they are done with it. */
export function watchScreen(clock: WallClock, name: string, left: AbortSignal): ScreenMaker<void> {
  return (view) => {
    const { match } = clock;
    match.changes.add(view.redraw, view.signal);
    clock.changes.add(view.redraw, view.signal);
    left.addEventListener("abort", view.redraw, { signal: view.signal });
    return {
      hints: [["Esc", "back"]],
      help: ["You are watching another player's game as it happens."],
      input: (input) => ["escape", "enter"].includes(keyName(input)) && view.close(),
      draw(pane, theme) {
        const done = !!match.outcome || left.aborted;
        // A paused board stays hidden here too, or a second window would be a way to study it.
        if (clock.running || done)
          drawSpectated(pane.part(0, 0, pane.width, pane.height - 1), theme, match, { time: clock.time });
        else pane.centre(pane.height >> 1, "PAUSED", { fg: theme.muted, bold: true });
        pane.centre(pane.height - 1, done ? `${name}'s game is over` : `Watching ${name}`, {
          fg: theme.accent,
          bold: true,
        });
      },
    };
  };
}
