// What a host does with an event. These only write to the database; a running server then makes the matches.

import { sleep } from "../../../base/abort.ts";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { readClock } from "../../../db/clock.ts";
import { lock, REMOVAL_KEY } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import { checkName, nameKey } from "../../accounts/store/names.ts";
import { matchKey, SEAT_TIME, selectMatches } from "../../matches/store/records.ts";
import { releaseReplay } from "../../replays/store/replays.ts";
import { removeTable, renameTable, tablesWithSetting } from "../../scores/store/scores.ts";
import { revealFinals } from "./bot-games.ts";
import { MAX_ENTRANTS } from "./entrants.ts";
import { RECIPIENT, recordResult, settle } from "./fixtures.ts";
import {
  contestSetting,
  type EventRow,
  eventById,
  eventKey,
  eventNameKey,
  firstOpenRound,
  lockEventNamed,
  RANKING,
} from "./records.ts";
import { touch } from "./revision.ts";

const MAX_NAME = 40;
/** A contest is declared over this long after its time is up, so that its last games are in the first standings. */
export const LAST_SCORES_TIME = 2000;
interface NewEvent
  extends Pick<
    EventRow,
    "name" | "game" | "title" | "format" | "bots" | "rules" | "rounds" | "duration" | "grace" | "break_time"
  > {
  readonly setup: unknown;
  readonly group_size?: number;
  readonly map_name: string | null;
  readonly map_owner_id: number | null;
}

export function checkEventName(text: string): string {
  const name = checkName(text, "new event's", MAX_NAME).replace(/^\.+$/, "/");
  if (/[/\\]|\.(json|csv)$/i.test(name))
    throw new UsageFailure(
      "An event's name is part of its address, so it cannot have a slash, or end in .json or .csv.",
    );
  return name;
}

export function createEvent(store: Store, event: NewEvent): Promise<void> {
  const name = checkEventName(event.name);
  const row = {
    ...event,
    name,
    name_key: nameKey(name),
    setup: JSON.stringify(event.setup),
    seed: freshSeed(),
    ranking: RANKING,
    changed_at: Date.now(),
  };
  return store.write(
    async (database, announce) => {
      const made = await database
        .insertInto("events")
        .values({ ...row, status: "open" })
        .onConflict((key) => key.doNothing())
        .returning("id")
        .executeTakeFirst();
      if (!made) throw new Failure(`There is already an event named ${quote(name)}; choose another name.`);
      // Release 0.2.0 left a removed contest's scores behind.
      const setting = contestSetting({ name });
      for (const table of await tablesWithSetting(database, setting))
        await renameTable(database, table, `${setting} (removed)`);
      await touch({ database, announce }, made.id);
    },
    [eventNameKey(name)],
  );
}

export function requireStatus(event: EventRow, ...allowed: EventRow["status"][]): void {
  const words = { open: "has not been started", running: "is running", paused: "is paused", over: "is over" };
  if (!allowed.includes(event.status)) throw new Failure(`${quote(event.name)} ${words[event.status]}.`);
}

export function change<Result>(
  store: Store,
  name: string,
  work: (transaction: Transaction, event: EventRow) => Promise<Result>,
): Promise<Result> {
  return store.write(
    async (database, announce) => work({ database, announce }, await lockEventNamed(database, name)),
    [eventNameKey(name)],
  );
}

function openFixtures(database: Database, event: EventRow) {
  return database
    .selectFrom("fixtures")
    .where("event_id", "=", event.id)
    .where("round", ">=", firstOpenRound(event))
    .where("points", "is", null);
}

async function lockOpenMatches(database: Database, event: EventRow): Promise<void> {
  const rows = await openFixtures(database, event).select("match_id").execute();
  await lock(
    database,
    rows.flatMap(({ match_id }) => (match_id === null ? [] : matchKey(match_id))),
  );
}

/** With `null`, its matches wait for their players for ever. */
async function setDeadlines(database: Database, event: EventRow, deadline: number | null): Promise<void> {
  await lockOpenMatches(database, event);
  const ids = openFixtures(database, event).select("match_id");
  await database
    .updateTable("matches")
    .set({ deadline })
    .where("id", "in", ids)
    .where("status", "!=", "over")
    .execute();
}

/** Gives the event's unfinished games their whole grace again. */
async function restartGrace(database: Database, event: EventRow, now: number): Promise<void> {
  const ids = openFixtures(database, event).select("id");
  await database
    .updateTable("fixtures")
    .set({ start_at: now })
    .where("id", "in", ids)
    .where("start_at", "<", now)
    .execute();
  await setDeadlines(database, event, now + event.grace + SEAT_TIME);
}

/** Games that are under way go on. Nothing else starts, and nobody forfeits by not coming. */
async function pause(transaction: Transaction, event: EventRow): Promise<void> {
  await setDeadlines(transaction.database, event, null);
  await touch(transaction, event.id, { status: "paused", paused_at: (await readClock(transaction.database)).now });
}

export function pauseEvent(store: Store, name: string): Promise<void> {
  return change(store, name, (transaction, event) => {
    requireStatus(event, "running");
    return pause(transaction, event);
  });
}

/** For a pause that follows from something else, which must not fail because the event has just been paused or has ended. */
export function pauseIfRunning(store: Store, id: number): Promise<boolean> {
  return store.write(
    async (database, announce) => {
      const event = await eventById(database, id);
      if (event.status !== "running") return false;
      await pause({ database, announce }, event);
      return true;
    },
    [eventKey(id)],
  );
}

export function resumeEvent(store: Store, name: string): Promise<void> {
  return change(store, name, async (transaction, event) => {
    requireStatus(event, "paused");
    const { now } = await readClock(transaction.database);
    const due_at = event.due_at && event.due_at + now - (event.paused_at ?? now);
    await restartGrace(transaction.database, event, now);
    await touch(transaction, event.id, { status: "running", paused_at: null, due_at });
  });
}

/** Changes how many rounds a Swiss has. It ends at once if its last round is then already finished. */
export function setRounds(store: Store, name: string, rounds: number): Promise<void> {
  return change(store, name, async (transaction, event) => {
    requireStatus(event, "open", "running", "paused");
    if (event.format !== "swiss")
      throw new Failure(`Only a Swiss can be given rounds, and ${quote(event.name)} is ${event.format}.`);
    if (rounds < event.round) throw new Failure(`${quote(event.name)} is already in round ${event.round}.`);
    await touch(transaction, event.id, { rounds });
    await settle(transaction, event.id);
  });
}

/** A match that is over counts, even if no server has taken its result yet. */
async function takeWaitingResults(transaction: Transaction, event: EventRow): Promise<void> {
  await lockOpenMatches(transaction.database, event);
  const ids = openFixtures(transaction.database, event).select("match_id");
  const waiting = await selectMatches(
    transaction.database,
    (query) => query.where("undelivered", "=", RECIPIENT).where("id", "in", ids),
    MAX_ENTRANTS,
  );
  for (const match of waiting) await recordResult(transaction, match);
}

/** The open games are struck out: their matches are stopped, and their fixtures never get a result. */
export async function finishEvent(transaction: Transaction, event: EventRow): Promise<void> {
  await takeWaitingResults(transaction, event);
  if (event.bots) await revealFinals(transaction, event.id);
  await setDeadlines(transaction.database, event, 0);
  await touch(transaction, event.id, { status: "over", due_at: null, paused_at: null });
}

/** Of several nodes that try, one does it. */
export function endContestIfDue(store: Store, id: number): Promise<void> {
  return store.write(
    async (database, announce) => {
      const event = await eventById(database, id);
      const overdue = (await readClock(database)).now - (event.due_at ?? Infinity);
      if (event.status === "running" && overdue >= LAST_SCORES_TIME) await finishEvent({ database, announce }, event);
    },
    [eventKey(id)],
  );
}

/** In a contest for scores the time is up at once, and the games that are running count as they stand. */
export async function endEvent(store: Store, name: string, signal: AbortSignal): Promise<void> {
  const waits = await change(store, name, async (transaction, event) => {
    requireStatus(event, "open", "running", "paused");
    const { now, running } = await readClock(transaction.database);
    const waits = event.format === "scores" && event.status !== "open" && running;
    await (waits
      ? touch(transaction, event.id, { status: "running", due_at: Math.min(now, event.due_at ?? now), paused_at: null })
      : finishEvent(transaction, event));
    return waits;
  });
  if (!waits) return;
  await sleep(LAST_SCORES_TIME, signal);
  await change(store, name, async (transaction, event) => event.status === "over" || finishEvent(transaction, event));
}

/** For one that was made by mistake. Its name is free again, and a contest's scores go with it. */
export function removeEvent(store: Store, name: string): Promise<void> {
  return change(store, name, async (transaction, event) => {
    const { database } = transaction;
    requireStatus(event, "open", "over");
    await touch(transaction, event.id);
    const games = await database
      .deleteFrom("fixtures")
      .where("event_id", "=", event.id)
      .returning("replay_id")
      .execute();
    await database.deleteFrom("events").where("id", "=", event.id).execute();
    if (event.format !== "scores") return;
    await lock(database, [REMOVAL_KEY]);
    for (const table of await tablesWithSetting(database, contestSetting(event))) await removeTable(database, table);
    for (const { replay_id } of games) if (replay_id !== null) await releaseReplay(database, replay_id);
  });
}
