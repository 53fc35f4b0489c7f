import { andThen, attempt } from "../../base/awaitable.ts";
import { formatClock } from "../../base/numbers.ts";
import { Forecast } from "../../runtime/forecast.ts";
import type { Viewer } from "../../runtime/viewer.ts";
import type { WallClock } from "../../runtime/wall-clock.ts";
import type { Screens } from "../../session/screens.ts";
import { isClick, keyName } from "../../terminal/input.ts";
import { drawDialog, drawFooter } from "../../ui/frame.ts";
import { namesKey } from "../../ui/hint-keys.ts";
import { keyLabel } from "../../ui/key-map.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import { leadFor, linkHints, SLOW_LINK_HELP, waitFor } from "../../ui/slow-link.ts";
import { drawGetReady } from "../../ui/status-line.ts";
import type { Hold } from "./solo-config.ts";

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
  /** Whether the game is stored even if the player leaves it. */
  readonly counts?: boolean;
  /** Called once, at the moment the game ends. */
  finish?(): void;
  linkChanged?(up: boolean): void;
}

function pauseLabel(key: string): string {
  return key === " " ? "Space" : key === "tab" ? "Tab" : keyLabel(key);
}

/** A solo game in play. Its clock only runs while the player can see the board. */
export function playScreen<State, Move>(
  screens: Screens,
  clock: WallClock<State, Move>,
  viewer: Viewer<State, Move>,
  { best, start, timeLeft, hold, counts, finish, linkChanged }: PlayOptions,
): ScreenMaker<void> {
  return (view) => {
    const { match } = clock;
    const { game } = match;
    const forecast = new Forecast(clock);
    /** The game has each key that its hints name, and with a text field it has every character. */
    const pauseKeys = (): string[] => {
      const free = game.ask ? [] : [screens.keys.pause, " "].filter((key) => !namesKey(viewer.hints, key));
      return free.length > 0 ? free : ["tab"];
    };
    const hintsFor = (action: string): Hint[] => [
      [pauseLabel(pauseKeys()[0] ?? ""), action],
      ["Esc", "leave"],
    ];
    let score = match.scoreOf(0);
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
      if (wait === 0) clock.resume();
      else cancelReady = view.after(wait, () => clock.resume());
    };
    const lookAhead = (): void => {
      cancelForecast();
      const wait = forecast.advance(leadFor(screens));
      if (wait < Infinity) cancelForecast = view.after(wait, lookAhead);
    };
    const setRunning = (running: boolean): void => {
      cancelReady();
      if (!running || hold?.held) clock.pause();
      else if (skipReady) resumeOnceSeen();
      else cancelReady = view.after(READY_TIME, resumeOnceSeen);
      skipReady = false;
    };
    const changed = (): void => {
      if (game.chimes && match.scoreOf(0) > score) screens.bell();
      score = match.scoreOf(0);
      if (match.outcome && !finished) {
        finished = true;
        finish?.();
        view.after(LINGER_TIME, view.close);
      }
      lookAhead();
      view.redraw();
    };
    match.changes.add(changed, view.signal);
    clock.changes.add(changed, view.signal);
    hold?.changes.add(() => {
      setRunning(!paused && !covered);
      view.redraw();
    }, view.signal);
    match.faults.add(view.fail, view.signal);
    changed();
    const interrupt = (): void => {
      if (paused || match.outcome) return;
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
    const timeHints = (): Hint[] => {
      const left = timeLeft?.();
      return left === undefined ? [] : [[formatClock(left + 999), "to go"]];
    };
    const play = (move: Move | undefined): void => {
      if (move === undefined || paused) return;
      cancelReady();
      clock.resume();
      clock.send({ seat: 0, move }, (refusal) => {
        viewer.refuse(refusal);
        if (refusal) view.redraw();
      });
    };

    return {
      get hints() {
        const keys = paused ? hintsFor("resume") : [...linkHints(screens), ...viewer.hints, ...hintsFor("pause")];
        return [...timeHints(), ...keys];
      },
      get loss() {
        if (counts && !match.outcome) return "This attempt will count as it stands.";
        return score > 0 && !match.outcome ? `Your score of ${score} will not count.` : undefined;
      },
      asksOnEscape: timeLeft !== undefined || counts,
      takesText: !!game.ask,
      get help() {
        return game.copy && leadFor(screens) > 0 ? [...(game.help ?? []), SLOW_LINK_HELP] : game.help;
      },
      pad: viewer.pad,
      get mouse() {
        return paused || viewer.clickable || game.source ? "clicks" : "none";
      },
      visibility(visible, calledAway) {
        // Somebody who comes back from a match needs more than a moment to get ready.
        if (calledAway) interrupt();
        covered = !visible;
        setRunning(visible && !paused);
      },
      input(input) {
        if (match.outcome) return;
        const key = keyName(input);
        if (key === "escape") view.close();
        else if (
          pauseKeys().includes(key) ||
          (paused && (key === "enter" || isClick(input) || (anyKey && key !== "")))
        ) {
          anyKey = false;
          paused = !paused;
          setRunning(!paused);
        } else if (!paused && !hold?.held) attempt(() => andThen(viewer.moveFor(match, 0, input), play), view.fail);
      },
      draw(pane, theme) {
        if (paused || covered || (hold?.held && !match.outcome)) {
          const inside = drawDialog(pane, theme, "", 24, 3);
          inside.centre(0, "PAUSED", { fg: theme.accent, bold: true });
          inside.centre(2, `Score ${score}`, { fg: theme.muted });
          return;
        }
        viewer.draw(pane, theme, match, 0, { time: clock.time, best, instance: forecast.instance });
        const above = pane.part(0, 0, pane.width, pane.height - Number(!!game.ask));
        if (viewer.note)
          drawFooter(above, theme, ` ${viewer.note} `, { fg: theme.orange, bg: theme.background }, "centre");
        if (!clock.running && !match.outcome) drawGetReady(pane, theme);
      },
    };
  };
}
