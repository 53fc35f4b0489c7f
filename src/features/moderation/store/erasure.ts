// An erased player's row stays, without a name, so that other people's matches and standings still add up. Erasing takes
// many short transactions, and one that is cut short is finished by erasing again.

import { sql } from "kysely";
import { requestCompaction } from "../../../db/compact.ts";
import { playerKey, REMOVAL_KEY } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { selvesOf } from "../../accounts/store/device-links.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";
import { announceName, playerById } from "../../accounts/store/players.ts";
import { eraseHomework } from "../../assignments/store/hand-ins.ts";
import { eraseBots } from "../../bots/store/ownership.ts";
import { withdrawEverywhere } from "../../events/store/entrants.ts";
import { eraseMutesAndChallenges } from "../../people/store/retention.ts";
import { ERASED_REPLAY, packReplay, replaceReplay } from "../../replays/store/replays.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import { removeScoresOf, renameTable } from "../../scores/store/scores.ts";
import { eraseDrafts } from "../../workshop/store/ownership.ts";
import { REPORTS_KEY } from "./reports.ts";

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
  for (const { replay_id } of scores)
    await store.write((database) => replaceReplay(database, replay_id, tombstone), [REMOVAL_KEY]);
  await store.write((database) => renameTable(database, table, setting));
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
export async function erasePlayer(store: Store, playerId: number): Promise<void> {
  const name = `(erased ${playerId})`;
  await eraseHomework(store, playerId);
  await store.write((database) => eraseBots(database, playerId), [playerKey(playerId)]);
  await removeScoresOf(store, playerId);
  await store.write(
    async (database, announce) => {
      const selves = await selvesOf(database, playerId);
      await withdrawEverywhere({ database, announce }, playerId);
      await eraseMutesAndChallenges(database, selves);
      await eraseDrafts(database, selves);
      await eraseFromTraffic(database, playerId);
      for (const table of ["extensions", "leavers", "link_codes", "progress", "ratings", "roster"] as const)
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
    },
    [playerKey(playerId), REPORTS_KEY],
  );
}
