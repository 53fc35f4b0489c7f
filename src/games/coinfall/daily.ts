import { dailyChallenge, dailyTable } from "../../features/solo/daily.ts";
import { nextRandom, seedRandom } from "../../game/random.ts";
import type { Setup } from "./rules.ts";

/** It fits a phone. */
const WIDTH = 35;
const STRETCHES = 18;
const STRETCH_LINES = 6;

/**
 * A trail of coins that winds ever more, with rows of them to sweep up. Every coin can be had with one press a line at the
 * top, and four at the bottom.
 */
function mapOn(day: number): string[] {
  const random = seedRandom(day);
  const lines = ["~".repeat(WIDTH)];
  let x = WIDTH >> 1;
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const most = 1 + Math.floor((4 * stretch) / STRETCHES);
    const presses = Math.max(1, most - (nextRandom(random) % 2));
    const sweeps = nextRandom(random) % 3 === 0;
    const zigzags = nextRandom(random) % 4 === 0;
    let side = nextRandom(random) % 2 === 0 ? -1 : 1;
    for (let line = 0; line < STRETCH_LINES; line++) {
      if (zigzags && line % 2 === 0) side = -side;
      if (x + side * presses < 1 || x + side * presses > WIDTH - 2) side = -side;
      const cells = [..."|".padEnd(WIDTH - 1), "|"];
      for (let press = 1; press <= presses; press++) {
        x += side;
        if (sweeps || press === presses) cells[x] = "o";
      }
      lines.push(cells.join(""));
    }
    lines.push("+".padEnd(WIDTH - 1).concat("+"));
  }
  return lines;
}

export const dailyRound = dailyChallenge<Setup>("coinfall", (day) => ({
  setup: { name: dailyTable("coinfall", day).setting, lines: mapOn(day), speed: "normal" },
  sudden: true,
}));
