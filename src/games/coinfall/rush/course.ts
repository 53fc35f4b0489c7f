// The endless shaft of the rush. A row is a string with one character for each lane.
import { clamp } from "../../../base/numbers.ts";
import type { Random } from "../../../game/api.ts";

export const LANES = 11;
export const [EMPTY, COIN, GEM, HEART, SPIKE] = [" ", "o", "*", "+", "^"];
export const WORTH: Readonly<Record<string, number>> = { [COIN]: 1, [GEM]: 10 };

const STRETCH = 12;

/**
 * Stretch number `level`, from 0, and the lane in which its main trail ends. That trail goes on from `lane`, is poor, and can
 * always be followed. Two richer ones begin some way off. Each has a gap of its own in the wall of spikes at the bottom.
 */
export function digStretch(random: Random, level: number, lane: number): { rows: string[]; lane: number } {
  const rows = Array.from({ length: STRETCH }, (_, y) =>
    Array.from({ length: LANES }, (): string =>
      (y === STRETCH - 1 && level > 0) || (y > 1 && random.int(100) < Math.min(30, 2 + level)) ? SPIKE : EMPTY,
    ),
  );
  const put = (x: number, y: number, thing: string): void => {
    const row = rows[y];
    if (row?.[x] !== undefined && (thing !== EMPTY || row[x] === SPIKE)) row[x] = thing;
  };
  /** One character of `things` to a row, down to the wall. It turns more often further down. */
  const trail = (start: number, things: string): number => {
    let x = start;
    let side = random.pick([-1, 1]);
    for (const [index, thing] of [...things].entries()) {
      const y = STRETCH - things.length + index;
      put(x, y, EMPTY);
      if (y < STRETCH - 2 && random.int(100) < Math.min(70, 25 + 2 * level)) {
        if (x + side !== clamp(x + side, 0, LANES - 1) || random.int(5) === 0) side = -side;
        x = clamp(x + side, 0, LANES - 1);
      }
      put(x, y, thing);
    }
    for (const beside of level < 12 ? [x - 1, x + 1] : []) put(beside, STRETCH - 1, EMPTY);
    return x;
  };
  const far = [...Array(LANES).keys()].filter((x) => Math.abs(x - lane) >= 3);
  const first = random.pick(far);
  const second = random.pick(far.filter((x) => Math.abs(x - first) >= 2));
  const end = trail(lane, " o o o o o  ");
  trail(first, random.pick(["o*o*   ", "* o *  ", "* * *  "]));
  trail(second, level % 6 === 5 ? "+    " : random.pick(["*    ", "oooooo  ", "oooo*   "]));
  return { rows: rows.map((row) => row.join("")), lane: end };
}
