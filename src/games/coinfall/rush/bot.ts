import type { Random } from "../../../game/api.ts";
import type { Step } from "../rules.ts";
import { HEART, LANES, SPIKE, WORTH } from "./course.ts";
import { isFalling, ROW, SIGHT, type State, speedAt } from "./rules.ts";

/** How somebody steers: the ticks from one key to the next, the rows that they take in, and the keys in a hundred that they miss. */
export interface Pilot {
  readonly gap: number;
  readonly sight: number;
  readonly lapses: number;
}

/** By seat. A newcomer beats some of them, and practice beats all. */
const BOTS: readonly Pilot[] = [
  { gap: 3, sight: 6, lapses: 20 },
  { gap: 6, sight: 3, lapses: 30 },
  { gap: 4, sight: 5, lapses: 20 },
  { gap: 7, sight: 3, lapses: 30 },
  { gap: 5, sight: 4, lapses: 25 },
];

const APPEAL: Readonly<Record<string, number>> = { ...WORTH, [HEART]: 15, [SPIKE]: -50 };
const EFFORT = 0.1;

/** The first step of the best route in sight, for somebody who can only press so often. */
export function steerAs({ gap, sight, lapses }: Pilot, state: State, seat: number, random: Random): Step | undefined {
  const faller = state.fallers[seat];
  if (!faller || !isFalling(faller) || (state.steps + seat) % gap !== 0 || random.int(100) < lapses) return undefined;
  if (faller.waiting !== 0 || faller.visited.length > 1) return undefined;
  const stride = Math.ceil((gap * speedAt(state.steps)) / ROW);
  /** For each lane, what falling on from it is worth. */
  let below: number[] = Array(LANES).fill(0);
  const appeal = (x: number, y: number): number => APPEAL[state.rows[y]?.[x] ?? SPIKE] ?? 0;
  const choices = (x: number, y: number): number[] =>
    [x, x - 1, x + 1].map((to) => {
      if (to === x) return below[x] ?? 0;
      return y % stride !== 0 || appeal(to, y) < 0 ? -Infinity : (below[to] ?? 0) + appeal(to, y) - EFFORT;
    });
  for (let y = sight; y > 0; y--) below = below.map((_, x) => appeal(x, y) + Math.max(...choices(x, y)));
  const worths = choices(faller.x, 0);
  return ([undefined, "L", "R"] as const)[worths.indexOf(Math.max(...worths))];
}

export function rushBot(state: State, seat: number, random: Random): Step | undefined {
  return steerAs(BOTS[seat % BOTS.length] as Pilot, state, seat, random);
}

export function rushDemo(state: State, random: Random): Step | undefined {
  return steerAs({ gap: 2, sight: SIGHT, lapses: 0 }, state, 0, random);
}
