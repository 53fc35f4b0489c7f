import type { Awaitable } from "../base/awaitable.ts";
import { andThen } from "../base/awaitable.ts";
import { Listeners } from "../base/listeners.ts";
import type { Options } from "../game/api.ts";
import type { Agent } from "./agent.ts";
import { AgentFault } from "./agent.ts";
import type { GameDefinition } from "./definition.ts";
import { hasMoveClock, leastSeats, MAX_SEATS } from "./definition.ts";
import type { GameResult, Instance, Refusal, Status } from "./instance.ts";
import { LocalInstance } from "./local-instance.ts";
import type { Forfeit, LogEntry, Occupant, Replay, TimedEntry } from "./log.ts";
import { MAX_DURATION, MAX_MOVES, readEntry, writeEntry } from "./log.ts";
import { optionsOf } from "./options.ts";
import type { Outcome } from "./outcome.ts";
import { placesOf, soleWinner } from "./outcome.ts";

/** What is settled before a match. */
export interface MatchSetup {
  /** The game's options, and perhaps a `clock`; or a built-in game's own setup. */
  readonly setup: unknown;
  readonly seed: number;
  /** By default, today. */
  readonly date?: number;
  /** None for a game that is played alone. */
  readonly seats?: readonly Occupant[];
}

const DAY = 24 * 60 * 60 * 1000;

/** A game's date is the day of its match, so that all who play one seed on that day get the same game. */
export function today(): number {
  return DAY * Math.floor(Date.now() / DAY);
}

/**
 * One match of any game: its instance, its seats and its log. It knows the names, the move clock and the forfeits, which the
 * rules do not. It has no time of its own: a wall clock, a playback, a stored duel or `stepAgents` moves it on.
 */
export class Match<State = unknown, Move = unknown> {
  readonly instance: Instance<State, Move>;
  readonly setup: unknown;
  readonly seed: number;
  readonly date: number;
  /** Whether it is one player's game for a score. */
  readonly alone: boolean;
  /** Milliseconds for each move, or Infinity. */
  readonly moveTime: number;
  readonly entries: TimedEntry[] = [];
  /** A seat without one is a person's. */
  readonly agents: (Agent<State, Move> | undefined)[] = [];
  /** Told after each tick and entry, and what that was. */
  readonly changes = new Listeners<"tick" | "move" | "seat">();
  /** An error of the game that came later than the call which caused it. */
  readonly faults = new Listeners<unknown>();
  /** A new list whenever one changes, and so is `names`. */
  seats: readonly Occupant[];
  names: readonly string[];
  /** The time of the last tick or entry, or to which it was advanced. */
  time = 0;
  /** When the move clock last started again. */
  turnStart = 0;
  outcome: Outcome | undefined;
  /** How each seat has ended early, if it has. */
  readonly forfeits: (Forfeit | undefined)[] = [];
  /** While a game in the sandbox has steps to answer: resolves after the last that has been asked for so far. */
  pending: Promise<void> | undefined;
  /** How many steps it has still to answer. */
  backlog = 0;
  #first: readonly Occupant[];
  #status: Status | undefined;

  constructor(
    readonly game: GameDefinition<State, Move>,
    { setup, seed, seats, date = today() }: MatchSetup,
  ) {
    const options = game.setupShape ? setup : optionsOf(game, setup as Options);
    const clock = seats && hasMoveClock(game) ? Number((setup as Options).clock ?? 0) : undefined;
    this.setup = clock === undefined ? options : { ...(options as object), clock };
    this.seed = seed;
    this.alone = !seats;
    this.moveTime = clock ? 1000 * clock : Infinity;
    this.seats = this.#first = seats ?? [{ name: "You" }];
    this.names = this.seats.map(({ name }) => name);
    this.date = date;
    const start = { seats: this.seats.length, options, seed, date };
    this.instance = game.launch?.(start) ?? new LocalInstance(game, start);
    for (const [seat, name] of game.join ? this.names.entries() : [])
      if (name !== "") this.#inOrder(() => this.instance.apply(0, { seat, present: true }));
    this.advance(0);
  }

  /** Only for what a built-in game adds to the model, since its instance is always in this thread. */
  get state(): State {
    return (this.instance as LocalInstance<State, Move>).state;
  }

  /** The seats that may move. */
  get turn(): readonly number[] {
    return this.outcome ? [] : this.instance.status.turn;
  }

  get nextTick(): number {
    return this.outcome ? Infinity : this.instance.status.nextTick;
  }

  /** When those who are to move run out of time. */
  get deadline(): number {
    return this.outcome ? Infinity : this.turnStart + this.moveTime;
  }

  get replay(): Replay {
    const { game, seed, time: duration, entries: moves } = this;
    const origin = game.source && { source: game.source, date: this.date };
    const replay = { rules: game.id, version: game.version, setup: this.setup, seed, ...origin, duration, moves };
    if (this.alone) return replay;
    const setup = { ...(this.setup as object), names: this.#first.map(({ name }) => name) };
    return { ...replay, setup, who: this.#first.map(({ who }) => who ?? null) };
  }

  scoreOf(seat: number): number {
    return this.instance.status.scores?.[seat] ?? 0;
  }

  /** Whether the seat has forfeited, or nobody is in it. */
  isOut(seat: number): boolean {
    return this.forfeits[seat] !== undefined || this.names[seat] === "";
  }

  /** Resolves once every step has been answered, or has failed. */
  async settled(): Promise<void> {
    while (this.pending) await this.pending;
  }

  /** Runs the ticks up to that time. */
  advance(time: number): Awaitable<unknown> {
    return this.#inOrder(() => this.#advance(time));
  }

  /** Runs the ticks up to that time, and then plays the entry. It is logged unless it is refused. */
  apply(time: number, entry: LogEntry<Move>): Awaitable<Refusal | undefined> {
    return this.#inOrder(() =>
      andThen(time >= this.nextTick ? this.#advance(time) : undefined, () => this.#apply(time, entry)),
    );
  }

  /** Seats one of the game's own bots. */
  seatBot(seat: number, level: string, seed: number, signal: AbortSignal, betweenBots = false): void {
    let asked = 0;
    this.agents[seat] = this.game.agent?.(level, seat, seed, signal, betweenBots) ?? {
      blind: true,
      choose: () => this.instance.think(seat, level, seed + MAX_SEATS * asked++ + seat, betweenBots),
    };
  }

  /** What the seat's agent does now: a move, the forfeit that its fault leads to, or nothing. */
  ask(seat: number): Awaitable<LogEntry<Move> | undefined> {
    const entryOf = (move: Move | undefined): LogEntry<Move> | undefined => {
      if (move !== undefined) return { seat, move };
      return this.game.tick ? undefined : { ending: "illegal", seat };
    };
    const agent = this.agents[seat];
    const move = andThen(agent?.blind ? (undefined as State) : this.instance.view(seat), (view) =>
      agent?.choose(view, this.names, () => this.instance.legal(seat)),
    );
    if (!(move instanceof Promise)) return entryOf(move);
    return move.then(entryOf, (error: unknown) => {
      if (error instanceof AgentFault) return { ending: error.kind, seat };
      throw error;
    });
  }

  /** Tells the agents that the match starts or has ended. */
  async tell(news: "start" | "end"): Promise<void> {
    if (this.pending) await this.advance(this.time);
    const told = Array.from(
      this.agents,
      (agent, seat) => agent?.[news] && andThen(this.instance.view(seat), (view) => agent[news]?.(view, this.names)),
    );
    await Promise.all(told);
  }

  /** Shows other names from now on, also in the log. `nameOf` gives nothing for a name that stays. */
  rename(nameOf: (occupant: Occupant) => string | undefined): void {
    const renamed = <Named extends Occupant>(one: Named): Named => ({ ...one, name: nameOf(one) ?? one.name });
    this.#first = this.#first.map(renamed);
    for (const [index, [time, stored]] of this.entries.entries()) {
      const entry = readEntry(stored, this.alone);
      if ("name" in entry) this.entries[index] = [time, renamed(entry)];
    }
    const seats = this.seats.map(renamed);
    if (seats.every(({ name }, seat) => name === this.names[seat])) return;
    this.#seat(seats);
    this.changes.emit("seat");
  }

  /** Each step starts when the one before it has been answered, so it finds the match as that one left it. */
  #inOrder<Value>(step: () => Awaitable<Value>): Awaitable<Value> {
    const answer = this.pending ? this.pending.then(step) : step();
    if (!(answer instanceof Promise)) return answer;
    const done = (): void => {
      this.backlog--;
      if (this.pending === pending) this.pending = undefined;
    };
    const pending: Promise<void> = answer.then(done, (error) => {
      done();
      this.faults.emit(error);
    });
    this.pending = pending;
    this.backlog++;
    return answer;
  }

  #advance(time: number): Awaitable<void> {
    return andThen(this.instance.apply(this.outcome ? this.time : time), () => {
      if (this.outcome) return;
      this.time = time;
      if (this.instance.status !== this.#status || time >= MAX_DURATION) this.#changed(this.#status ? "tick" : "seat");
    });
  }

  #apply(time: number, entry: LogEntry<Move>): Awaitable<Refusal | undefined> {
    if (this.outcome) return "The game is over";
    if ("move" in entry && time >= this.deadline) return "The time has run out";
    if ("ending" in entry && (this.names[entry.seat] === undefined || this.isOut(entry.seat)))
      return "That seat is out";
    if ("name" in entry && !this.game.join) return "Nobody can join this game";
    const ends = "ending" in entry && (!this.game.leave || entry.ending === "abandoned");
    const action = "move" in entry ? entry : { seat: entry.seat, present: "name" in entry && entry.name !== "" };
    return andThen(
      this.instance.apply(time, ends ? undefined : action),
      (refusal) => refusal ?? this.#record(time, entry, ends),
    );
  }

  #seat(seats: readonly Occupant[]): void {
    this.seats = seats;
    this.names = seats.map(({ name }) => name);
  }

  #record(time: number, entry: LogEntry<Move>, ends: boolean): undefined {
    this.entries.push([time, writeEntry(entry, this.alone || !!this.game.bareMoves)]);
    this.time = time;
    if ("name" in entry) {
      this.forfeits[entry.seat] = undefined;
      this.#seat(this.seats.with(entry.seat, { name: entry.name, who: entry.who }));
    } else this.turnStart = time;
    if ("ending" in entry) {
      this.forfeits[entry.seat] = entry.ending;
      const left = this.names.filter((_, seat) => !this.isOut(seat)).length;
      if (ends || (left < 2 && !this.game.join)) this.#end({ ending: entry.ending }, entry.seat);
    }
    this.#changed("move" in entry ? "move" : "seat");
  }

  #changed(cause: "tick" | "move" | "seat"): void {
    this.#status = this.instance.status;
    const { result } = this.#status;
    if (!this.outcome && result) this.#end(result);
    if (!this.outcome && (this.time >= MAX_DURATION || this.entries.length >= MAX_MOVES))
      this.#end({ ending: "limit", reason: "the match has reached its limit" });
    this.changes.emit(cause);
  }

  #end({ ending = "played", winner, reason }: GameResult, loser?: number): void {
    if (ending === "abandoned") {
      this.outcome = { ending, places: this.names.map(() => 1) };
      return;
    }
    const places = placesOf(this.names.length, winner, this.instance.status.scores, (seat) => this.isOut(seat));
    this.outcome = { ending, reason, winner: this.alone ? winner : soleWinner(places), loser, places };
  }
}

/** A match that nobody will store, for a preview or a test. Its seats have numbers for names. */
export function trialMatch<State, Move>(
  game: GameDefinition<State, Move>,
  seed: number,
  setup: unknown = {},
  count = leastSeats(game),
): Match<State, Move> {
  const seats = Array.from({ length: count }, (_, seat) => ({ name: `Player ${seat + 1}` }));
  return new Match(game, { setup, seed, seats: count > 1 ? seats : undefined });
}
