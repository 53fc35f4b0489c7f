import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { callOff, insertMatch, occupant, type SeatRequest, type Sitter, startOrCall } from "./offers.ts";
import type { MatchOptions } from "./records.ts";
import {
  ABANDON_TIME,
  formatTerms,
  isFree,
  isPresent,
  type MatchRecord,
  matchKey,
  roomTopic,
  SEAT_TIME,
  type Seating,
  seatOf,
  selectMatch,
  selectMatches,
} from "./records.ts";

/** Somebody who wants a seat. */
export interface JoinRequest {
  readonly type: GameDefinition;
  readonly person: Sitter;
  /** Whether they may play themselves from a second terminal. */
  readonly meetsSelf: boolean;
}

async function takeFreeSeat(
  transaction: Transaction,
  { type, person }: JoinRequest,
  record: MatchRecord,
): Promise<Seating | undefined> {
  const seat = record.status === "open" ? record.seats.find(isFree)?.seat : undefined;
  if (seat === undefined) return undefined;
  await transaction.database
    .updateTable("match_seats")
    .set({ ...occupant(person), present_until: Date.now() + SEAT_TIME })
    .where("match_id", "=", record.id)
    .where("seat", "=", seat)
    .execute();
  await startOrCall(transaction, type, record.id, true);
  return { id: record.id, seat };
}

/** The quick matches on these terms that have a free seat, oldest first. */
async function quickOffers(database: Database, type: GameDefinition, terms: MatchOptions): Promise<MatchRecord[]> {
  const records = await selectMatches(
    database,
    (query) =>
      query
        .where("status", "=", "open")
        .where("type", "=", type.id)
        .where("version", "=", type.version)
        .where("source", type.source ? "=" : "is", type.source ?? null)
        .where("listed", "=", 1)
        .where("terms", "=", formatTerms(terms)),
    1000,
  );
  return records.filter(({ seats }) => seats.some(isFree)).reverse();
}

/** Held by a write that looks for a quick match on these terms, so that two who come together meet. */
function queueKey(type: GameDefinition, terms: MatchOptions): string {
  return `queue ${type.id} ${formatTerms(terms)}`;
}

/** The oldest that passes the test, with its key held. Until then it may be joined by its code, or left. */
async function pickOffer(
  database: Database,
  offers: readonly MatchRecord[],
  test: (offer: MatchRecord) => boolean,
): Promise<MatchRecord | undefined> {
  for (const offer of offers.filter(test)) {
    await lock(database, [matchKey(offer.id)]);
    const latest = await selectMatch(database, offer.id);
    if (latest?.status === "open" && latest.seats.some(isFree) && test(latest)) return latest;
  }
  return undefined;
}

function canMeet({ person, meetsSelf }: JoinRequest, { seats }: MatchRecord): boolean {
  return seats.some((seat) => isPresent(seat) && (meetsSelf || seat.player_id !== person.id));
}

/** Meets whoever has waited longest on these terms, or else begins to wait in that seat. */
export function quickMatch(store: Store, request: JoinRequest, terms: MatchOptions, seat: number): Promise<Seating> {
  const { type, person } = request;
  return store.write(
    async (database, announce) => {
      const offers = await quickOffers(database, type, terms);
      const other = await pickOffer(database, offers, (offer) => canMeet(request, offer));
      const own = await pickOffer(database, offers, (offer) => seatOf(offer, person.id) !== undefined);
      if (own && !other) return { id: own.id, seat: seatOf(own, person.id) ?? 0 };
      if (own && own.id !== other?.id) await callOff({ database, announce }, own);
      const met = other && (await takeFreeSeat({ database, announce }, request, other));
      const seats = [0, 1].map((one): SeatRequest => (one === seat ? { person, here: true } : "free"));
      return met ?? { id: await insertMatch({ database, announce }, { type, terms, seats, listed: true }), seat };
    },
    [queueKey(type, terms)],
  );
}

/** Takes the free seat of an open match, if it still has one. */
export function joinMatch(store: Store, request: JoinRequest, id: number): Promise<Seating | undefined> {
  return store.write(
    async (database, announce) => {
      const record = await selectMatch(database, id);
      return record && takeFreeSeat({ database, announce }, request, record);
    },
    [matchKey(id)],
  );
}

/**
 * Says that somebody is still waiting in a seat, or is back. In a quick match, they meet anybody who began to wait while
 * they were away, so the seat that is returned may be another.
 */
export function keepWaiting(store: Store, request: JoinRequest, seating: Seating): Promise<Seating> {
  return store.write(
    async (database, announce) => {
      const transaction = { database, announce };
      const record = await selectMatch(database, seating.id);
      if (record?.status !== "open") return seating;
      if (record.listed && record.seats.some(isFree)) {
        await lock(database, [queueKey(request.type, record.terms)]);
        const offers = await quickOffers(database, request.type, record.terms);
        const other = await pickOffer(database, offers, (offer) => offer.id !== record.id && canMeet(request, offer));
        if (other) await callOff(transaction, record);
        const met = other && (await takeFreeSeat(transaction, request, other));
        if (met) return met;
        await database
          .updateTable("matches")
          .set({ deadline: (await readClock(database)).now + ABANDON_TIME })
          .where("id", "=", record.id)
          .execute();
      }
      await setPresence(database, [seating], Date.now() + SEAT_TIME);
      await startOrCall(transaction, request.type, record.id, false);
      return seating;
    },
    [matchKey(seating.id)],
  );
}

export async function setPresence(database: Database, seatings: readonly Seating[], until: number): Promise<void> {
  for (const seat of new Set(seatings.map((seating) => seating.seat))) {
    const ids = seatings.filter((seating) => seating.seat === seat).map(({ id }) => id);
    await database
      .updateTable("match_seats")
      .set({ present_until: until })
      .where("seat", "=", seat)
      .where("match_id", "in", ids)
      .execute();
  }
}

/** Gives up a seat before the match begins. Returns false if it has begun. */
export function leaveOffer(store: Store, { id, seat }: Seating): Promise<boolean> {
  return store.write(
    async (database, announce) => {
      const record = await selectMatch(database, id);
      if (!record) return true;
      if (record.status !== "open") return false;
      const own = database.updateTable("match_seats").where("match_id", "=", id).where("seat", "=", seat);
      if (!record.seats[seat]?.reserved) await own.set({ player_id: null, code: null, present_until: null }).execute();
      else if (record.recipient !== null) await own.set({ present_until: 0 }).execute();
      else await callOff({ database, announce }, record);
      announce(roomTopic(record.code));
      return true;
    },
    [matchKey(id)],
  );
}

/** Gives a guest's seat to whoever has its secret code. */
export function reclaimSeat(
  store: Store,
  type: GameDefinition,
  person: Sitter,
  code: string,
): Promise<Seating | undefined> {
  return store.write(async (database, announce) => {
    const seat = await database
      .selectFrom("match_seats")
      .selectAll()
      .where("code", "=", code)
      .where("points", "is", null)
      .executeTakeFirst();
    const record = seat && (await selectMatch(database, seat.match_id));
    if (!seat || record?.type !== type.id) return undefined;
    await database
      .updateTable("match_seats")
      .set({ player_id: person.id })
      .where("match_id", "=", record.id)
      .where("player_id", "=", seat.player_id)
      .execute();
    announce(roomTopic(record.code));
    return { id: record.id, seat: seat.seat };
  });
}

/** Keeps the seat, but says that nobody is in it just now. */
export function stepAway(store: Store, seating: Seating): Promise<void> {
  return store.write(
    async (database, announce) => {
      await setPresence(database, [seating], 0);
      const record = await selectMatch(database, seating.id);
      if (record) announce(roomTopic(record.code));
    },
    [matchKey(seating.id)],
  );
}
