import { andThen } from "../base/awaitable.ts";
import type { GameDefinition } from "./definition.ts";
import { isDuel, mostSeats } from "./definition.ts";
import type { Refusal } from "./instance.ts";
import type { LogEntry, Replay, TimedEntry } from "./log.ts";
import { readEntry } from "./log.ts";
import { Match } from "./match.ts";

/** A match at the start of its replay. */
export function matchOf<State, Move>(
  game: GameDefinition<State, Move>,
  { setup, who, seed, date = 0 }: Pick<Replay, "setup" | "who" | "seed" | "date">,
): Match<State, Move> {
  if (mostSeats(game) === 1) return new Match(game, { setup, seed, date });
  const { names, ...rest } = setup as { readonly names?: readonly string[] };
  const seats = names?.map((name, seat) => ({ name, who: who?.[seat] ?? undefined }));
  return new Match(game, { setup: rest, seed, date, seats });
}

/**
 * The pace of a replay: one tick or entry at a time, to wherever it is asked to go. A game in the sandbox gets there later, so
 * `nextTime` and `step` are for when its match has nothing `pending`.
 */
export class Playback<State = unknown, Move = unknown> {
  /** A new one after each jump backwards. */
  match: Match<State, Move>;
  time = 0;
  /** The index of the first entry that the rules did not accept. */
  refused: number | undefined;
  #played = 0;
  /** The time up to which the match has been told to run its ticks. */
  #ticked = 0;

  constructor(
    readonly game: GameDefinition<State, Move>,
    readonly replay: Replay,
  ) {
    this.match = matchOf(game, replay);
  }

  /** When the next tick or entry happens; Infinity at the end. */
  get nextTime(): number {
    const time = Math.min(this.#nextTick, this.replay.moves[this.#played]?.[0] ?? this.#timeout);
    return time <= this.replay.duration ? time : Infinity;
  }

  get #nextTick(): number {
    return this.match.nextTick > this.#ticked ? this.match.nextTick : Infinity;
  }

  /** Up to release 0.2.0, a loss on time was no entry: the replay lasted until the clock had run out. */
  get #timeout(): number {
    return isDuel(this.game) ? this.match.deadline : Infinity;
  }

  /** Plays the next tick or entry, and returns false if there was none. */
  step(): boolean {
    const { match, nextTime: time } = this;
    if (time === Infinity) return false;
    if (time === this.#nextTick) match.advance(time);
    else if (this.#played < this.replay.moves.length) this.#playEntry();
    else this.#callTime();
    this.time = this.#ticked = time;
    return true;
  }

  seek(time: number): this {
    const { moves, duration } = this.replay;
    const target = Math.max(0, Math.min(time, duration));
    if (target < this.time) {
      this.match.instance.close?.();
      this.match = matchOf(this.game, this.replay);
      this.#played = this.#ticked = 0;
    }
    const { match } = this;
    while ((moves[this.#played]?.[0] ?? Infinity) <= target) this.#playEntry();
    andThen(match.pending, () => {
      if (match === this.match && this.#played === moves.length && this.#timeout <= target) this.#callTime();
    });
    if (target > match.time && (target > this.#ticked || !match.pending)) match.advance(target);
    this.time = this.#ticked = target;
    return this;
  }

  /** Turns the time back to that of the last tick or entry, which changes nothing else. */
  backToLastEvent(): void {
    this.time = Math.max(this.match.instance.status.since, this.replay.moves[this.#played - 1]?.[0] ?? 0);
  }

  #playEntry(): void {
    const index = this.#played++;
    const [time, stored] = this.replay.moves[index] as TimedEntry;
    const note = (refusal: Refusal | undefined): void => {
      if (refusal !== undefined) this.refused ??= index;
    };
    const answer = this.match.apply(time, readEntry(stored, this.match.alone) as LogEntry<Move>);
    // The match itself tells of a fault.
    if (answer instanceof Promise) answer.then(note, () => {});
    else note(answer);
  }

  #callTime(): void {
    this.match.apply(this.match.deadline, { ending: "time", seat: this.match.turn[0] ?? 0 });
  }
}
