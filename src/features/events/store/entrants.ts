import { type RawBuilder, sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { formatNumber } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { MAX_SEED, nextRandom, seedRandom } from "../../../game/random.ts";
import type { Player } from "../../accounts/store/players.ts";
import { settle } from "./fixtures.ts";
import { FORMATS } from "./formats/formats.ts";
import { type EventRow, eventById, eventKey, eventNameKey, lockEventNamed, selectEvents } from "./records.ts";
import { touch } from "./revision.ts";

export const MAX_ENTRANTS = 1000;

/** A player, or one of their bots. */
export interface Candidate extends Pick<Player, "id" | "shownName"> {
  readonly botId?: number;
}

function entryOf(database: Database, event: EventRow, playerId: number, botId?: number) {
  return database
    .selectFrom("entrants")
    .selectAll()
    .where("event_id", "=", event.id)
    .where("player_id", "=", playerId)
    .where("bot_id", botId === undefined ? "is" : "=", botId ?? null)
    .executeTakeFirst();
}

/** Why nobody can enter now, if that is so. */
export function closedBecause({ name, status, format, round, rounds }: EventRow): string | undefined {
  if (status === "over") return `${quote(name)} is over.`;
  if (status !== "open" && !FORMATS[format].admitsLatecomers)
    return `${quote(name)} has begun, and its format, ${format}, takes no latecomers.`;
  if (format === "swiss" && round === rounds)
    return `It is too late to join ${quote(name)}, which is in its last round; you can watch.`;
  return undefined;
}

/**
 * Enters all the candidates or none. An active entrant is not duplicated, and an entrant who left returns with their
 * points.
 */
export function addEntrants(store: Store, name: string, people: readonly Candidate[]): Promise<void> {
  return store.write(
    async (database, announce) => {
      const event = await lockEventNamed(database, name);
      for (const { id, botId } of people) {
        if (Boolean(event.bots) !== (botId !== undefined))
          throw new Failure(`${quote(event.name)} is for ${event.bots ? "bots" : "people"}.`);
        const entry = await entryOf(database, event, id, botId);
        if (entry?.active) continue;
        const refusal = closedBecause(event);
        if (refusal) throw new Failure(refusal);
        if (entry) await database.updateTable("entrants").set({ active: 1 }).where("id", "=", entry.id).execute();
        else
          await database.insertInto("entrants").values({ event_id: event.id, player_id: id, bot_id: botId }).execute();
      }
      const last = await database
        .selectFrom("entrants")
        .select("id")
        .where("event_id", "=", event.id)
        .limit(1)
        .offset(MAX_ENTRANTS)
        .executeTakeFirst();
      if (last) throw new Failure(`An event can have at most ${formatNumber(MAX_ENTRANTS)} entrants.`);
      await touch({ database, announce }, event.id);
    },
    [eventNameKey(name)],
  );
}

async function withdraw(transaction: Transaction, event: EventRow, entryId: number): Promise<void> {
  const { database } = transaction;
  if (event.status === "open") await database.deleteFrom("entrants").where("id", "=", entryId).execute();
  else await database.updateTable("entrants").set({ active: 0 }).where("id", "=", entryId).execute();
  await settle(transaction, event.id);
}

/** Withdraws an entrant. Their results stay, and their open games are forfeited. */
export function dropEntrant(store: Store, name: string, person: Candidate): Promise<void> {
  return store.write(
    async (database, announce) => {
      const event = await lockEventNamed(database, name);
      const entry = await entryOf(database, event, person.id, person.botId);
      if (!entry?.active) throw new Failure(`${quote(person.shownName)} is not in ${quote(event.name)}.`);
      if (event.status === "over") throw new Failure(`${quote(event.name)} is over.`);
      await withdraw({ database, announce }, event, entry.id);
    },
    [eventNameKey(name)],
  );
}

/** Takes a player and their bots, or only that bot, out of every event that is not over. */
export async function withdrawEverywhere(transaction: Transaction, playerId: number, botId?: number): Promise<void> {
  const { database } = transaction;
  const entries = await database
    .selectFrom("entrants")
    .innerJoin("events", "events.id", "event_id")
    .select(["entrants.id", "event_id", "bot_id"])
    .where("player_id", "=", playerId)
    .where("active", "=", 1)
    .where("status", "!=", "over")
    .execute();
  if (
    await lock(
      database,
      entries.map(({ event_id }) => eventKey(event_id)),
    )
  )
    return withdrawEverywhere(transaction, playerId, botId);
  for (const entry of entries) {
    // The withdrawal of another of their bots may have ended it.
    const event = await eventById(database, entry.event_id);
    if (event.status !== "over" && (botId === undefined || botId === entry.bot_id))
      await withdraw(transaction, event, entry.id);
  }
}

/** Swaps the two players' entries in each event that `to` has left and `from` is still in. */
async function swapLeftEntries(
  transaction: Transaction,
  from: number,
  to: number,
  inScope: RawBuilder<boolean>,
): Promise<void> {
  const { database } = transaction;
  const entries = (playerId: number, active: number) =>
    database.selectFrom("entrants").where("player_id", "=", playerId).where("active", "=", active).where(inScope);
  const left = await entries(to, 0).selectAll().where("event_id", "in", entries(from, 1).select("event_id")).execute();
  for (const entry of left) {
    // A player may never have two entries in an event, so this row is deleted during the swap.
    await database.deleteFrom("entrants").where("id", "=", entry.id).execute();
    await database
      .updateTable("entrants")
      .set({ player_id: to })
      .where("event_id", "=", entry.event_id)
      .where("player_id", "=", from)
      .execute();
    await database
      .insertInto("entrants")
      .values({ ...entry, player_id: from })
      .execute();
    await touch(transaction, entry.event_id);
  }
}

/**
 * Moves `from`'s entries to `to`. Where both are active in an event, `from`'s entry is withdrawn, since a player has
 * only one.
 */
export async function mergeEntries(
  transaction: Transaction,
  from: number,
  to: number,
  events: "all" | "unfinished" = "all",
): Promise<void> {
  const { database } = transaction;
  const inScope =
    events === "all" ? sql<boolean>`true` : sql<boolean>`event_id in (select id from events where status <> 'over')`;
  await database
    .updateTable("entrants")
    .set({ player_id: to })
    .where("player_id", "=", from)
    .where("bot_id", "is not", null)
    .where(inScope)
    .execute();
  await swapLeftEntries(transaction, from, to, inScope);
  const taken = database.selectFrom("entrants").select("event_id").where("player_id", "=", to);
  const moved = await database
    .updateTable("entrants")
    .set({ player_id: to })
    .where("player_id", "=", from)
    .where("event_id", "not in", taken)
    .where(inScope)
    .returning("event_id")
    .execute();
  for (const { event_id } of moved) await touch(transaction, event_id);
  await withdrawEverywhere(transaction, from);
}

interface Attempt {
  readonly seed: number;
  /**
   * Records the score, inside the transaction that stores it. The game stops when the time is up, so a late write still
   * counts.
   */
  record(transaction: Transaction, score: number, replayId: number): Promise<void>;
}

/** Begins the player's next attempt in a contest for scores. An abandoned attempt still uses up its seed. */
export function beginAttempt(store: Store, id: number, playerId: number): Promise<Attempt> {
  return store.write(
    async (database) => {
      const event = await eventById(database, id);
      const entry = await entryOf(database, event, playerId);
      if (!entry?.active) throw new Failure(`You are not in ${quote(event.name)}.`);
      if (event.status !== "running" || event.due_at === null || event.due_at <= (await readClock(database)).now)
        throw new Failure(
          `${quote(event.name)} is ${event.status === "running" ? "over" : event.status === "open" ? "yet to begin" : event.status}.`,
        );
      await database
        .updateTable("entrants")
        .set({ attempts: entry.attempts + 1 })
        .where("id", "=", entry.id)
        .execute();
      return {
        seed: nextRandom(seedRandom((event.seed + entry.attempts) % MAX_SEED)),
        async record(transaction, score, replayId) {
          await lock(transaction.database, [eventKey(id)]);
          const stillThere = await selectEvents(transaction.database).where("id", "=", id).executeTakeFirst();
          if (!stillThere) throw new Failure(`${quote(event.name)} has been removed.`);
          await transaction.database
            .insertInto("fixtures")
            .values({
              event_id: id,
              round: 1,
              slot: entry.attempts,
              entrants: `[${entry.id}]`,
              points: `[${score}]`,
              replay_id: replayId,
            })
            .execute();
          await touch(transaction, id);
        },
      };
    },
    [eventKey(id)],
  );
}
