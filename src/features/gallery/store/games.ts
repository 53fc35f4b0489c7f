// The games that players have handed in, and who may open which revision.

import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";
import { shownName } from "../../accounts/store/names.ts";
import { HIDDEN, HIDDEN_REASON } from "../../moderation/store/policy.ts";
import { CLEARED, PUBLISHED } from "./revisions.ts";

const PROJECT = "the ttycade project";

export interface OutsideGame {
  readonly id: string;
  /** One of the arcade's examples has none. */
  readonly authorId: number | null;
  readonly author: string;
  /** Whether its author is the machine's own user. */
  readonly byHost: boolean;
  readonly remixOf: string | null;
  /** The IDs of the rows of its newest revision, and of the one that everybody gets. */
  readonly newest: number;
  readonly public: number | undefined;
  /** Why that is not the newest, if its author has published it. */
  readonly status: "private" | "waiting" | "hidden" | "public";
  /** The versions of its rules that no revision has been public with. */
  readonly draftVersions: readonly number[];
  /** The players whom its author has invited. */
  readonly guests: readonly number[];
}

/** Those that have not been removed, in the order in which they came. */
export async function outsideGames(database: Database): Promise<OutsideGame[]> {
  const revisions = () =>
    database
      .selectFrom("game_revisions as own")
      .where(sql<boolean>`own.name = outside_games.id and own.revision > 0 and own.source_hash is not null`)
      .orderBy("own.revision", "desc")
      .limit(1);
  const published = () => revisions().where("own.published", "=", PUBLISHED.now);
  const approved = published().where(sql<boolean>`(own.held & ${sql.lit(HIDDEN_REASON.waiting)}) = 0`);
  const rows = await database
    .selectFrom("outside_games")
    .leftJoin("players", "players.id", "author_id")
    .leftJoin("bans", "bans.player_id", "author_id")
    .select(["outside_games.id", "author_id", "remix_of", "players.name", "name_key", "bans.player_id as banned"])
    .select([
      revisions().select("own.id").as("newest"),
      revisions().select("own.held").as("held"),
      published().select("own.held").as("published_held"),
      approved.select("own.id").as("approved"),
      sql<number>`(select count(*) from identities where player_id = author_id and kind = 'local')`.as("local"),
    ])
    .orderBy("outside_games.created_at")
    .orderBy("outside_games.id")
    .execute();
  const invited = await database
    .selectFrom("game_players")
    .select(["game", "player_id"])
    .where(sql<boolean>`invited = 1`)
    .execute();
  const drafts = await database
    .selectFrom("game_revisions")
    .select(["name", "version"])
    .groupBy(["name", "version"])
    .having(sql<boolean>`max(case when ${CLEARED} then 1 else 0 end) = 0`)
    .orderBy("version")
    .execute();
  return rows.flatMap((row) => {
    const hidden = row.banned !== null || ((row.held ?? 0) & HIDDEN) !== 0;
    const shown = row.published_held === null ? "private" : row.published_held ? "waiting" : "public";
    if (row.newest === null) return [];
    return {
      id: row.id,
      authorId: row.author_id,
      author: row.name === null ? PROJECT : shownName({ name: row.name, name_key: row.name_key ?? "" }),
      byHost: Number(row.local) > 0,
      remixOf: row.remix_of,
      newest: row.newest,
      public: hidden ? undefined : (row.approved ?? undefined),
      status: hidden ? "hidden" : shown,
      draftVersions: drafts.flatMap(({ name, version }) => (name === row.id ? version : [])),
      guests: hidden ? [] : invited.flatMap(({ game, player_id }) => (game === row.id ? player_id : [])),
    } as const;
  });
}

/** The IDs of the games that are not in the gallery, which the removed ones are among. */
export const UNSHOWN_GAMES = sql`(select id from outside_games where author_id in (select player_id from bans) or not exists (
  select 1 from game_revisions where game_revisions.name = outside_games.id and published = ${sql.lit(PUBLISHED.now)} and held = 0))`;

/** Also if it has been removed since. */
export async function wasHandedIn(database: Database, id: string): Promise<boolean> {
  return !!(await database.selectFrom("outside_games").select("id").where("id", "=", id).executeTakeFirst());
}

export interface Popularity {
  readonly plays: number;
  readonly likes: number;
}

export async function popularity(database: Database): Promise<Map<string, Popularity>> {
  const rows = await database
    .selectFrom("game_players")
    .select(({ fn }) => ["game", fn.sum<number>("plays").as("plays"), fn.sum<number>("liked").as("likes")])
    .groupBy("game")
    .execute();
  return new Map(rows.map(({ game, plays, likes }) => [game, { plays: Number(plays), likes: Number(likes) }]));
}
