// What a game declares in order to have matches. The service does the rest: seats, codes, clocks, results and ratings.
import type { Rules } from "../../../game/rules.ts";
import type { BotConnection } from "../../bots/store/connection.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";

/** What was agreed before a match, such as the board's size. Quick match pairs only those whose terms are equal. */
export type MatchOptions = Readonly<Record<string, number>>;

/** The ID of its rules names a type of match in the database, and has ratings of its own. */
interface Common<Setup, State, Move> {
  /** The game that it belongs to. */
  readonly game: string;
  readonly title: string;
  readonly rules: Rules<Setup, State, Move>;
  setup(terms: MatchOptions, names: readonly string[]): Setup;
}

export type Forfeit = "resigned" | "left" | "abandoned";

export interface Outcome {
  /** A forfeit, "time", or the game's own word. */
  readonly ending: string;
  /** A draw has none, and nor has an abandoned match. */
  readonly winner?: number;
  /** For the game's own endings, a clause such as "four in a row". */
  readonly reason?: string;
}

/** Two seats take turns. Each move is stored before it counts. The only tick of the rules is running out of time. */
export interface TurnBased<Setup = unknown, State = unknown, Move = unknown> extends Common<Setup, State, Move> {
  readonly kind: "turn-based";
  /** Such as "7x6, 30 s a move". */
  describe(terms: MatchOptions): string;
  turn(state: State): number;
  /** When the present turn began. */
  turnStart(state: State): number;
  outcome(state: State): Outcome | undefined;
  /** The move that ends the match in this way for that seat. */
  forfeit(seat: number, ending: Forfeit): Move;
  /** The move of the built-in bot of that name. */
  think?(bot: string, state: State, signal: AbortSignal): Promise<Move>;
  /** Lets a bot that a player has entered take that seat. */
  seatBot?(line: BotConnection, seat: number): BotOpponent<State, Move>;
}

export interface BotOpponent<State = unknown, Move = unknown> {
  choose(state: State): Promise<Move>;
  end(state: State, replay: number | undefined): Promise<void>;
}

export interface BuiltInBot<State, Move> {
  choose(state: State): Move | undefined;
}

/** All move at once, by the clock, round after round. People drop in, and bots have the other seats. A round is stored at its end. */
export interface RealTime<Setup = unknown, State = unknown, Move = unknown> extends Common<Setup, State, Move> {
  readonly kind: "real-time";
  readonly usualTerms: MatchOptions;
  /** One for each seat. */
  readonly botNames: readonly string[];
  /** Milliseconds between rounds. */
  readonly breakTime: number;
  /** A built-in bot, which is asked after each tick. */
  bot(seat: number, seed: number): BuiltInBot<State, Move>;
  /** The move that gives a seat to somebody new. An empty name, here or in a setup, leaves the seat vacant. */
  takeSeat(seat: number, name: string): Move;
  scores(state: State): readonly number[];
  table(terms: MatchOptions, listed: boolean): ScoreTable;
  /** Called after each tick and change of seats, and perhaps more often, before any viewer is told. */
  observe?(state: State): void;
}

export type MatchType = TurnBased | RealTime;

/** The result and its reason, in the words for that seat or, without one, for an onlooker. */
export function describeOutcome(
  { ending, winner, reason }: Outcome,
  names: readonly string[],
  viewer?: number,
): string {
  if (ending === "abandoned") return "No result: the match was abandoned.";
  if (winner === undefined) return reason ? `Draw: ${reason}.` : "Draw.";
  const loser = viewer === 1 - winner ? "you" : names[1 - winner];
  const cause =
    { time: `${loser} ran out of time`, resigned: `${loser} resigned`, left: `${loser} left` }[ending] ?? reason;
  const verdict = viewer === undefined ? `${names[winner]} wins` : viewer === winner ? "You win" : "You lose";
  return cause ? `${verdict}: ${cause}.` : `${verdict}.`;
}
