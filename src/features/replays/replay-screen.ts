import { onAbort } from "../../base/abort.ts";
import { andThen } from "../../base/awaitable.ts";
import { clamp, formatClock } from "../../base/numbers.ts";
import { runTimeSlice, type Steps } from "../../base/time-slices.ts";
import { drawSpectated } from "../../runtime/duel-frame.ts";
import { Playback } from "../../runtime/playback.ts";
import { directionOf, isClick, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawMeter } from "../../ui/frame.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { CommentaryView } from "./commentary-view.ts";
import type { Recording } from "./replay-file.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const FRAME = 33;
/** Milliseconds between the turns of a long jump. */
const REST = 5;

/** Returns the line of time. */
function drawTransport(pane: Pane, theme: Theme, status: string, time: number, duration: number): Pane {
  const bar = pane.centred(Math.min(72, pane.width - 2), 1);
  const clock = `${formatClock(time)}/${formatClock(duration)}`;
  bar.text(0, 0, status, { fg: theme.accent, bold: true });
  bar.right(0, clock, { fg: theme.muted });
  const track = bar.part(14, 0, bar.width - 15 - clock.length);
  drawMeter(track, theme, duration === 0 ? 1 : time / duration, theme.accent);
  return track;
}

/** The commentary may come later than the replay. */
interface Commented {
  current(): CommentaryView;
  show(screen: ScreenMaker<void>): void;
}

export function replayScreen({ game, replay }: Recording, commented?: Commented): ScreenMaker<void> {
  return (view) => {
    const playback = new Playback(game, replay);
    onAbort(view.signal, () => playback.match.instance.close?.());
    const ended = (): boolean => playback.time >= replay.duration && playback.nextTime === Infinity;
    let speed = SPEEDS.indexOf(1);
    let playing = true;
    let visible = false;
    let track: Pane | undefined;
    let cancel = (): void => {};
    /** A jump can take a million steps, so it is made in turns, and the picture runs towards it. */
    let jump: Steps | undefined;
    function* seek(time: number): Steps {
      if (time < playback.time) playback.seek(0);
      // The sandbox makes its own turns.
      for (let steps = 1; !game.launch && playback.nextTime <= time && playback.step(); steps++)
        if (steps % 20 === 0) yield;
      playback.seek(time);
    }
    /** To the last event before now. The rules only run forwards, so that means playing up to it again. */
    function* stepBack(): Steps {
      yield* seek(playback.time - 1);
      andThen(playback.match.pending, () => playback.backToLastEvent());
    }
    const decisive = (): number | undefined => commented?.current().nextDecisive(playback.time);
    const hasNotes = (): boolean => !!commented?.current().commentary.notes.length;
    const schedule = (): void => {
      cancel();
      const { pending } = playback.match;
      if (pending || (jump && !runTimeSlice(jump).done) || playback.match.pending) {
        cancel = view.after(REST, schedule);
        return;
      }
      jump = undefined;
      if (ended()) playing = false;
      if (!playing || !visible) return;
      const from = playback.time;
      const started = performance.now();
      const rate = SPEEDS[speed] ?? 1;
      const wait = clamp((playback.nextTime - from) / rate, rate > 2 ? FRAME : 0, 100);
      cancel = view.after(Math.ceil(wait), () => {
        jump = seek(Math.min(replay.duration, from + Math.max(wait, performance.now() - started) * rate));
        schedule();
      });
    };
    return {
      get hints(): Hint[] {
        return [
          ["Space", "pause"],
          ["←→", "step"],
          ...(decisive() === undefined ? [] : [["M", "mistake"] as const]),
          ...(hasNotes() ? [["O", "output"] as const] : []),
          ["↑↓", "speed"],
          ["Esc", "back"],
        ];
      },
      mouse: "clicks",
      help: [
        "A recording of a finished game. The digits jump to that tenth of it, a click on the line of time jumps there, and Space at the end plays it again.",
      ],
      visibility(now) {
        visible = now;
        schedule();
      },
      input(input) {
        const mistake = keyName(input) === "m" ? decisive() : undefined;
        if (mistake !== undefined) {
          playing = false;
          jump = seek(mistake);
          return schedule();
        }
        if (keyName(input) === "o" && hasNotes()) return commented?.show(commented.current().reader(playback.time));
        const direction = directionOf(input);
        // The hints do not name the keys below, so a player may have chosen any of them for a direction.
        const key = direction ? "" : keyName(input);
        if (key === "escape" || key === "q") return view.close();
        if (key === " " || key === "p" || key === "enter") {
          if (ended()) playback.seek(0);
          playing = !playing;
        } else if (direction === "up" || key === "+") speed = Math.min(speed + 1, SPEEDS.length - 1);
        else if (direction === "down" || key === "-") speed = Math.max(speed - 1, 0);
        else if (direction) {
          playing = false;
          jump ??= direction === "left" ? stepBack() : seek(Math.min(replay.duration, playback.nextTime));
        } else if (/^\d$/.test(key)) jump = seek((replay.duration * Number(key)) / 10);
        else if (isClick(input) && track?.contains(input.x, input.y))
          jump = seek((replay.duration * (input.x - track.left)) / Math.max(1, track.width - 1));
        schedule();
      },
      draw(pane, theme) {
        const above = pane.part(0, 0, pane.width, pane.height - 1);
        drawSpectated(commented?.current().draw(above, theme, playback.time) ?? above, theme, playback.match, {
          time: playback.time,
          revealed: true,
        });
        const status = ended() ? "END" : `${jump ? "SEEKING" : playing ? "REPLAY" : "PAUSED"} ${SPEEDS[speed]}×`;
        track = drawTransport(pane.part(0, pane.height - 1), theme, status, playback.time, replay.duration);
      },
    };
  };
}
