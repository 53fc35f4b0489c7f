import type { Canvas, Key, Random } from "../game/api.ts";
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
import type { GameDefinition } from "./definition.ts";
import { isSearchable } from "./definition.ts";
import type { Action, InstanceSetup, Refusal, Sight, Status } from "./instance.ts";
import { asStored } from "./log.ts";
import { searchMove } from "./search.ts";

const NOBODY: readonly number[] = [];

/** One game in progress: its state, its chance and its ticks. It runs in this thread, and also inside the sandbox. */
export class Engine<State = unknown, Move = unknown> {
  readonly state: State;
  status: Status = { turn: NOBODY, since: 0, nextTick: Infinity, scores: undefined, result: undefined };
  /** Bounds the search of a slow game. It must be the same on any machine. */
  workDone = (): number => 0;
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
    original?: Engine<State, Move>,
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

  think(seat: number, level: string, seed: number): Move | undefined {
    const { game } = this;
    const random = randomFrom(seed);
    if (level === "demo") return game.demo?.(this.view(seat), random);
    if (level !== "random" && game.bot) return game.bot(this.view(seat), seat, random);
    if (level !== "random" && isSearchable(game))
      return searchMove(game, this.state, seat, this.setup.seats, random, this.workDone);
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

  /** Returns where the picture can be clicked. */
  paint(canvas: Canvas, { revealed, passing: _, cursor, ...scene }: Sight<Move>): { area: Canvas; move: Move }[] {
    const { seat, outcome } = scene;
    const targets: { area: Canvas; move: Move }[] = [];
    const moves = seat !== undefined && !outcome && this.status.turn.includes(seat);
    this.game.draw(canvas, revealed ? this.state : this.view(seat), {
      ...scene,
      cursor: moves ? (cursor ?? this.game.cursor?.()) : undefined,
      onClick(area, move) {
        if (!(area instanceof canvas.constructor))
          throw new TypeError("onClick needs a part of the canvas, and then a move");
        targets.push({ area, move: asStored(move) as Move });
      },
    });
    return targets;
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
      this.status = { turn: NOBODY, since: time, nextTick: Infinity, scores, result };
      return;
    }
    const turn = game.turn ? [game.turn(state)].flat().filter((seat) => this.#present.includes(seat)) : this.#present;
    const nextTick = due < Infinity || !game.interval ? due : time + Math.max(1, Math.round(game.interval(state)));
    this.status = { turn, since: time, nextTick, scores, result };
  }
}
