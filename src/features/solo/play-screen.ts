import { formatClock } from "../../base/numbers.ts";
import { Forecast } from "../../runtime/forecast.ts";
import type { Room } from "../../runtime/game-loop.ts";
import type { Screens } from "../../session/screens.ts";
import { isClick, keyName } from "../../terminal/input.ts";
import { drawDialog } from "../../ui/frame.ts";
import { namesKey } from "../../ui/hint-keys.ts";
import { keyLabel } from "../../ui/key-map.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import { leadFor, linkHints, SLOW_LINK_HELP, waitFor } from "../../ui/slow-link.ts";
import { drawGetReady } from "../../ui/status-line.ts";
import type { Hold, SoloMode } from "./solo-mode.ts";

/** The board shows for this long before the clock starts, unless the player moves first. */
const READY_TIME = 1000;
/** The last picture stays this long, to show what happened. It outlasts a keyboard's delay before it repeats a key. */
const LINGER_TIME = 700;

/** A game runs on for at most about this long after its link has died without a word. */
const SILENT_TIME = 1000;

const CLOCK_TICK = 250;

interface PlayOptions {
  readonly best?: number;
  readonly start: "at once" | "ready" | "paused";
  /** For a game in a contest: the milliseconds until that ends. */
  timeLeft?(): number | undefined;
  readonly hold?: Hold;
  /** Called once, at the moment the game ends. */
  finish?(): void;
  linkChanged?(up: boolean): void;
}

/** A solo game in play. Its clock only runs while the player can see the board. */
export function playScreen<Setup, State, Move>(
  screens: Screens,
  mode: SoloMode<Setup, State, Move>,
  room: Room<Setup, State, Move>,
  { best, start, timeLeft, hold, finish, linkChanged }: PlayOptions,
): ScreenMaker<void> {
  return (view) => {
    const forecast = new Forecast(room);
    const pauseKey = (): string => (namesKey(mode.hints, screens.keys.pause) ? " " : screens.keys.pause);
    const hintsFor = (action: string): Hint[] => [
      [pauseKey() === " " ? "Space" : keyLabel(pauseKey()), action],
      ["Esc", "leave"],
    ];
    let score = mode.score(room.state);
    let paused = start === "paused";
    /** A pause that the player did not ask for ends with any key. */
    let anyKey = paused;
    /** A dialog over the board is no way to study it. */
    let covered = false;
    let finished = false;
    let skipReady = start === "at once";
    let cancelReady = (): void => {};
    let cancelForecast = (): void => {};
    const resumeOnceSeen = (): void => {
      const wait = waitFor(screens);
      if (wait === 0) room.resume();
      else cancelReady = view.after(wait, () => room.resume());
    };
    const lookAhead = (): void => {
      cancelForecast();
      const wait = forecast.advance(leadFor(screens));
      if (wait < Infinity) cancelForecast = view.after(wait, lookAhead);
    };
    const setRunning = (running: boolean): void => {
      cancelReady();
      if (!running || hold?.held) room.pause();
      else if (skipReady) resumeOnceSeen();
      else cancelReady = view.after(READY_TIME, resumeOnceSeen);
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
      lookAhead();
      view.redraw();
    };
    room.changes.add(changed, view.signal);
    hold?.changes.add(() => {
      setRunning(!paused && !covered);
      view.redraw();
    }, view.signal);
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
    const tick = (): void => void view.after(CLOCK_TICK, tick);
    if (timeLeft) tick();
    const clock = (): Hint[] => {
      const left = timeLeft?.();
      return left === undefined ? [] : [[formatClock(left + 999), "to go"]];
    };
    return {
      get hints() {
        const keys = paused ? hintsFor("resume") : [...linkHints(screens), ...mode.hints, ...hintsFor("pause")];
        return [...clock(), ...keys];
      },
      get loss() {
        return score > 0 && !room.over ? `Your score of ${score} will not count.` : undefined;
      },
      asksOnEscape: timeLeft !== undefined,
      get help() {
        return mode.rules.copy && leadFor(screens) > 0 ? [...mode.help, SLOW_LINK_HELP] : mode.help;
      },
      pad: mode.pad,
      get mouse() {
        return paused || mode.moveAt ? "clicks" : "none";
      },
      visibility(visible, calledAway) {
        // Somebody who comes back from a match needs more than a moment to get ready.
        if (calledAway) interrupt();
        covered = !visible;
        setRunning(visible && !paused);
      },
      input(input) {
        if (room.over) return;
        const key = keyName(input);
        const move = isClick(input)
          ? mode.moveAt?.(screens.body, screens.theme, input, forecast.state, { time: room.time, best })
          : mode.moveFor(input);
        if (key === "escape") view.close();
        else if (
          key === pauseKey() ||
          key === " " ||
          (paused && (key === "enter" || isClick(input) || (anyKey && key !== "")))
        ) {
          anyKey = false;
          paused = !paused;
          setRunning(!paused);
        } else if (move !== undefined && !paused && !hold?.held) {
          cancelReady();
          room.resume();
          room.send(move);
        }
      },
      draw(pane, theme) {
        if (paused || covered || (hold?.held && !room.over)) {
          const inside = drawDialog(pane, theme, "", 24, 3);
          inside.centre(0, "PAUSED", { fg: theme.accent, bold: true });
          inside.centre(2, `Score ${score}`, { fg: theme.muted });
          return;
        }
        mode.draw(pane, theme, forecast.state, { time: room.time, best });
        if (!room.running && !room.over) drawGetReady(pane, theme);
      },
    };
  };
}
