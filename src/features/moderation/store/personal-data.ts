import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { unpackSource } from "../../code/store/sources.ts";
import { selectMutes } from "../../people/store/mutes.ts";
import { challengesOf } from "../../people/store/retention.ts";
import { exportDrafts } from "../../workshop/store/ownership.ts";

const ADDRESS_TIME = 30 * 24 * 60 * 60_000;
const BOT_NAME = sql<string>`coalesce(nullif(bots.hidden_name, ''), bots.name)`.as("bot");

/** Deletes the addresses of players not seen for 30 days. A ban keeps its own copy of any address that it needs. */
export async function forgetAddresses(store: Store): Promise<void> {
  await store.write((database) =>
    database
      .updateTable("players")
      .set({ address: null })
      .where("address", "is not", null)
      .where("seen_at", "<", Date.now() - ADDRESS_TIME)
      .execute(),
  );
}

export function withIsoTime<Row extends { time: number }>(
  rows: readonly Row[],
): (Omit<Row, "time"> & { time: string })[] {
  return rows.map((row) => ({ ...row, time: new Date(row.time).toISOString() }));
}

/** A file that was handed in again has its source only the first time, so that an export has a bounded size. */
async function revisionsOf(database: Database, ownerId: number) {
  const rows = await database
    .selectFrom("bots")
    .innerJoin("bot_revisions", "bot_id", "bots.id")
    .select([BOT_NAME, "bot_revisions.revision", "language", "rating", "created_at as time", "source_hash as hash"])
    .where("owner_id", "=", ownerId)
    .orderBy("bots.id")
    .orderBy("bot_revisions.revision")
    .execute();
  const given = new Set<string>();
  const revisions = [];
  for (const row of rows) {
    const stored = given.has(row.hash)
      ? undefined
      : await database.selectFrom("sources").select("data").where("hash", "=", row.hash).executeTakeFirst();
    given.add(row.hash);
    revisions.push({ ...row, source: stored && (await unpackSource(stored.data)) });
  }
  return revisions;
}

/** All that the arcade's own tables have about a player, except secrets and who has reported them. */
export async function personalData(
  database: Database,
  id: number,
  withListColumns: boolean,
): Promise<Record<string, unknown>> {
  const player = await database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const own = <Table extends "identities" | "bans" | "roster" | "ratings" | "progress" | "scores">(table: Table) =>
    database.selectFrom(table);
  const identities = await own("identities").select(["kind", "value"]).where("player_id", "=", id).execute();
  const listing = await own("roster").select("list_columns").where("player_id", "=", id).executeTakeFirst();
  const leaver = await database
    .selectFrom("leavers")
    .select("full_name")
    .where("player_id", "=", id)
    .executeTakeFirst();
  const entries = database
    .selectFrom("entrants")
    .innerJoin("events", "events.id", "event_id")
    .select(["events.name", "events.game", "medal"])
    .where("player_id", "=", id)
    .orderBy("entrants.id");
  return {
    id,
    name: player.hidden_name || player.name,
    fullName: leaver?.full_name ?? player.full_name,
    firstSeen: new Date(player.created_at).toISOString(),
    lastSeen: new Date(player.seen_at).toISOString(),
    address: player.address,
    moderator: player.moderator === 1,
    settings: JSON.parse(player.settings),
    identities: identities.map(({ kind, value }) => (kind === "key" ? { kind, fingerprint: value } : { kind })),
    ban: (await own("bans").select(["reason", "address"]).where("player_id", "=", id).executeTakeFirst()) ?? null,
    roster: listing ? { columns: withListColumns ? JSON.parse(listing.list_columns) : undefined } : null,
    ratings: await own("ratings")
      .select(["type", "rating", "wins", "draws", "losses"])
      .where("player_id", "=", id)
      .execute(),
    progress: await own("progress").select(["game", "cleared"]).where("player_id", "=", id).execute(),
    scores: withIsoTime(
      await own("scores")
        .select(["game", "setting", "score", "name", "replay_id as replay", "played_at as time"])
        .where("player_id", "=", id)
        .orderBy("id")
        .execute(),
    ),
    matches: withIsoTime(
      await database
        .selectFrom("match_seats")
        .innerJoin("matches", "matches.id", "match_id")
        .select(["type", "seat", "points", "score", "gain", "replay_id as replay", "changed_at as time"])
        .where("player_id", "=", id)
        .orderBy("id")
        .execute(),
    ),
    events: await entries.where("bot_id", "is", null).execute(),
    lastPlayed: player.last_game,
    lastChoices: JSON.parse(player.last_choices ?? "null"),
    lastPlace: player.route,
    takesChallenges: player.takes_challenges === 1,
    takesPhrases: player.takes_phrases === 1,
    waitingMessages: await database
      .selectFrom("inbox")
      .select("text")
      .where("player_id", "=", id)
      .where("kept", "=", 1)
      .execute(),
    mutes: await selectMutes(database, id),
    challenges: withIsoTime(await challengesOf(database, id)),
    bots: (await database.selectFrom("bots").selectAll().where("owner_id", "=", id).orderBy("id").execute()).map(
      ({ name, hidden_name, game }) => ({ name: hidden_name || name, game }),
    ),
    botRevisions: withIsoTime(await revisionsOf(database, id)),
    codeDrafts: withIsoTime(await exportDrafts(database, id)),
    botMatches: withIsoTime(
      await database
        .selectFrom("bots")
        .innerJoin("match_seats", "bot_id", "bots.id")
        .innerJoin("matches", "matches.id", "match_id")
        .select([BOT_NAME, "type", "seat", "points", "score", "replay_id as replay", "changed_at as time"])
        .where("owner_id", "=", id)
        .orderBy("matches.id")
        .orderBy("seat")
        .execute(),
    ),
    botEvents: await entries.innerJoin("bots", "bots.id", "bot_id").select(BOT_NAME).execute(),
    homework: withIsoTime(
      await database
        .selectFrom("hand_ins")
        .innerJoin("assignments", "assignments.id", "assignment_id")
        .innerJoin("bots", "bots.id", "bot_id")
        .select(["assignments.name as assignment", BOT_NAME, "hand_ins.revision", "hand_ins.created_at as time"])
        .where("owner_id", "=", id)
        .orderBy("hand_ins.id")
        .execute(),
    ),
    extensions: withIsoTime(
      await database
        .selectFrom("extensions")
        .innerJoin("assignments", "assignments.id", "assignment_id")
        .select(["name as assignment", "extensions.due as time"])
        .where("player_id", "=", id)
        .execute(),
    ),
    reportsMade: withIsoTime(
      await database
        .selectFrom("reports")
        .select(["time", "kind", "subject", "reason"])
        .where("reporter_id", "=", id)
        .execute(),
    ),
    log: withIsoTime(
      await database.selectFrom("host_log").select(["time", "action", "detail"]).where("subject_id", "=", id).execute(),
    ),
    actions: withIsoTime(
      await database.selectFrom("host_log").select(["time", "action"]).where("actor_id", "=", id).execute(),
    ),
  };
}
