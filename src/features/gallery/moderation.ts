// Each published revision of a game is a submission. Hiding one hides the whole game.

import { sql } from "kysely";
import { Missing } from "../../base/failure.ts";
import { textPicture } from "../../ui/picture.ts";
import { unpackSource } from "../code/store/sources.ts";
import { HIDDEN_REASON } from "../moderation/store/policy.ts";
import type { Moderation } from "../moderation/submission-kind.ts";
import { deleteGame } from "./store/authoring.ts";
import { findRevisions, loadGameProgram, PUBLISHED } from "./store/revisions.ts";
import { GAMES_TOPIC } from "./store/topic.ts";

const [NOW, WAITING] = [sql.lit(PUBLISHED.now), sql.lit(HIDDEN_REASON.waiting)];

export const gameModeration: Moderation = {
  works: {
    noun: "game",
    table: "game_revisions",
    topic: GAMES_TOPIC,
    // The revision that everybody gets, and the newest if that waits for approval.
    published: sql`published = ${NOW} and not exists (select 1 from game_revisions as newer
      where newer.name = game_revisions.name and newer.revision > game_revisions.revision and newer.published = ${NOW}
        and (newer.held & ${WAITING}) <= (game_revisions.held & ${WAITING}))`,
    revision: sql`revision`,
    async hideDependents(database, bit, hidden, { name }) {
      if (name === undefined) return;
      await database
        .updateTable("game_revisions")
        .set({ held: hidden ? sql`held | ${sql.lit(bit)}` : sql`held & ${sql.lit(~bit)}` })
        .where("name", "=", name)
        .where("revision", ">", 0)
        .execute();
    },
    async read(store, id) {
      const [revision] = await store.read((database) => findRevisions(database, (query) => query.where("id", "=", id)));
      if (!revision) throw new Missing("That game has been removed.");
      return { key: `game ${id}`, content: (await loadGameProgram(store, revision)).source };
    },
    picture: async (content) => textPicture(content.replaceAll("\t", "  ").split(/\r?\n/)),
  },
  erase: (store, players) =>
    store.write(async (database, announce) => {
      for (const { id } of await database
        .selectFrom("outside_games")
        .select("id")
        .where("author_id", "in", players)
        .execute())
        await deleteGame({ database, announce }, id);
      await database.deleteFrom("game_players").where("player_id", "in", players).execute();
    }),
  async export(database, players) {
    const rows = await database
      .selectFrom("game_revisions")
      .innerJoin("sources", "hash", "source_hash")
      .select(["name", "revision", "language", "created_at", "data"])
      .where("owner_id", "in", players)
      .orderBy("id")
      .execute();
    const games = [];
    for (const { name: id, revision, language, created_at, data } of rows)
      games.push({
        id,
        revision,
        language,
        time: new Date(created_at).toISOString(),
        source: await unpackSource(data),
      });
    const played = database.selectFrom("game_players").select(["game", "plays", "liked", "invited"]);
    return { games, gamesPlayed: await played.where("player_id", "in", players).execute() };
  },
};
