import { type Selectable, sql } from "kysely";
import { Missing } from "../../../base/failure.ts";
import { printable, quote } from "../../../base/text.ts";
import { lock } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition, Origin } from "../../../runtime/definition.ts";
import { asPlayed } from "../../../runtime/definition.ts";
import { nameKey, shownName } from "../../accounts/store/names.ts";
import { UNSHOWN_GAMES } from "../../gallery/store/games.ts";
import { HIDDEN } from "../../moderation/store/policy.ts";
import type { Competitor, Fixture } from "./formats/format.ts";

export const EVENTS_TOPIC = "events";
/** The version of the ranking rules. An event that is over keeps the version that it ended with. */
export const RANKING = 2;

/** An event without its setup, which can hold a whole map. */
export type EventRow = Omit<Selectable<Schema["events"]>, "setup">;

const COLUMNS = [
  "id",
  "name",
  "name_key",
  "game",
  "format",
  "status",
  "bots",
  "rules",
  "map_name",
  "map_owner_id",
  "rounds",
  "round",
  "duration",
  "grace",
  "break_time",
  "seed",
  "group_size",
  "due_at",
  "paused_at",
  "revision",
  "corrections",
  "ranking",
  "changed_at",
] as const;

export interface EntrantRecord extends Competitor {
  /** For a bot, its owner. */
  readonly playerId: number;
  readonly botId: number | null;
  readonly name: string;
  /** As the class list has it, if they are on one. */
  readonly fullName: string | null;
}

export interface FixtureRecord extends Fixture {
  readonly id: number;
  readonly startAt: number | null;
  readonly matchId: number | null;
  readonly replayId: number | null;
}

/** The setting of the score table that has a contest's games. */
export function contestSetting({ name }: Pick<EventRow, "name">): string {
  return `event ${name}`;
}

/** An event keeps its results when its game leaves the gallery, but names the game so. */
export const UNSHOWN = "(not public)";

function unlessUnshown<Column extends "game" | "title">(column: Column) {
  const name = sql<string>`case when events.rules in ${UNSHOWN_GAMES} then ${sql.lit(UNSHOWN)} else ${sql.ref(`events.${column}`)} end`;
  return name.as(column);
}

export function selectEvents(database: Database) {
  return database.selectFrom("events").select([...COLUMNS, unlessUnshown("title")]);
}

export async function eventNamed(database: Database, name: string): Promise<EventRow> {
  const event = await selectEvents(database)
    .where("name_key", "=", nameKey(printable(name)))
    .executeTakeFirst();
  if (!event) throw new Missing(`There is no event named ${quote(name)}.`, `"arcade event list" shows the names`);
  return event;
}

export function eventById(database: Database, id: number): Promise<EventRow> {
  return selectEvents(database).where("id", "=", id).executeTakeFirstOrThrow();
}

/** Held by a write that changes the event, its entrants or its fixtures. */
export function eventKey(id: number): string {
  return `event ${id}`;
}

/** For a write that makes an event, or finds one by its name. Those of one event then keep their order. */
export function eventNameKey(name: string): string {
  return `event name ${nameKey(printable(name))}`;
}

/** Like `eventNamed`, and the write holds its key afterwards. */
export async function lockEventNamed(database: Database, name: string): Promise<EventRow> {
  for (;;) {
    const event = await eventNamed(database, name);
    if (!(await lock(database, [eventKey(event.id)]))) return event;
  }
}

/** An event is played by the file that its game had when it was made. */
export async function eventDefinition<Game extends GameDefinition>(
  store: Store,
  { id }: EventRow,
  newest: Game,
): Promise<Game> {
  if (!newest.revise) return newest;
  return asPlayed(newest, (await store.read((database) => setupOf(database, id))) as Origin);
}

export async function setupOf(database: Database, id: number): Promise<unknown> {
  return JSON.parse(
    (await database.selectFrom("events").select("setup").where("id", "=", id).executeTakeFirstOrThrow()).setup,
  );
}

/** Whether a moderator has hidden the map that it has a copy of, or the player who made that. */
export async function hasHiddenMap(database: Database, { game, map_name, map_owner_id }: EventRow): Promise<boolean> {
  if (map_name === null) return false;
  const map = await database
    .selectFrom("maps")
    .select("held")
    .where("game", "=", game)
    .where("name", "=", map_name)
    .where("owner_id", map_owner_id === null ? "is" : "=", map_owner_id)
    .executeTakeFirst();
  const owner = await database
    .selectFrom("players")
    .select("hidden_name")
    .where("id", "=", map_owner_id ?? 0)
    .executeTakeFirst();
  return ((map?.held ?? 0) & HIDDEN) !== 0 || typeof owner?.hidden_name === "string";
}

/** The events that the query finds, as they are once the write holds their keys. */
export async function lockEvents(database: Database, query: { execute(): Promise<EventRow[]> }): Promise<EventRow[]> {
  const events = await query.execute();
  const locked = await lock(
    database,
    events.map(({ id }) => eventKey(id)),
  );
  return locked ? lockEvents(database, query) : events;
}

/** The fixtures from that round on, and after that ID. */
export async function selectFixtures(
  database: Database,
  eventId: number,
  fromRound = 0,
  afterId = 0,
): Promise<FixtureRecord[]> {
  const rows = await database
    .selectFrom("fixtures")
    .selectAll()
    .where("event_id", "=", eventId)
    .where("round", ">=", fromRound)
    .$if(afterId > 0, (query) => query.where("id", ">", afterId))
    .orderBy("round")
    .orderBy("id")
    .execute();
  return rows.map((row) => ({
    id: row.id,
    round: row.round,
    slot: row.slot,
    entrants: JSON.parse(row.entrants),
    points: JSON.parse(row.points ?? "null"),
    absent: JSON.parse(row.absent),
    startAt: row.start_at,
    matchId: row.match_id,
    replayId: row.replay_id,
  }));
}

/** The first round that can have an open game. A correction can give any round of a knock-out a decider. */
export function firstOpenRound({ format, round }: EventRow): number {
  return format === "knockout" ? 0 : round;
}

/** Best seed first, and then in the order of joining. */
export async function selectEntrants(database: Database, eventId: number): Promise<EntrantRecord[]> {
  const rows = await database
    .selectFrom("entrants")
    .innerJoin("players", "players.id", "player_id")
    .leftJoin("bots", "bots.id", "bot_id")
    .select(["entrants.id", "player_id", "active", "seed", "players.name", "players.name_key", "full_name"])
    .select(["bot_id", "bots.name as bot_name"])
    .where("event_id", "=", eventId)
    .execute();
  return rows
    .sort((a, b) => (a.seed ?? Infinity) - (b.seed ?? Infinity) || a.id - b.id)
    .map((row) => ({
      id: row.id,
      playerId: row.player_id,
      active: row.active === 1,
      botId: row.bot_id,
      name: row.bot_name ?? shownName(row),
      fullName: row.full_name,
    }));
}

interface EventSummary extends Pick<EventRow, "name" | "game" | "format" | "status" | "round" | "rounds"> {
  readonly entrants: number;
}

/** Oldest first. A page counts from the newest. */
export function listEvents(
  store: Store,
  page?: { readonly limit: number; readonly offset: number },
): Promise<EventSummary[]> {
  return store.read(async (database) => {
    const count = database
      .selectFrom("entrants")
      .select(({ fn }) => fn.countAll<number>().as("count"))
      .where("active", "=", 1)
      .where(sql<boolean>`event_id = events.id`);
    const rows = await database
      .selectFrom("events")
      .select(["name", unlessUnshown("game"), "format", "status", count.as("entrants"), "round", "rounds"])
      .orderBy("id", "desc")
      .$if(page !== undefined, (all) => all.limit(page?.limit ?? 0).offset(page?.offset ?? 0))
      .execute();
    return rows.reverse().map((row) => ({ ...row, entrants: row.entrants ?? 0 }));
  });
}
