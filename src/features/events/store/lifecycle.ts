// What a host does with an event. These only write to the database; a running server then makes the matches.

import { sql } from "kysely";
import { sleep } from "../../../base/abort.ts";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { awaitServer, readClock } from "../../../db/clock.ts";
import { lock, REMOVAL_KEY } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import { Pool } from "../../../workers/pool.ts";
import { checkName, nameKey } from "../../accounts/store/names.ts";
import { botsById } from "../../bots/store/records.ts";
import { FIRST_RATING } from "../../matches/store/ratings.ts";
import { matchKey, SEAT_TIME, selectMatches } from "../../matches/store/records.ts";
import { releaseReplay } from "../../replays/store/replays.ts";
import { removeTable, renameTable, tablesWithSetting } from "../../scores/store/scores.ts";
import { onlinePlayers } from "./attendance.ts";
import { revealFinals } from "./bot-games.ts";
import { MAX_ENTRANTS } from "./entrants.ts";
import { insertFixtures, RECIPIENT, recordResult, settle } from "./fixtures.ts";
import type { Pairing, Tournament } from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { gamesOf, playsBothSides } from "./game-pairs.ts";
import type * as jobs from "./pairing-worker.ts";
import {
  contestSetting,
  type EventRow,
  type EventState,
  eventById,
  eventKey,
  eventNameKey,
  firstOpenRound,
  loadEvent,
  lockEventNamed,
  RANKING,
  touch,
} from "./records.ts";

const MAX_NAME = 40;
/** A contest is declared over this long after its time is up, so that its last games are in the first standings. */
export const LAST_SCORES_TIME = 2000;
const NEVER = new AbortController().signal;
const pairingPool = new Pool<typeof jobs>("pairing-worker.cjs", 1);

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

async function storeSeeds(database: Database, event: EventRow, { entrants }: Tournament): Promise<void> {
  if (entrants.length === 0) return;
  const cases = entrants.map(({ id }, index) => sql`when ${sql.lit(id)} then ${sql.lit(index + 1)}`);
  await database
    .updateTable("entrants")
    .set({ seed: sql`case id ${sql.join(cases, sql` `)} else seed end` })
    .where("event_id", "=", event.id)
    .execute();
}

async function withAttendance(database: Database, state: EventState, tournament: Tournament): Promise<Tournament> {
  const botIds = state.entrants.flatMap(({ botId }) => botId ?? []);
  const online = state.event.bots
    ? new Set((await botsById(database, botIds)).flatMap(({ id, online }) => (online ? id : [])))
    : await onlinePlayers(database);
  const offline = new Set(
    state.entrants.flatMap(({ id, botId, playerId }) => (online.has(botId ?? playerId) ? [] : id)),
  );
  return {
    ...tournament,
    entrants: tournament.entrants.map(({ id, active }) => ({ id, active, offline: offline.has(id) })),
  };
}

/**
 * Pairs a round without holding the lock, and stores it only if nothing has changed meanwhile. `plan` gives what to pair, or
 * nothing to leave the event alone. A round that is `due` waits for entrants who are away, while one that the host asks
 * for is paired with whoever is here. Returns the round that was paired, if one was.
 */
async function pairRound(
  store: Store,
  name: string,
  plan: (state: EventState) => Promise<Tournament | undefined>,
  cause: "due" | "host" = "host",
): Promise<number | undefined> {
  for (;;) {
    const state = await loadEvent(store, name);
    const { event } = state;
    const planned = await plan(state);
    if (!planned) return undefined;
    const tournament = await store.read((database) => withAttendance(database, state, planned));
    const scores = event.format === "scores";
    const pair = (field: Tournament): Promise<Pairing[]> =>
      pairingPool.run("pair", { format: event.format, tournament: field }, NEVER);
    const short = cause === "due" && FORMATS[event.format].lacksPlayers?.(tournament);
    const pairings = scores || short ? [] : await pair(tournament);
    // The plan takes everybody to be connected.
    const waits = !scores && pairings.length === 0 && (state.awaitsPlayers || (await pair(planned)).length > 0);
    if (waits && cause === "host")
      throw new Failure(
        `Too few entrants are connected for another round of ${quote(event.name)}. It waits for them; "event end" ends it.`,
      );
    if (waits && state.awaitsPlayers) return undefined;
    // Once enough are back, the break is held again, so that the rest have time to follow.
    if (cause === "due" && (waits || state.awaitsPlayers)) {
      await store.write(
        async (database, announce) => {
          if ((await eventById(database, event.id)).revision !== event.revision) return;
          if (waits) await touch({ database, announce }, event.id, { due_at: null });
          else await settle({ database, announce }, event.id);
        },
        [eventKey(event.id)],
      );
      return undefined;
    }
    const round = event.round + 1;
    const stored = await store.write(
      async (database, announce) => {
        const transaction = { database, announce };
        if ((await eventById(database, event.id)).revision !== event.revision) return false;
        if (event.round === 0) await storeSeeds(database, event, tournament);
        await insertFixtures(database, event, round, playsBothSides(event) ? pairings.flatMap(gamesOf) : pairings);
        await awaitServer(database);
        const due_at = scores ? (await readClock(database)).now + event.duration : null;
        // Where no legal round is left, the event ends early.
        const change =
          scores || pairings.length > 0
            ? { status: "running" as const, round, rounds: tournament.rounds }
            : { status: "over" as const, rounds: event.format === "swiss" ? event.round : event.rounds };
        await touch(transaction, event.id, { ...change, due_at });
        await settle(transaction, event.id);
        return true;
      },
      [eventKey(event.id)],
    );
    if (stored) return scores || pairings.length > 0 ? round : undefined;
  }
}

/** A Swiss gets fewer rounds than the host asked for if its entrants cannot play so many without meeting twice. */
export async function startEvent(store: Store, name: string): Promise<void> {
  await pairRound(store, name, async ({ event, entrants, tournament }) => {
    requireStatus(event, "open");
    const count = entrants.length;
    if (event.format !== "scores" && count < 2)
      throw new Failure(`${quote(event.name)} needs at least 2 entrants, and has ${count}.`);
    const most = event.format === "swiss" ? FORMATS["round-robin"].rounds(count) : Infinity;
    const rounds = Math.min(event.rounds ?? FORMATS[event.format].rounds(count, event.group_size), most);
    const rows = await store.read((database) =>
      database
        .selectFrom("entrants")
        .innerJoin("ratings", "ratings.player_id", "entrants.player_id")
        .select(["id", "rating"])
        .where("event_id", "=", event.id)
        .where("type", "=", event.rules)
        .where("bot_id", "is", null)
        .execute(),
    );
    const ratings = new Map(rows.map(({ id, rating }) => [id, rating]));
    const ratingOf = (id: number): number => ratings.get(id) ?? FIRST_RATING;
    return { ...tournament, rounds, entrants: entrants.toSorted((a, b) => ratingOf(b.id) - ratingOf(a.id)) };
  });
}

/** Returns the round that has begun, or nothing if none could be paired and the event is over. */
export function nextRound(store: Store, name: string): Promise<number | undefined> {
  return pairRound(store, name, async ({ event, results, tournament }) => {
    requireStatus(event, "running");
    if (event.format === "scores")
      throw new Failure(`${quote(event.name)} has no rounds; it ends when its time is up.`);
    const open = results.filter(({ points }) => !points).length;
    if (open > 0)
      throw new Failure(
        `Round ${event.round} still has ${countOf(open, "open match", "open matches")}; wait, or set a result with "event result".`,
      );
    return tournament;
  });
}

/** Like `nextRound` once the break is over. Of several nodes that try, one does it. */
export async function nextRoundIfDue(store: Store, name: string): Promise<void> {
  const plan = async ({ event, tournament, timeLeft, awaitsPlayers }: EventState): Promise<Tournament | undefined> =>
    awaitsPlayers || (event.status === "running" && timeLeft === 0) ? tournament : undefined;
  await pairRound(store, name, plan, "due");
}

function change<Result>(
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
