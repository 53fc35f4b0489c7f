import type { Failure } from "../../base/failure.ts";
import type { Listeners } from "../../base/listeners.ts";
import type { Transaction } from "../../db/store.ts";
import type { Replay } from "../../runtime/replay.ts";
import type { Input, Mouse } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Pad } from "../../terminal/web-page.ts";
import type { Hint } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Mode, Scene } from "../catalog/mode.ts";
import type { Recording } from "../replays/replay-file.ts";
import type { Rankings } from "../scores/score-table.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import type { SavedScore } from "../scores/store/scores.ts";

/** A mode that one player plays for a score. It gets pause, help, high scores and replays from `playRounds`. */
export interface SoloMode<Setup, State, Move> extends Mode<Setup, State, Move> {
  readonly hints: readonly Hint[];
  readonly help: readonly string[];
  readonly pad?: Pad;
  /** Whether the bell rings when the score rises. */
  readonly chimes: boolean;
  moveFor(input: Input): Move | undefined;
  /** For a game that takes clicks. The pane is the one that it is drawn in. */
  moveAt?(pane: Pane, theme: Theme, click: Mouse, state: State, scene: Scene): Move | undefined;
  score(state: State): number;
  /** How it ended: a heading, and a line of figures. */
  verdict(state: State): readonly [heading: string, detail: string];
}

export interface Played<Setup, State> {
  readonly state: State;
  readonly replay: Replay<Setup>;
}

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
  /** The round that follows this one, where that may be another. */
  again?(): SoloConfig<Setup, State>;
  /** Ends the game, which counts as it stands. */
  readonly timeUp?: AbortSignal;
  /** For a contest: the milliseconds until then. */
  timeLeft?(): number | undefined;
  /** For a contest: keeps the game paused while its clock stands. */
  readonly hold?: Hold;
  /** Told of each change of the game. */
  changed?(state: State): void;
  /** Gives the finished game as it is to be scored and stored, where the player's other games bear on that. */
  revise?(played: Played<Setup, State>): Promise<Played<Setup, State>>;
  /** Stores more of a finished game than its score. */
  finished?(state: State): Promise<void>;
}

export interface SoloResult<State = unknown> {
  readonly state: State;
  readonly score: number;
  readonly verdict: readonly [heading: string, detail: string];
  readonly table: ScoreTable;
  /** None if the score was not saved. */
  readonly rankings?: Rankings;
  /** The player's best in this table before this game, if they had one. */
  readonly formerBest?: number;
  readonly recording: Recording;
  /** How it was played, which a player may go on doing for a moment after its end. */
  readonly controls: Pick<SoloMode<unknown, unknown, unknown>, "pad" | "moveFor">;
  /** Its entry in the table, or why it has none. */
  readonly saved: SavedScore | Failure;
}
