import type { Forfeit } from "./log.ts";

/** How a match ended. */
export interface Outcome {
  /** A forfeit, or the game's own word. */
  readonly ending: string;
  /** For the game's own endings, a clause such as "four in a row". */
  readonly reason?: string;
  /** A draw has none, and nor has an abandoned match. */
  readonly winner?: number;
  /** The seat whose forfeit ended it. */
  readonly loser?: number;
  /** For each seat, from 1. Equals share a place. */
  readonly places: readonly number[];
}

/** The declared winner comes first, then the others by score, and last the seats that are `out`. */
export function placesOf(
  seats: number,
  winner: number | undefined,
  scores: readonly number[] | undefined,
  isOut: (seat: number) => boolean,
): number[] {
  const merits = Array.from({ length: seats }, (_, seat) =>
    isOut(seat) ? -1 : seat === winner ? Infinity : (scores?.[seat] ?? 0),
  );
  return merits.map((merit) => 1 + merits.filter((other) => other > merit).length);
}

export function soleWinner(places: readonly number[]): number | undefined {
  return places.indexOf(1) === places.lastIndexOf(1) ? places.indexOf(1) : undefined;
}

/** 1 for a win, and 0.5 for a share of the first place. */
export function pointsFor({ ending, places }: Pick<Outcome, "ending" | "places">, seat: number): number {
  if (ending === "abandoned" || places[seat] !== 1) return 0;
  return soleWinner(places) === undefined ? 0.5 : 1;
}

/** The end of a match for two by one seat's forfeit, which needs no rules. */
export function forfeitOutcome(ending: Forfeit, loser: number): Outcome {
  if (ending === "abandoned") return { ending, places: [1, 1] };
  return { ending, winner: 1 - loser, loser, places: loser === 0 ? [2, 1] : [1, 2] };
}

const CAUSES: Readonly<Record<string, string>> = {
  time: "ran out of time",
  resigned: "resigned",
  left: "left",
  error: "failed with an error",
  timeout: "answered too late",
  memory: "ran out of memory",
  illegal: "made an illegal move",
  offline: "lost the connection",
};

/** A clause that follows a name, such as "answered too late". */
export function describeForfeit(ending: string): string {
  return CAUSES[ending] ?? ending;
}

export function isForfeit(ending: string): boolean {
  return Object.hasOwn(CAUSES, ending);
}

/** The result and its reason, in the words for that seat or, without one, for an onlooker. */
export function describeOutcome(
  { ending, winner, loser, reason }: Outcome,
  names: readonly string[],
  viewer?: number,
): string {
  if (ending === "abandoned") return `No result: ${reason ?? "the match was abandoned"}.`;
  const cause = loser === undefined ? reason : `${viewer === loser ? "you" : names[loser]} ${CAUSES[ending]}`;
  const personal = viewer === winner ? "You win" : "You lose";
  const verdict = winner === undefined ? "Draw" : viewer === undefined ? `${names[winner]} wins` : personal;
  return cause ? `${verdict}: ${cause}.` : `${verdict}.`;
}
