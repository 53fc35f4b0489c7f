import { makePilot } from "../src/games/snake/bots/built-in.ts";
import { Run } from "../src/games/snake/bots/run.ts";
import { parseSize } from "../src/games/snake/choice.ts";
import { report } from "./measure.ts";

const GAMES = 10;

function moveTimes(seed) {
  const run = new Run({ board: parseSize("30x30"), grows: true }, seed);
  const pilot = makePilot("smart");
  const times = [];
  while (!run.over) {
    const before = performance.now();
    const heading = pilot.choose(run.sight);
    times.push(performance.now() - before);
    run.step(heading);
  }
  return times;
}

/** Each game is played twice. It goes the same way, so a move that is slow only once was held up by something else. */
export function bot() {
  const started = process.cpuUsage();
  let [once, twice] = [0, 0];
  for (let seed = 1; seed <= GAMES; seed++) {
    const [first, second] = [moveTimes(seed), moveTimes(seed)];
    for (const [move, time] of first.entries()) {
      once = Math.max(once, time, second[move]);
      twice = Math.max(twice, Math.min(time, second[move]));
    }
  }
  const { user, system } = process.cpuUsage(started);
  report(`CPU time of smart for a game of 30 x 30, mean of ${GAMES}`, (user + system) / 2e6 / GAMES, "s", "5");
  report("Its slowest move", once, "ms", "20");
  report("The same, taking the quicker of two plays of each move", twice, "ms");
}
