import type { Room } from "../engine/room.ts";
import type { Session } from "../session/session.ts";
import { keyName } from "../terminal/input.ts";
import { drawDialog } from "../ui/frame.ts";
import type { Hint, ScreenMaker } from "../ui/screen.ts";
import type { SoloMode } from "./solo-mode.ts";

/** The board shows for this long before the clock starts, unless the player moves first. */
const READY_TIME = 1000;
/** The last picture stays this long, to show what happened. It outlasts a keyboard's delay before it repeats a key. */
const LINGER_TIME = 700;

/** Rows below the middle of a tall window. That clears the usual boards, and is still in sight of them. */
const READY_DROP = 16;

const PAUSED_HINTS: readonly Hint[] = [
  ["P", "resume"],
  ["Esc", "leave"],
];

interface PlayOptions {
  readonly best: number | undefined;
  readonly sudden: boolean;
  /** Called once, at the moment the game ends. */
  finish(): void;
}

/** A solo game in play. Its clock only runs while the player can see the board. */
export function playScreen<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  room: Room<Setup, State, Move>,
  { best, sudden, finish }: PlayOptions,
): ScreenMaker<void> {
  return (view) => {
    const hints: Hint[] = [...mode.hints, ["P", "pause"], ["Esc", "leave"]];
    let score = mode.score(room.state);
    let paused = false;
    let finished = false;
    let skipReady = sudden;
    let cancelReady = (): void => {};
    const setRunning = (running: boolean): void => {
      cancelReady();
      if (!running) room.pause();
      else if (skipReady) room.resume();
      else cancelReady = view.after(READY_TIME, () => room.resume());
      skipReady = false;
    };
    const changed = (): void => {
      if (mode.chimes && mode.score(room.state) > score) session.bell();
      score = mode.score(room.state);
      if (room.over && !finished) {
        finished = true;
        finish();
        view.after(LINGER_TIME, view.close);
      }
      view.redraw();
    };
    room.changes.add(changed, view.signal);
    room.faults.add(view.fail, view.signal);
    changed();
    return {
      get hints() {
        return paused ? PAUSED_HINTS : hints;
      },
      help: mode.help,
      pad: { kind: "arrows", ...mode.pad, extras: [["Pause", "p"]] },
      visibility: (visible) => setRunning(visible && !paused),
      input(input) {
        if (room.over) return;
        const key = keyName(input);
        const move = mode.moveFor(input);
        if (key === "escape") view.close();
        else if (key === "p" || key === " " || (paused && key === "enter")) {
          paused = !paused;
          setRunning(!paused);
        } else if (move !== undefined && !paused) {
          cancelReady();
          room.resume();
          room.send(move);
        }
      },
      draw(pane, theme) {
        if (paused) {
          const inside = drawDialog(pane, theme, "", 24, 3);
          inside.centre(0, "PAUSED", { fg: theme.accent, bold: true });
          inside.centre(2, `Score ${score}`, { fg: theme.muted });
          return;
        }
        mode.draw(pane, theme, room.state, { time: room.time, best });
        const ready = { fg: theme.accent, bg: theme.background, bold: true, inverse: true };
        if (!room.running && !room.over)
          pane.centre(Math.min(pane.height - 1, (pane.height >> 1) + READY_DROP), " GET READY ", ready);
      },
    };
  };
}
