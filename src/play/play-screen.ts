import type { Room } from "../engine/room.ts";
import type { Screens } from "../session/screens.ts";
import { isClick, keyName } from "../terminal/input.ts";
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

/** A game runs on for at most about this long after its link has died without a word. */
const SILENT_TIME = 1000;

interface PlayOptions {
  readonly best?: number;
  readonly start: "at once" | "ready" | "paused";
  /** Called once, at the moment the game ends. */
  finish?(): void;
  linkChanged?(up: boolean): void;
}

/** A solo game in play. Its clock only runs while the player can see the board. */
export function playScreen<Setup, State, Move>(
  screens: Screens,
  mode: SoloMode<Setup, State, Move>,
  room: Room<Setup, State, Move>,
  { best, start, finish, linkChanged }: PlayOptions,
): ScreenMaker<void> {
  return (view) => {
    const hints: Hint[] = [...mode.hints, ["P", "pause"], ["Esc", "leave"]];
    let score = mode.score(room.state);
    let paused = start === "paused";
    /** A pause that the player did not ask for ends with any key. */
    let anyKey = paused;
    let finished = false;
    let skipReady = start === "at once";
    let cancelReady = (): void => {};
    const setRunning = (running: boolean): void => {
      cancelReady();
      if (!running) room.pause();
      else if (skipReady) room.resume();
      else cancelReady = view.after(READY_TIME, () => room.resume());
      skipReady = false;
    };
    const changed = (): void => {
      if (mode.chimes && mode.score(room.state) > score) screens.bell();
      score = mode.score(room.state);
      if (room.over && !finished) {
        finished = true;
        finish?.();
        view.after(LINGER_TIME, view.close);
      }
      view.redraw();
    };
    room.changes.add(changed, view.signal);
    room.faults.add(view.fail, view.signal);
    changed();
    const interrupt = (): void => {
      if (paused || room.over) return;
      paused = true;
      anyKey = true;
      setRunning(false);
      view.redraw();
    };
    screens.watchLink(
      SILENT_TIME,
      (up) => {
        linkChanged?.(up);
        if (!up) interrupt();
      },
      view.signal,
    );
    screens.terminal.events.add((event) => event === "hidden" && interrupt(), view.signal);
    return {
      get hints() {
        return paused ? PAUSED_HINTS : hints;
      },
      help: mode.help,
      pad: mode.pad,
      get mouse() {
        return paused ? "clicks" : "none";
      },
      visibility: (visible) => setRunning(visible && !paused),
      input(input) {
        if (room.over) return;
        const key = keyName(input);
        const move = mode.moveFor(input);
        if (key === "escape") view.close();
        else if (
          key === "p" ||
          key === " " ||
          (paused && (key === "enter" || isClick(input) || (anyKey && key !== "")))
        ) {
          anyKey = false;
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
