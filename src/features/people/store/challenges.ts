// A challenge is a row, so every tab and node sees the same one, and the limits on it outlast any session.

import type { Selectable, SelectQueryBuilder } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { insertMatch, unusedCode } from "../../matches/store/offers.ts";
import type { MatchOptions } from "../../matches/store/records.ts";
import { formatTerms, isBetweenPeople, SEAT_TIME, selectMatchesOf } from "../../matches/store/records.ts";
import { livePresence } from "../../presence/store/online-summary.ts";
import { listensTo, mayBe, type Person, type Sender, senderOf } from "./mutes.ts";

const MINUTE = 60_000;
export const CHALLENGE_TIME = MINUTE;
/** For how long a challenge that was not accepted counts against its sender. */
export const MEMORY_TIME = 60 * MINUTE;
/** The wait before challenging the same person again, after one, two, and three that they did not accept. */
const WAITS = [2 * MINUTE, 10 * MINUTE, MEMORY_TIME];
/** How many challenges may go unaccepted within `RUSH_TIME`. A whole class may share an address. */
const MOST = { toPlayer: 5, fromPlayer: 10, fromAddress: 60 };
const RUSH_TIME = 10 * MINUTE;

type Row = Selectable<Schema["challenges"]>;
type Query = SelectQueryBuilder<Schema, "challenges", Row>;

export interface Challenge {
  readonly id: number;
  readonly challenger: Person;
  readonly challengedId: number;
  /** The ID of the rules. */
  readonly type: string;
  readonly terms: MatchOptions;
  readonly openUntil: number;
}

/** How a challenge stands for its sender. With a code, the match has begun. */
type Answer = Pick<Row, "status" | "code">;

/** Announced when a challenge to this player is made or ends. */
export function challengeTopic(playerId: number): string {
  return `challenges ${playerId}`;
}

function challengeKey(id: number): string {
  return `challenge ${id}`;
}

function isOpen({ status, open_until }: Row): boolean {
  return status === "open" && open_until > Date.now();
}

/** Newest first. */
function unaccepted(database: Database, time: number, narrow: (query: Query) => Query): Promise<Row[]> {
  return narrow(database.selectFrom("challenges").selectAll())
    .where("status", "!=", "accepted")
    .where("made_at", ">", Date.now() - time)
    .orderBy("id", "desc")
    .execute();
}

function rowOf(database: Database, id: number): Promise<Row | undefined> {
  return database.selectFrom("challenges").selectAll().where("id", "=", id).executeTakeFirst();
}

/** What the player would spoil by starting a match now. */
async function engagementOf(database: Database, playerId: number): Promise<"event" | "match" | undefined> {
  const playing = (await selectMatchesOf(database, playerId, false, 100)).filter(({ status }) => status === "playing");
  const contest = await database
    .selectFrom("entrants")
    .innerJoin("events", "events.id", "event_id")
    .select("event_id")
    .where("player_id", "=", playerId)
    .where("active", "=", 1)
    .where("status", "=", "running")
    .where("format", "=", "scores")
    .executeTakeFirst();
  if (contest || playing.some(({ recipient }) => recipient !== null)) return "event";
  return playing.some(isBetweenPeople) ? "match" : undefined;
}

async function requireFree(database: Database, playerId: number): Promise<void> {
  const engagement = await engagementOf(database, playerId);
  if (engagement) throw new Failure(`Finish your ${engagement} first.`);
}

async function requireWithinLimits(database: Database, sender: Sender, other: Person): Promise<void> {
  const sent = await unaccepted(database, RUSH_TIME, (query) => query.where("challenger_id", "=", sender.id));
  if (sent.some(isOpen)) throw new Failure("You have a challenge out already.");
  const fromAddress = await unaccepted(database, RUSH_TIME, (query) =>
    query.where("address", "=", sender.address ?? ""),
  );
  if (sent.length >= MOST.fromPlayer || fromAddress.length >= MOST.fromAddress)
    throw new Failure("Too many challenges from you or your address were not accepted; wait ten minutes.");
  const toOther = (query: Query): Query => query.where("challenged_id", "=", other.id);
  const received = await unaccepted(database, RUSH_TIME, toOther);
  if (received.some(isOpen)) throw new Failure(`${other.name} has another challenge to answer.`);
  const earlier = await unaccepted(database, MEMORY_TIME, (query) =>
    toOther(query).where(mayBe(sender, "challenger_id")),
  );
  const wait = (earlier[0]?.made_at ?? 0) + (WAITS[Math.min(earlier.length, WAITS.length) - 1] ?? 0) - Date.now();
  if (wait > 0)
    throw new Failure(`You can challenge ${other.name} again in ${countOf(Math.ceil(wait / MINUTE), "minute")}.`);
  if (received.length >= MOST.toPlayer) throw new Failure(`${other.name} has had enough challenges for now.`);
}

/** Returns its ID. It lapses unless `holdChallenge` is called well within every `SEAT_TIME`. */
export function sendChallenge(
  store: Store,
  from: number,
  to: Person,
  type: GameDefinition,
  terms: MatchOptions,
): Promise<number> {
  return store.write(
    async (database, announce) => {
      if (from === to.id) throw new Failure("You cannot challenge yourself.");
      const sender = await senderOf(database, from);
      await lock(database, [`challenges from ${sender.address}`]);
      const online = livePresence(database).select("player_id").where("player_id", "=", to.id).where("visible", "=", 1);
      if (!(await online.executeTakeFirst())) throw new Failure(`${to.name} is not online.`);
      // The sender is not told whether the mute is for them alone.
      if (!(await listensTo(database, to.id, sender, "challenges")))
        throw new Failure(`${to.name} is not taking challenges.`);
      if ((await engagementOf(database, to.id)) === "event") throw new Failure(`${to.name} is playing in an event.`);
      await requireFree(database, from);
      if ((await selectOpenChallenge(database, from))?.challenger.id === to.id)
        throw new Failure(`${to.name} has just challenged you; answer that.`);
      await requireWithinLimits(database, sender, to);
      const now = Date.now();
      const { id } = await database
        .insertInto("challenges")
        .values({
          challenger_id: from,
          address: sender.address,
          challenged_id: to.id,
          type: type.id,
          terms: formatTerms(terms),
          status: "open",
          made_at: now,
          open_until: now + SEAT_TIME,
        })
        .returning("id")
        .executeTakeFirstOrThrow();
      announce(challengeTopic(to.id));
      return id;
    },
    [challengeTopic(from), challengeTopic(to.id)],
  );
}

/** The challenge that waits for this player's answer. There is never more than one. */
export async function selectOpenChallenge(database: Database, playerId: number): Promise<Challenge | undefined> {
  const rows = await unaccepted(database, CHALLENGE_TIME, (query) => query.where("challenged_id", "=", playerId));
  const row = rows.find(isOpen);
  if (!row?.challenger_id) return undefined;
  const { id, name } = await senderOf(database, row.challenger_id);
  return {
    id: row.id,
    challenger: { id, name },
    challengedId: playerId,
    type: row.type,
    terms: JSON.parse(row.terms),
    openUntil: row.open_until,
  };
}

export async function answerTo(store: Store, id: number): Promise<Answer> {
  return (await store.read((database) => rowOf(database, id))) ?? { status: "withdrawn", code: null };
}

/** Says that the challenger is still waiting. */
export function holdChallenge(store: Store, id: number): Promise<void> {
  return store.write(
    async (database) => {
      const row = await rowOf(database, id);
      if (!row || !isOpen(row)) return;
      const open_until = Math.min(Date.now() + SEAT_TIME, row.made_at + CHALLENGE_TIME);
      await database.updateTable("challenges").set({ open_until }).where("id", "=", id).execute();
    },
    [challengeKey(id)],
  );
}

/** Ends it unless it has ended, and returns how it then stands. */
export function endChallenge(store: Store, id: number, status: "declined" | "withdrawn"): Promise<Answer> {
  return store.write(
    async (database, announce) => {
      const row = await rowOf(database, id);
      if (row?.status !== "open") return row ?? { status, code: null };
      await database.updateTable("challenges").set({ status }).where("id", "=", id).execute();
      announce(challengeTopic(row.challenged_id));
      return { status, code: null };
    },
    [challengeKey(id)],
  );
}

/** Starts the match, with the challenger in that seat, and returns its code. */
export function acceptChallenge(
  store: Store,
  challenge: Challenge,
  type: GameDefinition,
  seat: number,
): Promise<string> {
  const { id, challenger, terms } = challenge;
  return store.write(
    async (database, announce) => {
      const row = await rowOf(database, id);
      // It may have been accepted in another tab.
      if (row?.code) return row.code;
      if (!row?.challenger_id || !isOpen(row) || (await engagementOf(database, row.challenger_id)))
        throw new Failure(`${challenger.name} is no longer waiting.`);
      await requireFree(database, row.challenged_id);
      const people = [await senderOf(database, row.challenger_id), await senderOf(database, row.challenged_id)];
      const seats = (seat === 0 ? people : people.toReversed()).map((person) => ({ person, here: true }));
      const code = await unusedCode(database);
      await insertMatch({ database, announce }, { type, terms, seats, code, listed: true });
      await database.updateTable("challenges").set({ status: "accepted", code }).where("id", "=", id).execute();
      announce(challengeTopic(row.challenged_id));
      return code;
    },
    [challengeKey(id), playerKey(challenger.id), playerKey(challenge.challengedId)],
  );
}
