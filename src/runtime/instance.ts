import type { Awaitable } from "../base/awaitable.ts";
import type { GeneralResult, Key, Scene } from "../game/api.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";
import type { Forfeit } from "./log.ts";
import type { Outcome } from "./outcome.ts";

export interface GameResult extends GeneralResult {
  /** The game's own word for how it ended, which is stored with the match. */
  readonly ending?: string;
}

export interface MatchScene<Move = unknown> extends Scene<Move> {
  readonly outcome: Outcome | undefined;
  /** How each seat has ended early, if it has. */
  readonly forfeits?: readonly (Forfeit | undefined)[];
}

/** All that a match knows of its game, as plain data. */
export interface Status {
  /** The seats that may move. */
  readonly turn: readonly number[];
  /** The time of the last tick or action. */
  readonly since: number;
  /** The time of the next tick, or Infinity. */
  readonly nextTick: number;
  readonly scores: readonly number[] | undefined;
  readonly result: GameResult | undefined;
}

export type Action<Move> =
  { readonly seat: number | undefined; readonly move: Move } | { readonly seat: number; readonly present: boolean };

export interface Step<Move> {
  readonly time: number;
  readonly action?: Action<Move>;
}

/** Why a move was not made. It is empty if the game gave no reason. */
export type Refusal = string;

export interface ClickTarget<Move> {
  readonly pane: Pane;
  readonly move: Move;
}

/** What a picture is drawn from, besides the state. */
export interface Sight<Move> extends Omit<MatchScene<Move>, "onClick"> {
  /** Shows what the game hides. */
  readonly revealed: boolean;
  /** The match is catching up, so an older picture will do. */
  readonly passing?: boolean;
}

/**
 * The handle of one game in progress. Only plain data passes through it, and an answer may come later, though always in the
 * order of asking. `status`, `prompt` and `draw` use the latest answers. So the game can be in the sandbox.
 */
export interface Instance<State = unknown, Move = unknown> {
  readonly status: Status;
  /** Whether an answer is overdue. No move clock may run meanwhile. */
  readonly stalled?: boolean;
  /** Runs the ticks up to that time, and then the action. */
  apply(time: number, action?: Action<Move>): Awaitable<Refusal | undefined>;
  /** Where each call is slow: applies one step after another, for as long as `goOn` returns true after each. */
  applyAll?(steps: readonly Step<Move>[], goOn: (refusal: Refusal | undefined) => boolean): Promise<void>;
  view(seat: number | undefined): Awaitable<State>;
  legal(seat: number): Awaitable<readonly Move[]>;
  /** The move of the game's `random` or `smart` bot, or of its `demo`. Between bots, it can wait for spare time. */
  think(seat: number, level: string, seed: number, betweenBots?: boolean): Awaitable<Move | undefined>;
  /** A viewer's first cursor is undefined. */
  key(
    key: Key,
    seat: number,
    cursor: unknown,
  ): Awaitable<{ readonly move: Move | undefined; readonly cursor: unknown }>;
  verdict(): Awaitable<readonly [heading: string, detail: string]>;
  prompt(seat: number): string | undefined;
  /** Returns where the picture can be clicked, with what lies on top last. */
  draw(pane: Pane, theme: Theme, sight: Sight<Move>): readonly ClickTarget<Move>[];
  /** An instance that plays on by itself, if the game can be copied. */
  fork(): Instance<State, Move> | undefined;
  /** Gives up all that has been asked. Nothing more is answered. */
  close?(): void;
}

export interface InstanceSetup {
  readonly seats: number;
  readonly options: unknown;
  readonly seed: number;
  /** What `Date.now()` gives at the start, in the sandbox. */
  readonly date?: number;
}
