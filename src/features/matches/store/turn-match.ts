import pLimit from "p-limit";
import { onAbort, sleep } from "../../../base/abort.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import { findMatch, isBetweenPeople, isPresent, type MatchRecord, matchKey, roomTopic, SEAT_TIME } from "./records.ts";
import { setPresence } from "./seats.ts";
import { commitLog, type Log, stateOf, withMove } from "./turn-log.ts";
import type { Forfeit, Outcome, TurnBased } from "./types.ts";

/** How long a player may be away between two of their moves. */
export const GRACE_TIME = 60_000;
const BEAT = 1000;
/** A bot waits for the move before its own to be seen. */
const LEAST_THINKING = 450;
/** A move is written down as taking at most this long, which keeps replays watchable. */
const LONGEST_RECORDED = 3000;

interface SeatState {
  /** How many sessions of this process are at it. */
  sessions: number;
  /** Milliseconds of grace that are used. */
  absence: number;
  /** Somebody who has not been here since this process took the match up may have been cut off by a restart. */
  seen: boolean;
}

/**
 * A stored turn-based match, as one process follows it. Only the mover's node declares a timeout, and only a waiting
 * player's node declares an absence. Both go by the node's uptime, so nobody can lose to an outage.
 */
export class TurnMatch<State = unknown, Move = unknown> {
  state: State;
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly #seats: SeatState[];
  readonly #reload = coalesce(() => this.#load());
  readonly #fault = (error: unknown): void => this.faults.emit(error);
  /** The match's time when the clock last started or stopped. */
  #time: number;
  /** While the clock runs, when it started. */
  #runningSince: number | undefined;
  #alarm: NodeJS.Timeout | undefined;
  readonly #oneAtATime = pLimit(1);
  #thinking = false;
  #saving = false;
  #unreadable = false;

  constructor(
    readonly store: Store,
    readonly type: TurnBased<unknown, State, Move>,
    public record: MatchRecord,
    readonly signal: AbortSignal,
  ) {
    this.state = stateOf(type, record);
    this.#time = record.played_time;
    this.#seats = record.seats.map(() => ({ sessions: 0, absence: 0, seen: false }));
    store.bus.subscribe(roomTopic(record.code), () => this.#reload().catch(this.#fault), signal);
    if (this.#limit < Infinity || isBetweenPeople(record)) store.clock.keepExact(signal);
    const timer = setInterval(() => this.#beat(), BEAT);
    onAbort(signal, () => {
      clearInterval(timer);
      clearTimeout(this.#alarm);
    });
    this.#reload().catch(this.#fault);
  }

  get turn(): number {
    return this.type.turn(this.state);
  }

  get outcome(): Outcome | undefined {
    return this.type.outcome(this.state);
  }

  /** Milliseconds for the present move; Infinity without a limit. */
  get timeLeft(): number {
    return Math.max(0, this.#limit - this.#now);
  }

  /** Whether `timeLeft` is falling. The clock stands while a player is away. */
  get isCountingDown(): boolean {
    return this.#runningSince !== undefined && this.timeLeft > 0 && this.timeLeft < Infinity;
  }

  /** Whether a session of this process is at the seat. */
  isAttended(seat: number): boolean {
    return (this.#seats[seat]?.sessions ?? 0) > 0;
  }

  isPresent(seat: number): boolean {
    const stored = this.record.seats[seat];
    return !isBetweenPeople(this.record) || this.isAttended(seat) || (!!stored && isPresent(stored));
  }

  graceLeft(seat: number): number {
    return Math.max(0, (this.record.grace ?? GRACE_TIME) - (this.#seats[seat]?.absence ?? 0));
  }

  /** A session comes to a seat, or leaves it. */
  async attend(seat: number, here: boolean): Promise<void> {
    const state = this.#seats[seat];
    if (!state) return;
    state.sessions += here ? 1 : -1;
    if (this.outcome || state.sessions !== Number(here)) return;
    const until = here ? Date.now() + SEAT_TIME : 0;
    const { id, code, seats } = this.record;
    this.record = {
      ...this.record,
      seats: seats.map((one) => (one.seat === seat ? { ...one, present_until: until } : one)),
    };
    this.#update();
    const stored = this.store.write(
      async (database, announce) => {
        await setPresence(database, [{ id, seat }], until);
        announce(roomTopic(code));
      },
      [matchKey(id)],
    );
    await Promise.all([stored, !here && this.turn === seat && this.#keepClock()])
      .then(this.#reload)
      .catch(this.#fault);
  }

  /** Returns whether the move was made. Without a seat, it is for whoever's turn it is by then. */
  play(seat: number | undefined, move: Move): Promise<boolean> {
    return this.#change(() => (seat === undefined || seat === this.turn) && this.#with(move));
  }

  forfeit(seat: number, ending: Forfeit): Promise<boolean> {
    return this.#change(() => this.#with(this.type.forfeit(seat, ending)));
  }

  get #limit(): number {
    return this.type.rules.nextTick(this.state);
  }

  get #now(): number {
    const elapsed = this.store.clock.uptime - (this.#runningSince ?? Infinity);
    return this.#time + Math.max(0, Math.floor(elapsed));
  }

  /** Time that the database takes, or is out of order, is nobody's. */
  get #heldUp(): boolean {
    return this.#saving || this.#unreadable || this.store.trouble !== undefined || !this.store.clock.running;
  }

  #with(move: Move): Log {
    const latest = Math.min(this.type.turnStart(this.state) + LONGEST_RECORDED, this.#limit - 1);
    return withMove(this.record, Math.min(this.#now, latest), move);
  }

  /** Stores how much of the move's time is used, so that leaving and coming back gains none. */
  async #keepClock(): Promise<void> {
    const { revision, moves } = this.record;
    const played_time = Math.min(this.#now, this.#limit - 1);
    if (this.#limit < Infinity) await this.#change(() => revision === this.record.revision && { played_time, moves });
  }

  /** Changes are proposed one at a time, each on the state that the one before left. */
  #change(propose: () => Log | false): Promise<boolean> {
    return this.#oneAtATime(async () => {
      const log = !this.outcome && propose();
      if (!log) return false;
      this.#saving = true;
      this.#update();
      try {
        const next = await commitLog(this.store, this.type, this.record, log);
        if (next && next.revision > this.record.revision)
          this.#adopt(next.status === "over" ? next : { ...next, seats: this.record.seats });
        return next !== undefined;
      } finally {
        this.#saving = false;
        this.#update();
      }
    });
  }

  #adopt(record: MatchRecord): void {
    const before = this.record;
    if (record.revision < before.revision) return;
    this.record = record;
    const names = (one: MatchRecord): string => JSON.stringify(one.seats.map(({ name }) => name));
    if (record.revision === before.revision && names(record) === names(before)) return;
    const mover = this.#seats[this.turn];
    if (mover && record.moves !== before.moves) mover.absence = 0;
    this.state = stateOf(this.type, record);
    if (record.revision === before.revision) return;
    this.#time = record.played_time;
    this.#runningSince = undefined;
  }

  async #load(): Promise<void> {
    const record = await findMatch(this.store, this.record.id).catch(() => undefined);
    this.#unreadable = !record;
    for (const [seat, state] of this.#seats.entries())
      state.seen ||= (record?.seats[seat]?.present_until ?? 0) > (this.record.seats[seat]?.present_until ?? 0);
    if (record) this.#adopt(record);
    this.#update();
  }

  #beat(): void {
    if (this.outcome) return;
    const elsewhere = isBetweenPeople(this.record) && this.#seats.some(({ sessions }) => sessions === 0);
    if (this.#unreadable || elsewhere) this.#reload().catch(this.#fault);
    const { recipient, deadline } = this.record;
    const paused = recipient !== null && deadline === null;
    for (const [seat, state] of this.#seats.entries()) {
      if (this.isPresent(seat) || !this.isPresent(1 - seat) || this.#heldUp || paused) continue;
      state.absence += BEAT;
      if (this.graceLeft(seat) === 0 && this.isAttended(1 - seat))
        this.forfeit(seat, state.seen || recipient !== null ? "left" : "abandoned").catch(this.#fault);
    }
    this.#update();
  }

  #update(): void {
    if (this.signal.aborted) return;
    const { turn, record } = this;
    for (const state of this.#seats) state.seen ||= state.sessions > 0;
    const anybody = this.#seats.some(({ sessions }) => sessions > 0);
    const bot = record.seats[turn]?.bot ?? null;
    const judges = record.hot_seat ? anybody : this.isAttended(turn);
    const allHere = this.#seats.every((_, seat) => this.isPresent(seat));
    const running = !this.outcome && bot === null && allHere && (judges || isBetweenPeople(record)) && !this.#heldUp;
    if (running !== (this.#runningSince !== undefined)) {
      this.#time = this.#now;
      this.#runningSince = running ? this.store.clock.uptime : undefined;
    }
    clearTimeout(this.#alarm);
    if (running && judges && this.#limit < Infinity)
      this.#alarm = setTimeout(() => this.#callTime(), this.timeLeft + 1);
    if (bot !== null && anybody && !this.outcome && !this.#thinking) void this.#think(turn, bot);
    this.changes.emit();
  }

  #callTime(): void {
    this.#change(() => this.timeLeft === 0 && { played_time: this.#limit, moves: this.record.moves }).catch(
      this.#fault,
    );
  }

  /** If it fails, the next beat tries again. */
  async #think(seat: number, bot: string): Promise<void> {
    this.#thinking = true;
    try {
      const [move] = await Promise.all([
        this.type.think?.(bot, this.state, this.signal),
        sleep(LEAST_THINKING, this.signal),
      ]);
      if (move !== undefined) await this.play(seat, move);
    } catch (error) {
      if (!this.signal.aborted) this.#fault(error);
    }
    this.#thinking = false;
  }
}
