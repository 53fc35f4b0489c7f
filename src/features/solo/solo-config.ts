import type { Awaitable } from "../../base/awaitable.ts";
import type { Failure } from "../../base/failure.ts";
import type { Listeners } from "../../base/listeners.ts";
import type { Transaction } from "../../db/store.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import type { Match } from "../../runtime/match.ts";
import { settingOf } from "../../runtime/options.ts";
import type { Viewer } from "../../runtime/viewer.ts";
import type { Session } from "../../session/session.ts";
import type { MatchOptions } from "../matches/store/records.ts";
import type { Rankings } from "../scores/score-table.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import type { SavedScore } from "../scores/store/scores.ts";

/** A pause that the player cannot end. */
export interface Hold {
  readonly held: boolean;
  readonly changes: Listeners;
}

export interface SoloConfig<Setup, State = never> {
  readonly setup: Setup;
  readonly table: ScoreTable;
  readonly seed?: number;
  /** A name for the score table other than the player's. */
  readonly name?: string;
  /** Starts at once, with no moment to get ready. */
  readonly sudden?: boolean;
  /** For a contest: counts the score, in the transaction that stores it. Such a round is played only once. */
  record?(transaction: Transaction, score: number, replayId: number): Promise<void>;
  /** For a daily challenge with a limit: how many attempts are not stored yet. Such a game counts however it ends. */
  readonly attemptsLeft?: number;
  /** Leads back into what this round was a part of, for a player who was cut off from it. */
  resume?(session: Session): Promise<void>;
  /** The round that follows this one, where that may be another. */
  again?(): Awaitable<SoloConfig<Setup, State>>;
  /** Ends the game, which counts as it stands. */
  readonly timeUp?: AbortSignal;
  /** For a contest: the milliseconds until then. */
  timeLeft?(): number | undefined;
  /** For a contest: keeps the game paused while its clock stands. */
  readonly hold?: Hold;
  /** Told of each change of the game. */
  changed?(state: State): void;
  /** Gives the setup with which the finished game is scored and stored, where the player's other games bear on that. */
  revise?(): Promise<Setup>;
  /** Stores more of a finished game than its score. */
  finished?(state: State): Promise<void>;
}

export interface SoloResult<State = unknown> {
  readonly match: Match<State>;
  readonly score: number;
  readonly verdict: readonly [heading: string, detail: string];
  readonly table: ScoreTable;
  /** None if the score was not saved. */
  readonly rankings?: Rankings;
  /** The player's best in this table before this game, if they had one. */
  readonly formerBest?: number;
  /** For a daily challenge: on how many days in a row they have now played one in this game. */
  readonly streak?: number;
  /** Its entry in the table, or why it has none. */
  readonly saved: SavedScore | Failure;
}

/** A result, as the session that played the game has it. */
export interface ShownResult<State = unknown> extends SoloResult<State> {
  /** How it was played, which a player may go on doing for a moment after its end. */
  readonly viewer: Pick<Viewer, "pad" | "plays">;
  /** Whether no other game can follow it. */
  readonly last: boolean;
  watchReplay(): Promise<void>;
}

/** Each set of options, version and chosen seed has a score table of its own. */
export function roundOf(game: GameDefinition, options: MatchOptions = {}, seed?: number): SoloConfig<unknown> {
  return { setup: options, table: { game: game.game, setting: settingOf(game, "classic", options, seed) }, seed };
}
