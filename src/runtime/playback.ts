import { andThen } from "../base/awaitable.ts";
import type { GameDefinition } from "./definition.ts";
import { isDuel, mostSeats } from "./definition.ts";
import type { LogEntry, Replay } from "./log.ts";
import { readEntry } from "./log.ts";
import { Match } from "./match.ts";

/** A match at the start of its replay. */
export function matchOf<State, Move>(
  game: GameDefinition<State, Move>,
  { setup, who, seed }: Pick<Replay, "setup" | "who" | "seed">,
): Match<State, Move> {
  if (mostSeats(game) === 1) return new Match(game, { setup, seed });
  const { names, ...rest } = setup as { readonly names?: readonly string[] };
  const seats = names?.map((name, seat) => ({ name, who: who?.[seat] ?? undefined }));
  return new Match(game, { setup: rest, seed, seats });
}

/** The pace of a replay: one tick or entry at a time, to wherever it is asked to go. */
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
    return isDuel(this.game) && this.match.deadline > this.#ticked ? this.match.deadline : Infinity;
  }

  /** Plays the next tick or entry, and returns false if there was none. */
  step(): boolean {
    const { match, nextTime: time } = this;
    if (time === Infinity) return false;
    const index = this.#played;
    const stored = this.replay.moves[index];
    if (time === this.#nextTick) match.advance(time);
    else if (!stored) match.apply(time, { ending: "time", seat: match.turn[0] ?? 0 });
    else {
      this.#played++;
      const entry = readEntry(stored[1], match.alone) as LogEntry<Move>;
      const answer = time < match.deadline || "ending" in entry ? match.apply(time, entry) : "The time had run out";
      andThen(answer, (refusal) => {
        if (refusal !== undefined) this.refused ??= index;
      });
    }
    this.time = this.#ticked = time;
    return true;
  }

  seek(time: number): this {
    const target = Math.max(0, Math.min(time, this.replay.duration));
    if (target < this.time) {
      this.match = matchOf(this.game, this.replay);
      this.#played = this.#ticked = 0;
    }
    while (this.nextTime <= target) this.step();
    if (target > this.match.time) this.match.advance(target);
    this.time = target;
    return this;
  }
}
