import type { Awaitable } from "../base/awaitable.ts";
import type { Key, Random } from "../game/api.ts";
import type { RandomState } from "../game/random.ts";
import {
  copyRandom,
  nextRandom,
  nextWideRandom,
  randomFrom,
  randomOf,
  seedRandom,
  seedWideRandom,
} from "../game/random.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";
import { PaneCanvas } from "./canvas.ts";
import type { GameDefinition, GameResult, MatchScene } from "./definition.ts";
import { isSearchable } from "./definition.ts";
import { asStored } from "./log.ts";
import { searchMove } from "./search.ts";

/** All that a match knows of its game, as plain data. */
export interface Status {
  /** The seats that may move. */
  readonly turn: readonly number[];
  /** The time of the next tick, or Infinity. */
  readonly nextTick: number;
  readonly scores: readonly number[] | undefined;
  readonly result: GameResult | undefined;
}

export type Action<Move> =
  { readonly seat: number | undefined; readonly move: Move } | { readonly seat: number; readonly present: boolean };

/** Why a move was not made. It is empty if the game gave no reason. */
export type Refusal = string;

export interface ClickTarget<Move> {
  readonly pane: Pane;
  readonly move: Move;
}

/** What a picture is drawn from, besides the state. `revealed` shows what the game hides. */
export type Sight<Move> = Omit<MatchScene<Move>, "onClick"> & { readonly revealed: boolean };

/**
 * The handle of one game in progress. Only plain data passes through it, and an answer may come later, though always in the
 * order of asking. `status`, `prompt` and `draw` use the latest answers. So the game could be in another process.
 */
export interface Instance<State = unknown, Move = unknown> {
  readonly status: Status;
  /** Runs the ticks up to that time, and then the action. */
  apply(time: number, action?: Action<Move>): Awaitable<Refusal | undefined>;
  view(seat: number | undefined): Awaitable<State>;
  legal(seat: number): Awaitable<readonly Move[]>;
  /** The move of the game's `random` or `smart` bot. */
  think(seat: number, level: string, seed: number, signal: AbortSignal): Awaitable<Move | undefined>;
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
}

export interface InstanceSetup {
  readonly seats: number;
  readonly options: unknown;
  readonly seed: number;
}

const NOBODY: readonly number[] = [];

/** A game in this thread. */
export class LocalInstance<State = unknown, Move = unknown> implements Instance<State, Move> {
  readonly state: State;
  status: Status = { turn: NOBODY, nextTick: Infinity, scores: undefined, result: undefined };
  readonly #seats: readonly number[];
  #present: readonly number[];
  #chance: RandomState;
  /** While a move is tried: the generator as it was before the move first drew from it. */
  #undo: { chance?: RandomState } | undefined;
  readonly #views = new Map<number | undefined, State>();

  readonly #random: Random = randomOf((count) => {
    if (this.#undo) this.#undo.chance ??= copyRandom(this.#chance);
    return (this.game.wideSeed ? nextWideRandom : nextRandom)(this.#chance) % count;
  });

  constructor(
    readonly game: GameDefinition<State, Move>,
    readonly setup: InstanceSetup,
    original?: LocalInstance<State, Move>,
  ) {
    this.#seats = [...Array(setup.seats).keys()];
    if (original && game.copy) {
      this.state = game.copy(original.state);
      this.status = original.status;
      this.#present = original.#present;
      this.#chance = copyRandom(original.#chance);
      return;
    }
    this.#present = game.join ? NOBODY : this.#seats;
    this.#chance = (game.wideSeed ? seedWideRandom : seedRandom)(setup.seed);
    this.state = game.start(this.#random, setup);
    this.#update(0, Infinity);
  }

  apply(time: number, action?: Action<Move>): Refusal | undefined {
    while (this.status.nextTick <= time) {
      this.game.tick?.(this.state, this.#random);
      this.#update(this.status.nextTick, Infinity);
    }
    if (!action) return undefined;
    if (this.status.result) return "The game is over";
    const refusal = "move" in action ? this.#move(action.seat, action.move) : this.#seat(action.seat, action.present);
    if (refusal === undefined) this.#update(time, this.status.nextTick);
    return refusal;
  }

  view(seat: number | undefined): State {
    if (!this.game.view || this.status.result) return this.state;
    const view = this.#views.get(seat) ?? this.game.view(this.state, seat);
    this.#views.set(seat, view);
    return view;
  }

  legal(seat: number): readonly Move[] {
    return this.game.legal?.(this.view(seat), seat) ?? [];
  }

  think(seat: number, level: string, seed: number, signal: AbortSignal): Awaitable<Move | undefined> {
    const { game } = this;
    const random = randomFrom(seed);
    if (level !== "random" && game.bot) return game.bot(this.view(seat), seat, random);
    if (level !== "random" && isSearchable(game))
      return searchMove(game, this.state, seat, this.setup.seats, random, signal);
    const moves = this.legal(seat);
    return moves.length > 0 ? random.pick(moves) : undefined;
  }

  key(key: Key, seat: number, cursor: unknown = this.game.cursor?.()): { move: Move | undefined; cursor: unknown } {
    return { move: this.game.key?.(key, this.view(seat), cursor, seat), cursor };
  }

  verdict(): readonly [heading: string, detail: string] {
    const { winner, reason = "" } = this.status.result ?? {};
    return this.game.verdict?.(this.state) ?? [winner === 0 ? "YOU WIN!" : "GAME OVER", reason];
  }

  prompt(seat: number): string | undefined {
    return this.status.turn.includes(seat) ? this.game.ask?.(this.view(seat), seat) : undefined;
  }

  draw(
    pane: Pane,
    theme: Theme,
    { time, best, seat, names, cursor, outcome, forfeits, revealed }: Sight<Move>,
  ): ClickTarget<Move>[] {
    const targets: ClickTarget<Move>[] = [];
    const moves = seat !== undefined && !outcome && this.status.turn.includes(seat);
    this.game.draw(new PaneCanvas(pane, theme), revealed ? this.state : this.view(seat), {
      time,
      best,
      seat,
      names,
      outcome,
      forfeits,
      cursor: moves ? (cursor ?? this.game.cursor?.()) : undefined,
      onClick: (area, move) => void targets.push({ pane: PaneCanvas.unwrap(area).pane, move: asStored(move) as Move }),
    });
    return targets;
  }

  fork(): Instance<State, Move> | undefined {
    return this.game.copy && new LocalInstance(this.game, this.setup, this);
  }

  /** A refused move gives back the random numbers that it drew, since the replay will not draw them. */
  #move(given: number | undefined, move: Move): Refusal | undefined {
    const seat = given ?? this.status.turn[0];
    if (seat === undefined || !this.status.turn.includes(seat)) return "It is not your turn";
    const undo: { chance?: RandomState } = {};
    this.#undo = undo;
    const answer = this.game.move(this.state, move, this.#random, seat);
    this.#undo = undefined;
    if (answer !== false && typeof answer !== "string") return undefined;
    this.#chance = undo.chance ?? this.#chance;
    return answer || "";
  }

  /** A newcomer in a seat that is taken makes the one before leave first. */
  #seat(seat: number, present: boolean): Refusal | undefined {
    if (!this.#seats.includes(seat)) return "There is no such seat";
    const before = this.#present;
    if (before.includes(seat)) this.game.leave?.(this.state, seat, this.#random);
    if (present) this.game.join?.(this.state, seat, this.#random);
    this.#present = this.#seats.filter((one) => (one === seat ? present : before.includes(one)));
    return undefined;
  }

  /** Asks the game how things stand at that time. A tick is scheduled unless one is `due` already. */
  #update(time: number, due: number): void {
    const { game, state } = this;
    const result = game.result(state);
    const scores = game.score && this.#seats.map((seat) => game.score?.(state, seat) ?? 0);
    if (game.view) this.#views.clear();
    if (result) {
      this.status = { turn: NOBODY, nextTick: Infinity, scores, result };
      return;
    }
    const turn = game.turn ? [game.turn(state)].flat().filter((seat) => this.#present.includes(seat)) : this.#present;
    const nextTick = due < Infinity || !game.interval ? due : time + Math.max(1, Math.round(game.interval(state)));
    this.status = { turn, nextTick, scores, result };
  }
}
