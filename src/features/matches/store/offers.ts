// How matches come about. A match is open until every seat is taken and all its people are there at the same time.

import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { readClock } from "../../../db/clock.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Player } from "../../accounts/store/players.ts";
import { post } from "../../inbox/store/inbox.ts";
import type { MatchOptions } from "./records.ts";
import {
  ABANDON_TIME,
  CODE_LENGTHS,
  codeKey,
  isBetweenPeople,
  isFree,
  isPresent,
  type MatchRecord,
  matchKey,
  matchRow,
  roomTopic,
  SEAT_TIME,
  type Seating,
  seatOf,
  selectMatch,
  selectMatches,
  selectMatchesOf,
} from "./records.ts";

/** How long a private match or room waits, and a guest's match against the computer. */
export const WAITING_TIME = 24 * 60 * 60_000;
const MAX_UNFINISHED = 50;

/** A built-in bot by its name, or an entered one by its ID. */
export interface BotSeatRequest {
  readonly bot: string;
  readonly bot_id?: number | null;
}

export type Sitter = Pick<Player, "id" | "guest">;

/** A person, who may be there already; a bot; or a free seat for whoever comes. */
export type SeatRequest = { readonly person: Sitter; readonly here?: boolean } | BotSeatRequest | "free";

interface MatchRequest {
  readonly type: GameDefinition;
  readonly terms: MatchOptions;
  readonly seats: readonly SeatRequest[];
  /** Whether anybody may watch it, and quick match may fill its free seat. */
  readonly listed: boolean;
  /** After this many milliseconds it is called off, if it has not begun. With a recipient, the absent lose it instead. */
  readonly timeout?: number;
  /** Who is handed its result; see `receiveResults`. */
  readonly recipient?: string;
  /** For how many milliseconds a player may be away, if not the usual time. */
  readonly grace?: number;
  /** All its seats are at one keyboard. */
  readonly hotSeat?: boolean;
  /** By default, a new one. */
  readonly code?: string;
}

export async function unusedCode(database: Database): Promise<string> {
  for (;;) {
    const code = makeCode(CODE_LENGTHS.stored);
    await lock(database, [codeKey(code)]);
    if (!(await database.selectFrom("matches").select("id").where("code", "=", code).limit(1).executeTakeFirst()))
      return code;
  }
}

/** A guest is a new player on each visit, so their seat has a secret code with which they can take it again. */
export function occupant({ id, guest }: Sitter): { player_id: number; code: string | null } {
  return { player_id: id, code: guest ? makeCode(CODE_LENGTHS.seat) : null };
}

/** Starts the match if all are there. If it only lacks somebody who has a seat, `calls` has them asked to come. */
export async function startOrCall(
  { database, announce }: Transaction,
  type: GameDefinition,
  id: number,
  calls: boolean,
): Promise<void> {
  const record = await selectMatch(database, id);
  if (record?.status !== "open") return;
  const { seats, code } = record;
  const ready = seats.every(isPresent);
  if (ready || calls) announce(roomTopic(code));
  if (ready) {
    const people = isBetweenPeople(record);
    const guests = seats.some(({ guest }) => guest);
    const rated = people && !guests && new Set(seats.map(({ player_id }) => player_id)).size === seats.length;
    const patience = people || record.recipient !== null ? ABANDON_TIME : guests ? WAITING_TIME : undefined;
    const span = record.grace === null ? patience : record.grace + SEAT_TIME;
    const deadline = span === undefined ? null : (await readClock(database)).now + span;
    await database
      .updateTable("matches")
      .set({ status: "playing", rated: Number(rated), deadline })
      .where("id", "=", id)
      .execute();
  } else if (calls && !seats.some(isFree)) {
    for (const absent of seats.filter((seat) => !isPresent(seat))) {
      const others = seats.filter((seat) => seat !== absent).map(({ name }) => name);
      const text = `${type.title}: ${others.join(", ")} is waiting for you.`;
      await post(database, announce, {
        to: absent.player_id ?? 0,
        kind: "offer",
        text,
        route: { game: type.game, room: code },
      });
    }
  }
}

export async function insertMatch(transaction: Transaction, request: MatchRequest): Promise<number> {
  const { database } = transaction;
  const { type, terms, seats, listed, timeout, recipient, grace, hotSeat } = request;
  const now = Date.now();
  const { id } = await database
    .insertInto("matches")
    .values({
      ...matchRow(type, terms, freshSeed(type)),
      code: request.code ?? (await unusedCode(database)),
      status: "open",
      listed: Number(listed),
      hot_seat: Number(hotSeat ?? false),
      deadline: (await readClock(database)).now + (timeout ?? (listed ? ABANDON_TIME : WAITING_TIME)),
      recipient,
      grace,
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  for (const [seat, wanted] of seats.entries()) {
    const taken =
      wanted === "free" || "bot" in wanted
        ? wanted
        : { ...occupant(wanted.person), present_until: wanted.here ? now + SEAT_TIME : null };
    const botId = typeof wanted === "object" && "bot" in wanted && wanted.bot_id;
    const bot_revision = botId
      ? database.selectFrom("bots").select("revision").where("id", "=", botId).where("revision", ">", 0)
      : null;
    await database
      .insertInto("match_seats")
      .values({ match_id: id, seat, bot_revision, ...(taken !== "free" && { ...taken, reserved: 1 }) })
      .execute();
  }
  await startOrCall(transaction, type, id, true);
  return id;
}

/** Asks for a match, and returns its ID. Those who are not there yet are called, wherever they are. */
export function createMatch(store: Store, request: MatchRequest): Promise<number> {
  const askers = request.seats.flatMap((seat) =>
    seat !== "free" && "person" in seat && seat.here ? seat.person.id : [],
  );
  return store.write(async (database, announce) => {
    for (const id of askers) {
      if ((await selectMatchesOf(database, id, false, MAX_UNFINISHED)).length === MAX_UNFINISHED)
        throw new Failure(`You have ${MAX_UNFINISHED} unfinished matches; finish or resign one first.`);
    }
    return insertMatch({ database, announce }, request);
  }, askers.map(playerKey));
}

/** Whether an open match has somebody in it who waits. One that an event has made waits by itself. */
export function isOffered({ status, recipient, seats }: MatchRecord): boolean {
  return status === "open" && (recipient !== null || seats.some(isPresent));
}

/** Calls `withdrawn` once nobody waits under this code. */
export function watchOffer(store: Store, code: string, withdrawn: () => void, signal: AbortSignal): void {
  const check = async (): Promise<void> => {
    const [latest] = await store.read((database) => selectMatches(database, (query) => query.where("code", "=", code)));
    if (!latest || !isOffered(latest)) withdrawn();
  };
  store.bus.subscribe(roomTopic(code), () => check().catch(store.logFault), signal);
  check().catch(store.logFault);
}

export async function callOff({ database, announce }: Transaction, { id, code }: MatchRecord): Promise<void> {
  await database.deleteFrom("matches").where("id", "=", id).execute();
  announce(roomTopic(code));
}

/** Offers the same people another match under the same code, with the seats swapped, or joins the one that is offered. */
export function rematch(store: Store, type: GameDefinition, last: MatchRecord, lastSeat: number): Promise<Seating> {
  const seat = 1 - lastSeat;
  return store.write(
    async (database, announce) => {
      const [latest] = await selectMatches(database, (query) => query.where("code", "=", last.code));
      if (latest && latest.status !== "over")
        return { id: latest.id, seat: seatOf(latest, last.seats[lastSeat]?.player_id ?? 0) ?? seat };
      const seats = last.seats
        .toReversed()
        .map(
          ({ player_id, guest, bot, bot_id }, index): SeatRequest =>
            bot === null
              ? { person: { id: player_id ?? 0, guest }, here: index === seat || last.hot_seat === 1 }
              : { bot, bot_id },
        );
      const { terms, code } = last;
      const request = {
        type,
        terms,
        seats,
        code,
        listed: last.listed === 1,
        hotSeat: last.hot_seat === 1,
        timeout: ABANDON_TIME,
      };
      return { id: await insertMatch({ database, announce }, request), seat };
    },
    [codeKey(last.code)],
  );
}

/** Has a match ended without a result, as soon as a server sees that. */
export async function expire(database: Database, id: number): Promise<void> {
  await lock(database, [matchKey(id)]);
  await database
    .updateTable("matches")
    .set({ deadline: 0 })
    .where("id", "=", id)
    .where("status", "!=", "over")
    .execute();
}
