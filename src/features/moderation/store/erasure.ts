// An erased player's row stays, without a name, so that other people's matches and standings still add up. Erasing takes
// many short transactions, and one that is cut short is finished by erasing again.
import { sql } from "kysely";
import { requestCompaction } from "../../../db/compact.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { selvesOf } from "../../accounts/store/device-links.ts";
import { ERASED_NAME, realName } from "../../accounts/store/names.ts";
import { announceName, playerById } from "../../accounts/store/players.ts";
import { eraseBots } from "../../bots/store/ownership.ts";
import { withdrawEverywhere } from "../../events/store/entrants.ts";
import { eraseMutesAndChallenges } from "../../people/store/retention.ts";
import { type Alias, withAliases } from "../../replays/store/replay-names.ts";
import { ERASED_REPLAY, loadReplay, packReplay, replaceReplay } from "../../replays/store/replays.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import { removeScoresOf, renameTable } from "../../scores/store/scores.ts";

/** For a table whose map is erased: its scores stay under a new name, and their replays go. */
export async function eraseTable(store: Store, table: ScoreTable, setting: string): Promise<void> {
  const tombstone = await packReplay(ERASED_REPLAY);
  const scores = await store.read((database) =>
    database
      .selectFrom("scores")
      .select("replay_id")
      .where("game", "=", table.game)
      .where("setting", "=", table.setting)
      .execute(),
  );
  for (const { replay_id } of scores) await store.write((database) => replaceReplay(database, replay_id, tombstone));
  await store.write((database) => renameTable(database, table, setting));
}

/** Rules in whose rounds people come and go, and the table that their scores' tables begin like. */
interface DropIn {
  readonly type: string;
  readonly table: ScoreTable;
}

/** Somebody who left a round before its end has no seat in it, and is found by name. A round of 0.1.0 has scores and no match. */
async function eraseFromReplays(
  store: Store,
  playerId: number,
  dropIn: readonly DropIn[],
  shown: string,
): Promise<void> {
  const aliases = new Map<number, Alias[]>();
  await store.read(async (database) => {
    const player = await database
      .selectFrom("players")
      .selectAll()
      .where("id", "=", playerId)
      .executeTakeFirstOrThrow();
    const stored = database
      .selectFrom("matches")
      .where("replay_id", "is not", null)
      .where("hot_seat", "=", 0)
      .select("replay_id");
    const rounds = await stored
      .where("type", "in", ["", ...dropIn.map(({ type }) => type)])
      .where("changed_at", ">=", player.created_at)
      .execute();
    for (const { table } of dropIn) {
      const scores = database.selectFrom("scores").select("replay_id").distinct().where("game", "=", table.game);
      rounds.push(
        ...(await scores
          .where("setting", "like", `${table.setting}%`)
          .where("played_at", ">=", player.created_at)
          .execute()),
      );
    }
    const seats = await stored
      .innerJoin("match_seats", "match_id", "matches.id")
      .select("seat")
      .where("player_id", "=", playerId)
      .execute();
    const add = (replay: number | null, alias: Alias): unknown =>
      aliases.set(replay ?? 0, [...(aliases.get(replay ?? 0) ?? []), alias]);
    if (player.hidden_name) for (const { replay_id } of rounds) add(replay_id, { name: realName(player), shown });
    for (const { replay_id, seat } of seats) add(replay_id, { seat, shown });
    const botSeats = await stored
      .innerJoin("match_seats", "match_id", "matches.id")
      .innerJoin("bots", "bots.id", "bot_id")
      .select(["seat", "name"])
      .where("owner_id", "=", playerId)
      .execute();
    for (const { replay_id, seat, name } of botSeats) add(replay_id, { seat, shown: name });
  });
  for (const [id, own] of aliases) {
    const before = await loadReplay(store, id);
    const after = withAliases(before, own);
    const packed = after === before ? undefined : await packReplay(after);
    if (packed) await store.write((database) => replaceReplay(database, id, packed));
  }
}

/** Notices and the bus's messages are read within a moment, but their rows stay until later ones push them out. */
async function eraseFromTraffic(database: Database, playerId: number): Promise<void> {
  const player = await playerById(database, playerId);
  if (!player || player.erased) return;
  const names = (column: string, text: string) =>
    sql<boolean>`replace(${sql.ref(column)}, ${text}, '') <> ${sql.ref(column)}`;
  await database
    .deleteFrom("inbox")
    .where("kept", "=", 0)
    .where("kind", "!=", "kick")
    .where(names("text", player.realName))
    .execute();
  await database
    .deleteFrom("messages")
    .where(names("message", JSON.stringify(player.realName)))
    .execute();
}

/** The arcade's own part of erasing a player who is already hidden. A ban keeps their keys, and any address that it needs. */
export async function erasePlayer(store: Store, playerId: number, dropIn: readonly DropIn[]): Promise<void> {
  const name = `(erased ${playerId})`;
  await store.write((database) => eraseBots(database, playerId));
  await eraseFromReplays(store, playerId, dropIn, name);
  await removeScoresOf(store, playerId);
  await store.write(async (database, announce) => {
    const selves = await selvesOf(database, playerId);
    await withdrawEverywhere({ database, announce }, playerId);
    await eraseMutesAndChallenges(database, selves);
    await eraseFromTraffic(database, playerId);
    for (const table of ["link_codes", "progress", "ratings", "roster"] as const)
      await database.deleteFrom(table).where("player_id", "in", selves).execute();
    await database
      .deleteFrom("identities")
      .where("player_id", "=", playerId)
      .where("player_id", "not in", database.selectFrom("bans").select("player_id"))
      .execute();
    await database.updateTable("bans").set({ reason: "" }).where("player_id", "=", playerId).execute();
    await database
      .deleteFrom("reports")
      .where((row) => row.or([row("player_id", "in", selves), row("reporter_id", "in", selves)]))
      .execute();
    await database
      .deleteFrom("inbox")
      .where("kept", "=", 1)
      .where((row) => row.or([row("player_id", "in", selves), row("about_id", "in", selves)]))
      .execute();
    // The last message is the one that sends them out, and another node may not have read it yet.
    const own = database.selectFrom("inbox").where("player_id", "=", playerId);
    await database
      .deleteFrom("inbox")
      .where("player_id", "=", playerId)
      .where(
        "id",
        "<",
        own.select(({ fn }) => fn.max("id").as("last")),
      )
      .execute();
    await database
      .updateTable("host_log")
      .set({ subject: name, detail: "" })
      .where("subject_id", "in", selves)
      .execute();
    await database.updateTable("host_log").set({ actor: name }).where("actor_id", "in", selves).execute();
    const blank = {
      hidden_name: ERASED_NAME,
      full_name: null,
      settings: "{}",
      address: null,
      route: null,
      last_game: null,
      last_choices: null,
      pass: null,
      moderator: 0,
    };
    // No name's key has a space in it.
    for (const id of selves)
      await database
        .updateTable("players")
        .set({ ...blank, name, name_key: `erased ${id}` })
        .where("id", "=", id)
        .execute();
    announceName(announce, playerId);
    await requestCompaction(database);
  });
}
