import type { Rules } from "../game/rules.ts";

/** A game ends at either limit, so that every replay can be stored and checked in bounded time. */
export const MAX_DURATION = 24 * 60 * 60 * 1000;
export const MAX_MOVES = 1_000_000;

export type TimedMove<Move> = readonly [time: number, move: Move];

/** Everything that decides a game. Ticks are not listed: they follow from the rules, and precede a move of their time. */
export interface Replay<Setup = unknown, Move = unknown> {
  readonly rules: string;
  readonly version: number;
  readonly setup: Setup;
  readonly seed: number;
  readonly duration: number;
  readonly moves: readonly TimedMove<Move>[];
}

export const FORMAT = "ttycade-replay";
export const FORMAT_VERSION = 1;

/** The content of a replay file. */
export function replayDocument(replay: Replay): Replay & { format: string; formatVersion: number } {
  return { format: FORMAT, formatVersion: FORMAT_VERSION, ...replay };
}

/** Plays a replay through its rules, one event at a time. */
export class Playback<Setup, State, Move> {
  state: State;
  time = 0;
  /** The index of the first move that the rules did not accept. */
  refused: number | undefined;
  #played = 0;

  constructor(
    readonly rules: Rules<Setup, State, Move>,
    readonly replay: Replay<Setup, Move>,
  ) {
    this.state = rules.start(replay.setup, replay.seed);
  }

  /** When the next tick or move happens; Infinity at the end. */
  get nextTime(): number {
    const time = Math.min(this.#nextTick, this.replay.moves[this.#played]?.[0] ?? Infinity);
    return time <= this.replay.duration ? time : Infinity;
  }

  get #nextTick(): number {
    return this.rules.isOver(this.state) ? Infinity : this.rules.nextTick(this.state);
  }

  /** Plays the next event, and returns false if there was none. */
  step(): boolean {
    const time = this.nextTime;
    if (time === Infinity) return false;
    const move = this.replay.moves[this.#played];
    if (move && time < this.#nextTick) {
      const accepted = !this.rules.isOver(this.state) && this.rules.move(this.state, move[1], time);
      if (!accepted) this.refused ??= this.#played;
      this.#played++;
    } else this.rules.tick(this.state);
    this.time = time;
    return true;
  }

  seek(time: number): void {
    const target = Math.max(0, Math.min(time, this.replay.duration));
    if (target < this.time) {
      this.state = this.rules.start(this.replay.setup, this.replay.seed);
      this.#played = 0;
    }
    while (this.nextTime <= target) this.step();
    this.time = target;
  }
}
