import type { Random } from "../../../game/api.ts";
import { isIn, type State } from "./rules.ts";

/** How somebody types: the ticks from one key to the next, and the keys in a hundred that slip. */
export interface Typist {
  readonly gap: number;
  readonly slips: number;
}

/** By seat. A newcomer beats some of them, and practice beats all. */
const BOTS: readonly Typist[] = [6, 13, 8, 16, 10].map((gap) => ({ gap, slips: 8 }));

/** The newest digit has not been noticed yet. Of the others it takes the oldest, or every other time the one with most copies. */
export function typeAs({ gap, slips }: Typist, state: State, seat: number, random: Random): number | undefined {
  const racer = state.racers[seat];
  if (!racer || !isIn(racer) || state.steps - racer.guessedAt < gap - 1 + random.int(3)) return undefined;
  const seen = racer.line.slice(0, -1);
  if (seen.length === 0) return undefined;
  if (random.int(100) < slips) return random.int(10);
  const copies = (digit: number): number => seen.filter((other) => other === digit).length;
  return random.int(2) === 0 ? seen[0] : seen.toSorted((one, other) => copies(other) - copies(one))[0];
}

export function raceBot(state: State, seat: number, random: Random): number | undefined {
  return typeAs(BOTS[seat % BOTS.length] as Typist, state, seat, random);
}
