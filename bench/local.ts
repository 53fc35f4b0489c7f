import { classicGame } from "../src/games/snake/classic/definition.ts";
import { classicRules, DEFAULT_BOARD, firstState } from "../src/games/snake/classic/rules.ts";
import { hintsOf } from "../src/runtime/definition.ts";
import { trialMatch } from "../src/runtime/match.ts";
import { compose } from "../src/session/compose.ts";
import { Painter } from "../src/terminal/painter.ts";
import { themeFor } from "../src/ui/theme.ts";
import { environment, pause, run, scratch } from "../test/support/commands.ts";
import { KEYS, play, spawnInPty } from "../test/support/tty.ts";
import { cpuShare, median, percentile, report, timeUntil } from "./measure.ts";

async function firstFrame(home) {
  const bare = [];
  const ours = [];
  for (let round = 0; round < 15; round++) {
    const node = spawnInPty(process.execPath, ["-e", "process.stdout.write('up')"], environment(home));
    bare.push(await timeUntil(node, "up"));
    await node.exit();
    const menu = play(home, ["arcade"]);
    ours.push(await timeUntil(menu, "Quit"));
    menu.send(KEYS.interrupt);
    await menu.exit();
  }
  report("Bare Node, to its first output", median(bare), "ms");
  report("The menu's first frame, beyond that", median(ours.map((time, round) => time - bare[round])), "ms", "100");
}

async function keys(home) {
  const tty = play(home, ["arcade"]);
  await tty.sees("Quit");
  await pause(1000);
  report("CPU in the menu, with its preview playing", await cpuShare([tty.link.child.pid], 10), "%");
  await tty.choose("Settings");
  await tty.sees("Sample");
  const times = [];
  for (let press = 0; press < 200; press++) {
    const drawn = timeUntil(tty);
    tty.send(KEYS.down);
    times.push(await drawn);
    await pause(10);
  }
  report("Key to frame through a pty, median", median(times), "ms", "5");
  report("Key to frame through a pty, 99th percentile", percentile(times, 0.99), "ms");
}

function frameBytes() {
  let bytes = 0;
  let frames = 0;
  for (let seed = 1; seed <= 50; seed++) {
    const match = trialMatch(classicGame, seed, { board: DEFAULT_BOARD, grows: true });
    const screen = {
      hints: hintsOf(classicGame),
      draw: (pane, theme) => match.instance.draw(pane, theme, { time: 0, seat: 0, names: match.names }),
    };
    const painter = new Painter(8, false);
    const paint = () => painter.paint(compose([screen], { width: 80, height: 24 }, themeFor("dark", 8, false)));
    for (paint(); !match.outcome; frames++) {
      match.apply(match.time, { seat: 0, move: classicGame.demo(match.state) });
      match.advance(match.nextTick);
      bytes += Buffer.byteLength(paint());
    }
  }
  report("Classic Snake, mean frame after the first (50 games)", bytes / frames, "bytes", "60");
}

/** The snake runs along a walled lane, and the food lies where it cannot get to. */
function stepCost(side) {
  const board = `B${side}x${side}|W${side}|S1E${side - 1}|W${side}${`|E${side}`.repeat(side - 3)}`;
  const state = firstState({ board, grows: false }, 1);
  const times = Array.from({ length: 9 }, () => {
    const started = performance.now();
    for (let step = 0; step < 1e6; step++) classicRules.tick(state);
    return performance.now() - started;
  });
  if (state.steps !== 9e6) throw new Error("The snake did not survive the benchmark.");
  return median(times);
}

export async function local() {
  const home = scratch();
  await run(home, ["arcade", "scores"]);
  await firstFrame(home);
  await keys(home);
  frameBytes();
  const small = stepCost(20);
  const large = stepCost(1000);
  report("A Snake step on 20 x 20", small, "ns");
  report("The same on 1,000 x 1,000, as a ratio", large / small, "x", "about 1");
}
