import { memo } from "../../base/memo.ts";
import type { Rules } from "../../runtime/definition.ts";
import { type CoinMap, coinColumns, MAP_LIMITS, parseCoinMap } from "./coin-map.ts";

/** How many lines the player sees ahead, and starts above the map. */
export const LOOKAHEAD = 5;

export const SPEEDS = ["slow", "normal", "fast"] as const;
export type Speed = (typeof SPEEDS)[number];
const TICKS: Readonly<Record<Speed, number>> = { slow: 600, normal: 400, fast: 250 };

export type Step = "L" | "R";

export interface Setup {
  readonly name: string;
  readonly lines: readonly string[];
  readonly speed: Speed;
}

export interface State {
  readonly name: string;
  readonly map: CoinMap;
  readonly tickTime: number;
  /** The places of the coins that have been taken. Their number is the score. */
  readonly taken: Set<number>;
  x: number;
  y: number;
  /** Coins taken since the last that was missed. */
  streak: number;
}

export function placeOf(x: number, y: number): number {
  return y * MAP_LIMITS.columns + x;
}

export function coinsOn(state: State, y: number): number[] {
  return coinColumns(state.map.lines[y] ?? "");
}

function collect(state: State): void {
  const place = placeOf(state.x, state.y);
  if (state.taken.has(place) || !coinsOn(state, state.y).includes(state.x)) return;
  state.taken.add(place);
  state.streak++;
}

const mapOf = memo((lines: readonly string[]) => parseCoinMap(lines, "The map"));

export const coinfallRules = {
  id: "coinfall",
  version: 1,
  seats: 1,

  start(_random, { options: { name, lines, speed } }) {
    const map = mapOf(lines);
    return { name, map, tickTime: TICKS[speed], taken: new Set<number>(), x: map.width >> 1, y: -LOOKAHEAD, streak: 0 };
  },

  move(state, step) {
    const x = state.x + (step === "L" ? -1 : 1);
    if (x < 0 || x >= state.map.width) return false;
    state.x = x;
    collect(state);
    return true;
  },

  interval: (state) => state.tickTime,

  tick(state) {
    if (coinsOn(state, state.y).some((x) => !state.taken.has(placeOf(x, state.y)))) state.streak = 0;
    state.y++;
    collect(state);
  },

  result: (state) => (state.y >= state.map.lines.length ? {} : undefined),
  score: (state) => state.taken.size,

  copy: (state) => ({ ...state, taken: new Set(state.taken) }),
} satisfies Rules<State, Step, Setup>;
