import { makePilot } from "../src/games/snake/bots/built-in.ts";
import { parseSize } from "../src/games/snake/bots/commands.ts";
import { Run } from "../src/games/snake/bots/run.ts";
import { report } from "./measure.ts";

const GAMES = 10;

export function bot() {
  const started = process.cpuUsage();
  let slowest = 0;
  for (let seed = 1; seed <= GAMES; seed++) {
    const run = new Run({ board: parseSize("30x30"), grows: true }, seed);
    const pilot = makePilot("smart");
    while (!run.over) {
      const before = performance.now();
      const heading = pilot.choose(run.sight);
      slowest = Math.max(slowest, performance.now() - before);
      run.step(heading);
    }
  }
  const { user, system } = process.cpuUsage(started);
  report(`CPU time of smart for a game of 30 x 30, mean of ${GAMES}`, (user + system) / 1e6 / GAMES, "s", "5");
  report("Its slowest move", slowest, "ms", "20");
}
