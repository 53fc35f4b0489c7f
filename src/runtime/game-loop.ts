import { Listeners } from "../base/listeners.ts";
import type { Rules } from "../game/rules.ts";
import { MAX_DURATION, MAX_MOVES, type Replay, type TimedMove } from "./replay.ts";

/** A tick that is later than this holds the clock back, so that a stalled process does not race to catch up. */
const MAX_LATENESS = 50;

/** Rooms start their clocks on this beat. Ticks that run together share a wake-up and a warm processor cache. */
const BEAT = 20;

/** Told how many milliseconds late each tick of any room is. */
export const tickLateness = new Listeners<number>();

/** One game in progress. It owns the state and the clock; keys and timers only send it events. It starts paused. */
export class Room<Setup, State, Move> {
  readonly state: State;
  readonly changes = new Listeners();
  /** Told after each tick. Moves that are sent from here come before the next. */
  readonly ticks = new Listeners();
  /** An error in a tick stops this room, and is reported here. */
  readonly faults = new Listeners<unknown>();
  readonly #moves: TimedMove<Move>[] = [];
  /** The time of the last event, or of the pause. */
  #time = 0;
  /** While running, the reading of the monotonic clock at time zero. */
  #origin: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #timerDue = 0;
  #stopped = false;

  constructor(
    readonly rules: Rules<Setup, State, Move>,
    readonly setup: Setup,
    readonly seed: number,
  ) {
    this.state = rules.start(setup, seed);
  }

  get over(): boolean {
    return this.rules.isOver(this.state) || this.#time >= MAX_DURATION || this.#moves.length >= MAX_MOVES;
  }

  get running(): boolean {
    return this.#origin !== undefined;
  }

  /** Stays short of the next tick until that has run, which keeps the order of events the same in the replay. */
  get time(): number {
    if (this.#origin === undefined) return this.#time;
    return Math.max(this.#time, Math.min(Math.floor(performance.now() - this.#origin), this.#due - 1));
  }

  get replay(): Replay<Setup, Move> {
    const { rules, setup, seed } = this;
    return { rules: rules.id, version: rules.version, setup, seed, duration: this.#time, moves: this.#moves };
  }

  get #due(): number {
    return Math.min(this.rules.nextTick(this.state), MAX_DURATION);
  }

  resume(): void {
    if (this.running || this.over || this.#stopped) return;
    this.#startClock();
    this.#changed();
  }

  pause(): void {
    if (!this.running) return;
    this.#time = this.time;
    this.#origin = undefined;
    this.#changed();
  }

  /** Pauses for good. */
  stop(): void {
    this.#stopped = true;
    this.pause();
  }

  /** Returns whether the rules accepted the move. */
  send(move: Move): boolean {
    const { time } = this;
    if (!this.running || !this.rules.move(this.state, move, time)) return false;
    this.#time = time;
    this.#moves.push([time, move]);
    this.#changed();
    return true;
  }

  /** For a room that is never resumed: plays these moves and then the next tick, at once. */
  step(moves: readonly Move[]): void {
    for (const move of moves) if (this.rules.move(this.state, move, this.#time)) this.#moves.push([this.#time, move]);
    this.#time = this.#due;
    this.rules.tick(this.state);
  }

  #startClock(): void {
    this.#origin = BEAT * Math.round((performance.now() - this.#time) / BEAT);
  }

  #changed(): void {
    if (this.over) this.#origin = undefined;
    if (this.#origin === undefined || this.#timerDue !== this.#due) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    if (this.#origin !== undefined && !this.#timer) {
      this.#timerDue = this.#due;
      this.#timer = setTimeout(
        () => this.#tick(),
        Math.max(0, Math.ceil(this.#origin + this.#due - performance.now())),
      );
    }
    this.changes.emit();
  }

  #tick(): void {
    this.#timer = undefined;
    try {
      this.#time = this.#due;
      const lateness = performance.now() - (this.#origin ?? 0) - this.#time;
      tickLateness.emit(lateness);
      if (lateness > MAX_LATENESS) this.#startClock();
      if (this.rules.nextTick(this.state) === this.#time) this.rules.tick(this.state);
      this.#changed();
      this.ticks.emit();
    } catch (error) {
      clearTimeout(this.#timer);
      this.#origin = undefined;
      this.faults.emit(error);
    }
  }
}
