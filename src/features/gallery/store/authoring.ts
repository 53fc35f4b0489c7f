// What an author does with a game: handing in, publishing, inviting and removing.

import { sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { releaseSources, requireCodeAllowed } from "../../code/store/sources.ts";
import { readSettings } from "../../hosting/store/settings.ts";
import {
  HIDDEN,
  HIDDEN_REASON,
  hiddenReasonsOnChange,
  hiddenReasonsOnPublishing,
  isStaff,
  requireClean,
  requireShown,
  worksKey,
} from "../../moderation/store/policy.ts";
import { type GameRevision, insertRevision, type NewRevision, PUBLISHED } from "./revisions.ts";
import { GAMES_TOPIC } from "./topic.ts";

const MAX_GAMES = 20;
export const GAMES_KEY = worksKey("game_revisions");

function revisionsOf(database: Database, game: string) {
  return database.selectFrom("game_revisions").where("name", "=", game).where("revision", ">", 0);
}

function newestOf(database: Database, game: string) {
  return revisionsOf(database, game).selectAll().orderBy("revision", "desc").limit(1).executeTakeFirst();
}

/** Whether a plugin has, or has had, this ID. Its scores and matches are not a newcomer's. */
export async function wasPlugin(database: Database, id: string): Promise<boolean> {
  const { rows } = await sql`select 1 where exists (select 1 from game_revisions where name = ${id})
    or exists (select 1 from score_tables where game = ${id}) or exists (select 1 from matches where type = ${id})`.execute(
    database,
  );
  return rows.length > 0;
}

/** Makes sure that the ID is the player's. */
async function claimId(database: Database, authorId: number, id: string): Promise<void> {
  const known = await database.selectFrom("outside_games").select("author_id").where("id", "=", id).executeTakeFirst();
  const taken = (by: string): Failure => new Failure(`The id ${quote(id)} belongs to ${by}; give yours another.`);
  if (known && known.author_id !== authorId)
    throw taken(known.author_id === null ? "one of the arcade's examples" : "another player's game");
  if (known) return;
  const staff = await isStaff(database, authorId);
  if (!staff && (await wasPlugin(database, id))) throw taken("a game of the host's");
  const own = await database.selectFrom("outside_games").select("id").where("author_id", "=", authorId).execute();
  if (!staff && own.length >= MAX_GAMES)
    throw new Failure(`You have used ${MAX_GAMES} ids, which is the limit; hand this in under one of them.`);
  await database.insertInto("outside_games").values({ id, author_id: authorId, created_at: Date.now() }).execute();
}

/** A credit is given once, and stays. A game is never a remix of itself or of its own remixes. */
async function credit(database: Database, id: string, original: string): Promise<void> {
  const games = database.selectFrom("outside_games").select("remix_of");
  for (let older: string | null | undefined = original; older; ) {
    if (older === id) return;
    older = (await games.where("id", "=", older).executeTakeFirst())?.remix_of;
  }
  const game = database.updateTable("outside_games").where("id", "=", id).where("remix_of", "is", null);
  await game.set({ remix_of: original }).execute();
}

/** Stores the game's next revision. If the game is published, so is the revision, as far as the host's setting allows. */
export function handInGame(store: Store, authorId: number, file: NewRevision, remixOf?: string): Promise<GameRevision> {
  const { id, title, tagline } = file.manifest.facts as Record<"id" | "title" | "tagline", string>;
  return store.write(
    async (database, announce) => {
      await requireCodeAllowed(database);
      await requireShown(database, authorId);
      for (const words of [id, title, tagline]) await requireClean(database, authorId, words);
      await claimId(database, authorId, id);
      if (remixOf) await credit(database, id, remixOf);
      const last = await newestOf(database, id);
      const isPublished = await revisionsOf(database, id)
        .select("id")
        .where("published", "=", PUBLISHED.now)
        .limit(1)
        .executeTakeFirst();
      const waiting = await hiddenReasonsOnChange(database, authorId);
      const follows = isPublished && !(waiting && (await readSettings(database)).publishing === "off");
      announce(GAMES_TOPIC);
      return insertRevision(database, file, {
        revision: (last?.revision ?? 0) + 1,
        owner_id: authorId,
        published: follows ? PUBLISHED.now : PUBLISHED.never,
        // Neither a new revision nor a removal undoes what a moderator has done.
        held: ((last?.held ?? 0) & HIDDEN) | (follows ? waiting : 0),
      });
    },
    [playerKey(authorId), GAMES_KEY],
  );
}

/** Publishes the newest revision, and returns why others cannot see it yet, as the bits of `HIDDEN_REASON`. */
export function publishGame(store: Store, game: string, playerId: number): Promise<number> {
  return store.write(
    async (database, announce) => {
      const newest = await newestOf(database, game);
      const { title = "" } = JSON.parse(newest?.manifest ?? "{}").facts ?? {};
      const waiting = await hiddenReasonsOnPublishing(database, playerId, title);
      if (!newest || newest.published === PUBLISHED.now) return newest?.held ?? 0;
      // One that has been approved before needs no second approval.
      const held = newest.held | (newest.published === PUBLISHED.withdrawn ? 0 : waiting);
      await database
        .updateTable("game_revisions")
        .set({ published: PUBLISHED.now, held })
        .where("id", "=", newest.id)
        .execute();
      announce(GAMES_TOPIC);
      return held;
    },
    [playerKey(playerId), GAMES_KEY],
  );
}

async function refuseWhileInUse(database: Database, game: string): Promise<void> {
  const events = database.selectFrom("events").select("name").where("rules", "=", game).where("status", "!=", "over");
  const event = await events.executeTakeFirst();
  if (event) throw new Failure(`The event ${quote(event.name)} is played in this game; ask the host to end it first.`);
  const homework = await database.selectFrom("assignments").select("name").where("game", "=", game).executeTakeFirst();
  if (homework) throw new Failure(`The assignment ${quote(homework.name)} is set in this game, and its marks need it.`);
}

async function withdraw({ database, announce }: Transaction, game: string): Promise<void> {
  const waiting = sql.lit(HIDDEN_REASON.waiting);
  await database
    .updateTable("game_revisions")
    .set({
      published: sql`case when (held & ${waiting}) = 0 then ${sql.lit(PUBLISHED.withdrawn)} else ${sql.lit(PUBLISHED.never)} end`,
      held: sql`held & ${sql.lit(HIDDEN)}`,
    })
    .where("name", "=", game)
    .where("published", "=", PUBLISHED.now)
    .execute();
  announce(GAMES_TOPIC);
}

export function unpublishGame(store: Store, game: string): Promise<void> {
  return store.write(
    async (database, announce) => {
      await refuseWhileInUse(database, game);
      await withdraw({ database, announce }, game);
    },
    [GAMES_KEY],
  );
}

/** Deletes its code, likes and guests. The numbers of its revisions and versions stay used. */
export async function deleteGame(transaction: Transaction, game: string): Promise<void> {
  const { database } = transaction;
  await withdraw(transaction, game);
  const files = await revisionsOf(database, game).select("source_hash").execute();
  const own = database.updateTable("game_revisions").where("name", "=", game).where("revision", ">", 0);
  await own.set({ source_hash: null, manifest: null }).execute();
  await database.deleteFrom("game_players").where("game", "=", game).execute();
  await database.updateTable("outside_games").set({ remix_of: null }).where("id", "=", game).execute();
  await releaseSources(
    database,
    files.flatMap(({ source_hash }) => source_hash ?? []),
  );
}

export function removeGame(store: Store, game: string): Promise<void> {
  return store.write(
    async (database, announce) => {
      await refuseWhileInUse(database, game);
      await deleteGame({ database, announce }, game);
    },
    [GAMES_KEY],
  );
}

export function setInvited(store: Store, game: string, playerId: number, invited: boolean): Promise<void> {
  return store.write(
    async (database, announce) => {
      await database
        .insertInto("game_players")
        .values({ game, player_id: playerId, invited: Number(invited) })
        .onConflict((key) => key.columns(["game", "player_id"]).doUpdateSet({ invited: Number(invited) }))
        .execute();
      announce(GAMES_TOPIC);
    },
    [playerKey(playerId)],
  );
}

/** Moves one player's games, plays, likes and invitations to another. */
export async function mergeGames({ database, announce }: Transaction, from: number, to: number): Promise<void> {
  await database.updateTable("outside_games").set({ author_id: to }).where("author_id", "=", from).execute();
  await database.updateTable("game_revisions").set({ owner_id: to }).where("owner_id", "=", from).execute();
  for (const row of await database.deleteFrom("game_players").where("player_id", "=", from).returningAll().execute()) {
    const merged = {
      plays: sql<number>`game_players.plays + ${sql.lit(row.plays)}`,
      ...(row.liked && { liked: 1 }),
      ...(row.invited && { invited: 1 }),
    };
    await database
      .insertInto("game_players")
      .values({ ...row, player_id: to })
      .onConflict((key) => key.columns(["game", "player_id"]).doUpdateSet(merged))
      .execute();
  }
  announce(GAMES_TOPIC);
}
