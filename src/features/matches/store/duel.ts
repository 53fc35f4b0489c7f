import pLimit from "p-limit";
import { onAbort, sleep } from "../../../base/abort.ts";
import { andThen, attempt } from "../../../base/awaitable.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import type { Agent } from "../../../runtime/agent.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { GameFault } from "../../../runtime/definition.ts";
import type { Refusal } from "../../../runtime/instance.ts";
import type { Forfeit, LogEntry, TimedEntry } from "../../../runtime/log.ts";
import { readEntry } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import type { Outcome } from "../../../runtime/outcome.ts";
import { Playback } from "../../../runtime/playback.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import { LEAST_THINKING } from "../../../runtime/wall-clock.ts";
import { commitForfeit, commitLog, replayOf, withEntry } from "./duel-log.ts";
import type { MatchRecord } from "./records.ts";
import {
  findMatch,
  isBetweenPeople,
  isPresent,
  matchKey,
  occupantsOf,
  roomTopic,
  SEAT_TIME,
  storedOutcome,
} from "./records.ts";
import { setPresence } from "./seats.ts";

/** How long a player may be away between two of their moves. */
export const GRACE_TIME = 60_000;
const BEAT = 1000;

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

/** One try at changing the stored match. It gives the new record, why the change is not made, or nothing after a conflict. */
type Attempt = () => Promise<MatchRecord | Refusal | undefined>;

/**
 * The pace of a match that is stored at each move, as one process follows it. Only the mover's node declares a timeout, and
 * only a waiting player's node declares an absence. Both go by the node's uptime, so nobody can lose to an outage.
 */
export class Duel<State = unknown, Move = unknown> {
  /** While `saving`, it may have a move that will not count. It is made afresh when that happens. */
  match: Match<State, Move>;
  saving = false;
  /** The seats that may move, and when they run out of time, as stored. */
  turn: readonly number[] = [];
  #deadline = Infinity;
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly #seats: SeatState[];
  readonly #reload = coalesce(() => this.#load());
  readonly #fault = (error: unknown): void => this.faults.emit(error);
  /** The log that the match has played, and its players. Without one, it must be made afresh. */
  #played: { readonly moves: string; readonly seats: string } | undefined;
  /** The match's time when the clock last started or stopped. */
  #time: number;
  /** While the clock runs, when it started. */
  #runningSince: number | undefined;
  #alarm: NodeJS.Timeout | undefined;
  readonly #oneAtATime = pLimit(1);
  /** While a game in the sandbox catches up, nobody can move and no clock runs. */
  #behind: Promise<void> | undefined;
  #thinking = false;
  #unreadable = false;

  /** `entered` plays for a bot that a player has entered. */
  constructor(
    readonly store: Store,
    readonly game: GameDefinition<State, Move>,
    public record: MatchRecord,
    readonly signal: AbortSignal,
    readonly entered?: Agent<State, Move>,
  ) {
    this.match = this.#replay();
    this.#catchUp();
    this.#time = record.played_time;
    this.#seats = record.seats.map(() => ({ sessions: 0, absence: 0, seen: false }));
    store.bus.subscribe(roomTopic(record.code), () => this.#reload().catch(this.#fault), signal);
    if (this.match.moveTime < Infinity || isBetweenPeople(record)) store.clock.keepExact(signal);
    const timer = setInterval(() => this.#beat(), BEAT);
    onAbort(signal, () => {
      clearInterval(timer);
      clearTimeout(this.#alarm);
    });
    this.#reload().catch(this.#fault);
  }

  get outcome(): Outcome | undefined {
    return storedOutcome(this.record);
  }

  /** Milliseconds for the present move; Infinity without a limit. */
  get timeLeft(): number {
    return Math.max(0, this.#deadline - this.#now);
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
    await Promise.all([stored, !here && this.turn.includes(seat) && this.#keepClock()])
      .then(this.#reload)
      .catch(this.#fault);
  }

  /** Without a seat, it is for whoever's turn it is by then. */
  play(given: number | undefined, move: Move): Promise<Refusal | undefined> {
    return this.#change(async () => {
      const { match, record } = this;
      const seat = given ?? this.turn[0];
      if (seat === undefined || !this.turn.includes(seat)) return "It is not your turn";
      // If the move is not stored, the match is made afresh.
      const played = this.#played;
      this.#played = undefined;
      const refusal = await match.apply(this.#entryTime, { seat, move });
      if (refusal !== undefined) {
        this.#played = played;
        return refusal;
      }
      const log = withEntry(record, match.entries.at(-1) as TimedEntry);
      this.#played = played && { ...played, moves: log.moves };
      return commitLog(this.store, this.game, record, log, match.outcome);
    });
  }

  /** `still` is asked again if another process changes the match first. */
  forfeit(seat: number, ending: Forfeit, still = (): boolean => true): Promise<Refusal | undefined> {
    return this.#change(async () =>
      still() ? commitForfeit(this.store, this.game, this.record, { ending, seat }, this.#entryTime) : "",
    );
  }

  get #now(): number {
    const elapsed = this.store.clock.uptime - (this.#runningSince ?? Infinity);
    return this.#time + Math.max(0, Math.floor(elapsed));
  }

  get #entryTime(): number {
    return Math.min(this.#now, this.match.turnStart + LONGEST_RECORDED, this.#deadline - 1);
  }

  /** Time that the database or the sandbox takes, or is out of order, is nobody's. */
  get #heldUp(): boolean {
    const waits = this.saving || !!this.#behind || !!this.match.instance.stalled;
    return waits || this.#unreadable || this.store.trouble !== undefined || !this.store.clock.running;
  }

  /** Stores how much of the move's time is used, so that leaving and coming back gains none. */
  async #keepClock(): Promise<void> {
    const { revision, moves } = this.record;
    const log = { played_time: Math.min(this.#now, this.#deadline - 1), moves };
    if (this.#deadline < Infinity)
      await this.#change(async () =>
        revision === this.record.revision ? commitLog(this.store, this.game, this.record, log) : "",
      );
  }

  /** Changes are made one at a time. The revision is an optimistic lock: after a conflict, the change is tried on the new state. */
  #change(tryIt: Attempt): Promise<Refusal | undefined> {
    return this.#oneAtATime(async () => {
      while (!this.outcome) {
        while (this.#behind) await this.#behind;
        this.saving = true;
        this.#update();
        try {
          const result = await tryIt();
          if (typeof result === "string") return result;
          const next = result ?? (await findMatch(this.store, this.record.id));
          if (!next) break;
          if (next.revision > this.record.revision)
            this.#adopt(next.status === "over" || !result ? next : { ...next, seats: this.record.seats });
          if (result) return undefined;
        } finally {
          this.saving = false;
          this.#update();
        }
      }
      return "The game is over";
    });
  }

  #replay(): Match<State, Move> {
    const { game, record } = this;
    if (record.version !== game.version)
      throw new GameFault(
        `This match needs version ${record.version} of ${game.title}, and this arcade has version ${game.version}.`,
      );
    const playback = new Playback(game, replayOf(game, record)).seek(record.played_time);
    const { match } = playback;
    match.faults.add(this.#fault);
    andThen(match.pending, () => playback.refused !== undefined && this.#fault(this.#changedRules()));
    for (const { seat, bot, bot_id } of record.seats) {
      if (bot_id !== null) match.agents[seat] = this.entered;
      else if (bot !== null) match.seatBot(seat, bot, freshSeed(), this.signal);
    }
    this.#played = { moves: record.moves, seats: JSON.stringify(occupantsOf(record)) };
    return match;
  }

  #changedRules(): GameFault {
    return new GameFault(`${this.game.title} now refuses a move of this match: its rules have changed.`);
  }

  /** Brings the match in step with the record. Only the entries that are new to it are played. */
  #catchUp(): void {
    if (this.#behind) return;
    const { moves } = this.record;
    const played = this.#played;
    if (played?.seats !== JSON.stringify(occupantsOf(this.record)) || !moves.startsWith(played.moves.slice(0, -1)))
      this.match = this.#replay();
    else if (moves !== played.moves) {
      this.#played = { ...played, moves };
      for (const [time, stored] of (JSON.parse(moves) as TimedEntry[]).slice(this.match.entries.length)) {
        const refused = (refusal: Refusal | undefined): unknown =>
          refusal !== undefined && this.#fault(this.#changedRules());
        attempt(
          () => andThen(this.match.apply(time, readEntry(stored, false) as LogEntry<Move>), refused),
          this.#fault,
        );
      }
    }
    const { match } = this;
    this.turn = match.pending ? [] : match.turn;
    this.#deadline = match.pending ? Infinity : match.deadline;
    if (!match.pending) return;
    this.#behind = match.settled().then(() => {
      this.#behind = undefined;
      this.#update();
    });
  }

  #adopt(record: MatchRecord): void {
    const before = this.record;
    if (record.revision < before.revision) return;
    this.record = record;
    if (record.revision === before.revision) return;
    for (const [seat, state] of this.#seats.entries())
      if (this.turn.includes(seat) && record.moves !== before.moves) state.absence = 0;
    this.#time = record.played_time;
    this.#runningSince = undefined;
  }

  async #load(): Promise<void> {
    const record = await findMatch(this.store, this.record.id).catch(this.store.logFault);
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
      const ending = state.seen || recipient !== null ? "left" : "abandoned";
      if (this.graceLeft(seat) === 0 && this.isAttended(1 - seat))
        this.forfeit(seat, ending, () => !this.isPresent(seat)).catch(this.#fault);
    }
    this.#update();
  }

  #update(): void {
    if (this.signal.aborted) return;
    if (!this.saving) attempt(() => this.#catchUp(), this.#fault);
    const { record } = this;
    for (const state of this.#seats) state.seen ||= state.sessions > 0;
    const anybody = this.#seats.some(({ sessions }) => sessions > 0);
    const people = this.outcome ? [] : this.turn.filter((seat) => record.seats[seat]?.bot === null);
    const judges = record.hot_seat ? anybody : people.some((seat) => this.isAttended(seat));
    const allHere = this.#seats.every((_, seat) => this.isPresent(seat));
    const running = people.length > 0 && allHere && (judges || isBetweenPeople(record)) && !this.#heldUp;
    if (running !== (this.#runningSince !== undefined)) {
      this.#time = this.#now;
      this.#runningSince = running ? this.store.clock.uptime : undefined;
    }
    clearTimeout(this.#alarm);
    if (running && judges && this.#deadline < Infinity)
      this.#alarm = setTimeout(() => this.#callTime(people), this.timeLeft + 1);
    const bot = this.turn.find((seat) => this.match.agents[seat]);
    if (bot !== undefined && anybody && !this.outcome && !this.#thinking && !this.saving) void this.#think(bot);
    this.changes.emit();
  }

  /** If both are late, neither has won. */
  #callTime([seat = 0, other]: readonly number[]): void {
    const { moves } = this.record;
    const late = (): boolean => this.timeLeft === 0 && this.record.moves === moves;
    this.forfeit(seat, other === undefined ? "time" : "abandoned", late).catch(this.#fault);
  }

  /** If it fails, the next beat tries again. */
  async #think(seat: number): Promise<void> {
    const { moves } = this.record;
    const unchanged = (): boolean => this.record.moves === moves;
    this.#thinking = true;
    try {
      const [entry] = await Promise.all([this.match.ask(seat), sleep(LEAST_THINKING, this.signal)]);
      const refused = entry && "move" in entry && (await this.play(seat, entry.move)) !== undefined;
      if (refused || (entry && "ending" in entry))
        await this.forfeit(seat, "ending" in entry ? entry.ending : "illegal", unchanged);
      this.#thinking = false;
      this.#update();
    } catch (error) {
      this.#thinking = false;
      if (!this.signal.aborted) this.#fault(error);
    }
  }
}
