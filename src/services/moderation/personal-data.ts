import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { selectMutes } from "../people/mutes.ts";
import { challengesOf } from "../people/upkeep.ts";

const ADDRESS_TIME = 30 * 24 * 60 * 60_000;

/** A ban has its own copy of any address that it needs. */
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

/** All that the arcade's own tables have about a player, except secrets and who has reported them. */
export async function personalData(database: Database, id: number): Promise<Record<string, unknown>> {
  const player = await database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const own = <Table extends "identities" | "bans" | "roster" | "ratings" | "progress" | "scores">(table: Table) =>
    database.selectFrom(table);
  const identities = await own("identities").select(["kind", "value"]).where("player_id", "=", id).execute();
  return {
    id,
    name: player.hidden_name || player.name,
    fullName: player.full_name,
    firstSeen: new Date(player.created_at).toISOString(),
    lastSeen: new Date(player.seen_at).toISOString(),
    address: player.address,
    moderator: player.moderator === 1,
    settings: JSON.parse(player.settings),
    identities: identities.map(({ kind, value }) => (kind === "key" ? { kind, fingerprint: value } : { kind })),
    ban: (await own("bans").select(["reason", "address"]).where("player_id", "=", id).executeTakeFirst()) ?? null,
    roster: (await own("roster").select("reference").where("player_id", "=", id).executeTakeFirst()) ?? null,
    ratings: await own("ratings")
      .select(["type", "rating", "wins", "draws", "losses"])
      .where("player_id", "=", id)
      .execute(),
    progress: await own("progress").select(["game", "cleared"]).where("player_id", "=", id).execute(),
    scores: withIsoTime(
      await own("scores")
        .select(["game", "setting", "score", "replay_id as replay", "played_at as time"])
        .where("player_id", "=", id)
        .orderBy("id")
        .execute(),
    ),
    matches: withIsoTime(
      await database
        .selectFrom("match_seats")
        .innerJoin("matches", "matches.id", "match_id")
        .select(["type", "seat", "points", "score", "replay_id as replay", "changed_at as time"])
        .where("player_id", "=", id)
        .orderBy("id")
        .execute(),
    ),
    events: await database
      .selectFrom("entrants")
      .innerJoin("events", "events.id", "event_id")
      .select(["name", "game", "medal"])
      .where("player_id", "=", id)
      .execute(),
    lastPlayed: player.last_game,
    mutes: await selectMutes(database, id),
    challenges: withIsoTime(await challengesOf(database, id)),
    bots: (await database.selectFrom("bots").selectAll().where("owner_id", "=", id).orderBy("id").execute()).map(
      ({ name, hidden_name, game }) => ({ name: hidden_name || name, game }),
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
  };
}
