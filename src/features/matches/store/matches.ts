import { sql } from "kysely";
import { onAbort } from "../../../base/abort.ts";
import { readClock } from "../../../db/clock.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { asPlayed, isDuel } from "../../../runtime/definition.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import type { Bots } from "../../bots/store/bots.ts";
import { botOpponent } from "../../bots/store/opponent.ts";
import { Duel } from "./duel.ts";
import { commitForfeit } from "./duel-log.ts";
import { callOff } from "./offers.ts";
import {
  ABANDON_TIME,
  isPresent,
  type MatchRecord,
  matchKey,
  SEAT_TIME,
  selectMatch,
  selectMatches,
} from "./records.ts";
import { conclude, INTERRUPTED } from "./results.ts";
import { Rooms } from "./rooms.ts";
import { setPresence } from "./seats.ts";

const BEAT = SEAT_TIME / 3;

interface Followed {
  readonly match: Duel;
  readonly dropped: AbortController;
  followers: number;
}

/** The match service of one process: the matches and rooms that it runs, and the deadlines that it keeps. */
export class Matches {
  readonly rooms: Rooms;
  readonly #followed = new Map<number, Followed>();
  #started = false;

  constructor(
    readonly store: Store,
    shutdown: Shutdown,
    readonly bots: Bots,
    readonly types: () => readonly GameDefinition[],
    readonly closed: AbortSignal,
  ) {
    this.rooms = new Rooms(store, shutdown, closed);
  }

  typeOf(record: MatchRecord): GameDefinition | undefined {
    return this.types().find(({ id }) => id === record.type);
  }

  /** Renews seats and keeps deadlines from now on. */
  start(): void {
    if (this.#started) return;
    this.#started = true;
    const beat = (): void => {
      this.#renewSeats().catch(this.store.logFault);
      this.endOverdue().catch(this.store.logFault);
    };
    const timer = setInterval(beat, BEAT).unref();
    onAbort(this.closed, () => clearInterval(timer));
  }

  /** The match in this process, once for all who play or watch it, until the signal aborts. */
  follow<State, Move>(type: GameDefinition<State, Move>, record: MatchRecord, signal: AbortSignal): Duel<State, Move> {
    this.start();
    const known = this.#followed.get(record.id);
    const dropped = known?.dropped ?? new AbortController();
    const followed = known ?? {
      match: this.#open(type as GameDefinition, record, dropped.signal),
      dropped,
      followers: 0,
    };
    this.#followed.set(record.id, followed);
    followed.followers++;
    onAbort(signal, () => {
      if (--followed.followers > 0) return;
      this.#followed.delete(record.id);
      dropped.abort();
    });
    return followed.match as Duel<State, Move>;
  }

  isAttended(id: number, seat: number): boolean {
    return this.#followed.get(id)?.match.isAttended(seat) ?? false;
  }

  /** Decides, or calls off, the matches whose deadline has passed. Any node may; the revision lets only one succeed. */
  async endOverdue(recipient?: string): Promise<void> {
    const types = this.types().map(({ id }) => id);
    if (types.length === 0) return;
    const overdue = await this.store.read(async (database) => {
      const { now } = await readClock(database);
      return selectMatches(
        database,
        (query) =>
          query
            .where("deadline", "<", now)
            .where("type", "in", types)
            .$if(recipient !== undefined, (own) => own.where("recipient", "=", recipient ?? ""))
            .orderBy("deadline"),
        100,
      );
    });
    for (const record of overdue) {
      await this.#end(record).catch(this.store.logFault);
    }
  }

  #open(game: GameDefinition, record: MatchRecord, signal: AbortSignal): Duel {
    const opponent = botOpponent(this.bots, record, () => duel.match, signal);
    const duel: Duel = new Duel(this.store, game, record, signal, opponent);
    if (opponent) duel.changes.add(() => duel.outcome && !duel.saving && opponent.conclude(duel.record), signal);
    return duel;
  }

  async #end(record: MatchRecord): Promise<void> {
    const newest = this.typeOf(record);
    // A match whose file is gone must end all the same.
    const type = newest && (await asPlayed(newest, record).catch(() => newest));
    if (type && isDuel(type) && (record.status === "playing" || record.recipient !== null)) {
      const there = record.status === "open" ? record.seats.find(isPresent) : undefined;
      await commitForfeit(
        this.store,
        type,
        record,
        there ? { ending: "left", seat: 1 - there.seat } : { ending: "abandoned", seat: 0 },
      );
      return;
    }
    await this.store.write(
      async (database, announce) => {
        const latest = await selectMatch(database, record.id);
        if (latest?.deadline !== record.deadline) return;
        if (latest.status === "open") return callOff({ database, announce }, latest);
        const seats = latest.seats.map(({ seat, player_id }) => ({
          seat,
          playerId: player_id,
          points: 0,
          place: 1,
          rated: false,
        }));
        await conclude({ database, announce }, latest, { ending: INTERRUPTED, seats, replayId: null });
      },
      [matchKey(record.id)],
    );
  }

  async #renewSeats(): Promise<void> {
    const running = Array.from(this.#followed.values(), ({ match }) => match).filter(({ outcome }) => !outcome);
    const seatings = running.flatMap((match) =>
      match.record.seats.flatMap(({ seat }) => (match.isAttended(seat) ? { id: match.record.id, seat } : [])),
    );
    await this.store.writeEach(
      seatings,
      ({ id }) => matchKey(id),
      async (database, due) => {
        // Somebody may have left while this waited.
        const attended = due.filter(({ id, seat }) => this.isAttended(id, seat));
        if (attended.length === 0) return;
        const { now } = await readClock(database);
        const deadline = sql<number>`cast(${now} as bigint) + coalesce(grace + ${sql.lit(SEAT_TIME)}, ${sql.lit(ABANDON_TIME)})`;
        await setPresence(database, attended, Date.now() + SEAT_TIME);
        await database
          .updateTable("matches")
          .set({ deadline })
          .where(
            "id",
            "in",
            attended.map(({ id }) => id),
          )
          .where("deadline", ">", 0)
          .where("deadline", "<", deadline)
          .execute();
      },
    );
  }
}
