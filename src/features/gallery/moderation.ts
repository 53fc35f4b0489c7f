// Each published revision of a game is a submission. Hiding one hides the whole game.

import { sql } from "kysely";
import { Missing } from "../../base/failure.ts";
import { playerKey } from "../../db/locks.ts";
import type { Store } from "../../db/store.ts";
import { sourcePicture } from "../bots/complaint.ts";
import type { HandedIn } from "../catalog/game-entry.ts";
import { unpackSource } from "../code/store/sources.ts";
import { finishEvent } from "../events/store/lifecycle.ts";
import { lockEvents, selectEvents } from "../events/store/records.ts";
import type { Evidence } from "../moderation/store/evidence.ts";
import { HIDDEN_REASON } from "../moderation/store/policy.ts";
import type { Complaint } from "../moderation/store/reports.ts";
import type { Moderation } from "../moderation/submission-kind.ts";
import { deleteGame, GAMES_KEY } from "./store/authoring.ts";
import { findRevisions, type GameRevision, loadGameProgram, PUBLISHED } from "./store/revisions.ts";
import { GAMES_TOPIC } from "./store/topic.ts";

export const GAME_NOUN = "game";

const [NOW, WAITING] = [sql.lit(PUBLISHED.now), sql.lit(HIDDEN_REASON.waiting)];

async function evidenceOf(store: Store, revision: GameRevision): Promise<Evidence> {
  return { key: `game ${revision.id}`, content: (await loadGameProgram(store, revision)).source };
}

/** About the revision that the reporter plays. The report keeps its source. */
export async function complaintAbout(store: Store, { id, authorId, revision }: HandedIn): Promise<Complaint> {
  const evidence = await evidenceOf(store, revision);
  return { kind: GAME_NOUN, subject: id, playerId: authorId, workId: revision.id, evidence };
}

export async function revisionWithId(store: Store, id: number): Promise<GameRevision> {
  const [revision] = await store.read((database) => findRevisions(database, (query) => query.where("id", "=", id)));
  if (!revision) throw new Missing("That game has been removed.");
  return revision;
}

export const gameModeration: Moderation = {
  works: {
    noun: GAME_NOUN,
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
    read: async (store, id) => evidenceOf(store, await revisionWithId(store, id)),
    picture: async (content) => sourcePicture(content),
  },
  erase: (store, players) =>
    store.write(
      async (database, announce) => {
        for (const { id } of await database
          .selectFrom("outside_games")
          .select("id")
          .where("author_id", "in", players)
          .execute()) {
          const events = selectEvents(database).where("rules", "=", id).where("status", "!=", "over");
          for (const event of await lockEvents(database, events)) await finishEvent({ database, announce }, event);
          await deleteGame({ database, announce }, id);
        }
        await database.deleteFrom("game_players").where("player_id", "in", players).execute();
      },
      [...players.map(playerKey), GAMES_KEY],
    ),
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
