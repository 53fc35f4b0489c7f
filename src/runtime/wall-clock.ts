import { setMaxListeners } from "node:events";
import { sleep } from "../base/abort.ts";
import type { Awaitable } from "../base/awaitable.ts";
import { andThen, attempt } from "../base/awaitable.ts";
import { Listeners } from "../base/listeners.ts";
import type { Refusal } from "./instance.ts";
import type { LogEntry } from "./log.ts";
import { MAX_DURATION } from "./log.ts";
import type { Match } from "./match.ts";

/** A tick that is later than this holds the clock back, so that a stalled process does not race to catch up. */
const MAX_LATENESS = 50;

/** Clocks start on this beat. Ticks that run together share a wake-up and a warm processor cache. */
const BEAT = 20;

/** Ticks that are closer together than this run in one go, so that no game can keep the process busy with its timer. */
const LEAST_STEP = 10;
/** A move clock wakes this often, so that a freeze of the process takes no more than this from a player. */
const CLOCK_STEP = 1000;

/** How many times faster a clock runs in a hurry. */
const HURRY = 10;

/** Where there are no ticks, a bot waits for the move before its own to be seen. */
export const LEAST_THINKING = 450;

/** Told how many milliseconds late each tick of any match is. */
export const tickLateness = new Listeners<number>();

/** The pace of a match in real time. It runs the ticks and the move clock, and asks the agents. It starts paused. */
export class WallClock<State = unknown, Move = unknown> {
  /** Told when it starts or stops, and each second of a move clock. */
  readonly changes = new Listeners();
  /** Set once no person has a move left to make. The match is the same, but is over sooner. */
  hurried = false;
  /** The latest time that the match has been sent, or that of the pause. */
  #time: number;
  /** While running, the reading of the monotonic clock at time zero. */
  #origin: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #timerDue = 0;
  #woke = -Infinity;
  /** Whether the game has yet to answer the last wake-up. */
  #advancing = false;
  readonly #thinking = new Set<number>();
  readonly #stopped = new AbortController();

  /** An error stops the clock, and is reported as one of the match's faults. */
  constructor(readonly match: Match<State, Move>) {
    this.#time = match.time;
    // Each seat may be waiting on it.
    setMaxListeners(0, this.stopped);
    match.faults.add(() => this.stop());
    match.changes.add((cause) => {
      if (match.outcome) this.#origin = undefined;
      this.#schedule();
      // Moves wait until the tick has been shown.
      if (cause !== "tick" && match.nextTick === Infinity) this.#askAgents();
    }, this.stopped);
  }

  get running(): boolean {
    return this.#origin !== undefined;
  }

  /** Aborts when it has stopped for good. */
  get stopped(): AbortSignal {
    return this.#stopped.signal;
  }

  /** Stays short of the next tick until that has run, which keeps the order of events the same in the replay. */
  get time(): number {
    if (this.#origin === undefined) return this.#time;
    return Math.max(this.#time, Math.min(Math.floor(performance.now() - this.#origin), this.#timerDue - 1));
  }

  resume(): void {
    if (this.running || this.match.outcome || this.stopped.aborted) return;
    this.#start();
    this.#schedule();
    if (this.match.nextTick === Infinity) this.#askAgents();
    this.changes.emit();
  }

  pause(): void {
    if (!this.running) return;
    this.#time = this.time;
    this.#origin = undefined;
    this.#schedule();
    this.#try(() => this.match.advance(this.#time));
    this.changes.emit();
  }

  stop(): void {
    this.#stopped.abort();
    this.pause();
  }

  /** Plays the entry now. A move does nothing while the clock stands. */
  send(entry: LogEntry<Move>, refused?: (refusal: Refusal) => void): void {
    if (this.stopped.aborted || ("move" in entry && !this.running)) return;
    this.#time = this.time;
    this.#try(() =>
      andThen(this.match.apply(this.#time, entry), (refusal) => refusal !== undefined && refused?.(refusal)),
    );
  }

  #try(work: () => Awaitable<unknown>): void {
    attempt(work, this.#fail);
  }

  readonly #fail = (error: unknown): void => {
    if (this.stopped.aborted) return;
    this.#origin = undefined;
    clearTimeout(this.#timer);
    this.match.faults.emit(error);
  };

  #start(): void {
    this.#origin = BEAT * Math.round((performance.now() - this.#time) / BEAT);
  }

  #schedule(): void {
    const { nextTick, deadline } = this.match;
    const second = deadline - CLOCK_STEP * (Math.ceil((deadline - this.#time) / CLOCK_STEP) - 1);
    const due = Math.min(
      Math.max(nextTick, this.#woke + LEAST_STEP),
      deadline < Infinity ? second : Infinity,
      MAX_DURATION,
    );
    if (this.#origin === undefined || due !== this.#timerDue) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    if (this.#origin === undefined || this.#timer || this.#advancing) return;
    this.#timerDue = due;
    const wait = this.hurried ? (due - this.#time) / HURRY : this.#origin + due - performance.now();
    this.#timer = setTimeout(this.#wake, Math.max(0, Math.ceil(wait)));
  }

  readonly #wake = (): void => {
    const { match } = this;
    const time = Math.max(this.#time, this.#timerDue);
    const lateness = performance.now() - (this.#origin ?? 0) - time;
    const ticks = time >= match.nextTick;
    this.#timer = undefined;
    this.#time = this.#woke = time;
    this.#advancing = true;
    if (ticks && !this.hurried) tickLateness.emit(lateness);
    if (lateness > MAX_LATENESS) this.#start();
    this.#try(() =>
      andThen(match.advance(time), () => {
        this.#advancing = false;
        for (const seat of time >= match.deadline ? match.turn : []) this.send({ ending: "time", seat });
        this.#schedule();
        if (ticks) this.#askAgents();
        else this.changes.emit();
      }),
    );
  };

  #askAgents(): void {
    const { match } = this;
    for (const seat of this.running ? match.turn : []) {
      if (!match.agents[seat] || this.#thinking.has(seat)) continue;
      const answer = match.nextTick < Infinity ? match.ask(seat) : this.#askSlowly(seat);
      if (answer instanceof Promise) this.#await(seat, answer).catch(this.#fail);
      else if (answer) this.send(answer);
    }
  }

  async #askSlowly(seat: number): Promise<LogEntry<Move> | undefined> {
    await sleep(LEAST_THINKING, this.stopped);
    return this.match.turn.includes(seat) ? this.match.ask(seat) : undefined;
  }

  /** Without ticks a refused move loses, unless another seat has moved meanwhile. */
  async #await(seat: number, answer: Promise<LogEntry<Move> | undefined>): Promise<void> {
    const { match } = this;
    const [agent, known] = [match.agents[seat], match.entries.length];
    this.#thinking.add(seat);
    const entry = await answer.finally(() => this.#thinking.delete(seat));
    if (match.agents[seat] !== agent) return;
    const refused = (): void => {
      if (match.game.tick) return;
      if (match.entries.length === known) this.send({ ending: "illegal", seat });
      else this.#askAgents();
    };
    if (entry && "ending" in entry && match.entries.length !== known) this.#askAgents();
    else if (entry) this.send(entry, refused);
  }
}
