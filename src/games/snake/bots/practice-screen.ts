import { sleep } from "../../../base/abort.ts";
import { clamp, countOf } from "../../../base/numbers.ts";
import { describeFault } from "../../../features/bots/store/client.ts";
import { SandboxLost } from "../../../sandbox/sandbox.ts";
import type { Session } from "../../../session/session.ts";
import { directionOf, keyName } from "../../../terminal/input.ts";
import { drawFooter } from "../../../ui/frame.ts";
import type { ScreenMaker } from "../../../ui/screen.ts";
import type { BotStatus } from "./bot.ts";
import type { Practice } from "./practice.ts";

/** Steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000];
const FRAME = 33;
/** A bad answer is shown for this many moves. */
const FAULT_MOVES = 30;
/** On a server, a bot may think for one part in this many of the time. */
const SHARE = 30;

function describeBot({ name, tally }: BotStatus): string {
  return tally
    ? `${name} ${tally.lastLatency} ms${tally.faults > 0 ? ` (${countOf(tally.faults, "fault")})` : ""}`
    : name;
}

function recentFault({ name, tally, isOut }: BotStatus): string[] {
  return tally?.fault && tally.moves - tally.fault.move < FAULT_MOVES
    ? [`${name} ${isOut ? "is out" : "repeats its move"}: ${describeFault(tally.fault)}`]
    : [];
}

/** Closes with whether another game is wanted. */
function practiceScreen(session: Session, practice: Practice): ScreenMaker<boolean> {
  return (view) => {
    let speed = SPEEDS.indexOf(10);
    let paused = false;
    let visible = true;
    let singles = 0;
    const play = async (): Promise<void> => {
      await practice.start();
      // The board has just been made and drawn, and the first plan takes as long again.
      await sleep(FRAME, view.signal);
      while (!practice.over) {
        const rate = SPEEDS[speed] ?? 10;
        const started = performance.now();
        const wanted = !visible ? 0 : paused ? Math.min(singles, 1) : Math.ceil((rate * FRAME) / 1000);
        singles = 0;
        for (
          let done = 0;
          done < wanted && !practice.over && performance.now() - started < (session.principal.limited ? 2 : FRAME);
          done++
        )
          await practice.step();
        if (wanted > 0) view.redraw();
        const spent = performance.now() - started;
        await sleep(
          Math.max(
            session.principal.limited && !practice.thinksElsewhere ? SHARE * spent : 0,
            (paused || !visible ? FRAME : (1000 * wanted) / rate) - spent,
          ),
          view.signal,
        );
      }
      await practice.end();
    };
    view.run(() =>
      play().catch((error) => {
        if (!(error instanceof SandboxLost)) throw error;
        view.close(true);
      }),
    );
    return {
      get hints() {
        return practice.over
          ? ([
              ["Enter", "again"],
              ["Esc", "back"],
            ] as const)
          : ([
              ["↑↓", "speed"],
              ["Space", "pause"],
              ["→", "step"],
              ["Esc", "back"],
            ] as const);
      },
      help: ["A bot is playing. The dots are the way that it means to go. Its games are not in the score tables."],
      visibility(now) {
        visible = now;
      },
      input(input) {
        const direction = directionOf(input);
        const key = direction ? "" : keyName(input);
        if (key === "escape" || (key === "enter" && practice.over)) view.close(key === "enter");
        else if (key === " " || key === "p" || key === "enter") paused = !paused;
        else if (direction === "right") {
          paused = true;
          singles = 1;
        } else if (direction === "up" || direction === "down" || key === "+" || key === "-") {
          speed = clamp(speed + (direction === "up" || key === "+" ? 1 : -1), 0, SPEEDS.length - 1);
        }
      },
      draw(pane, theme) {
        const [fault] = practice.bots.flatMap(recentFault);
        const pace = practice.over ? practice.summary : paused ? "paused" : `${SPEEDS[speed]} a second`;
        const line =
          practice.over && !fault ? pace : (fault ?? `${practice.bots.map(describeBot).join(" · ")} · ${pace}`);
        practice.draw(pane, theme);
        const style = { fg: fault ? theme.red : theme.accent, bg: theme.background, bold: true };
        drawFooter(pane, theme, ` ${line} `, style, "centre");
      },
    };
  };
}

export async function watchPractice(session: Session, next: () => Practice): Promise<void> {
  let practice = next();
  await session.screens.fullScreen(async () => {
    while (await session.screens.show(practiceScreen(session, practice))) practice = next();
  });
}
