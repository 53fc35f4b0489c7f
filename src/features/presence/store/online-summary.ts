// The summary of who is online: sums of the nodes' counts, and samples read in index order. Its cost does not grow with
// the number of players.
import { type SelectQueryBuilder, sql } from "kysely";
import type { Route } from "../../../base/route.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import { shownName } from "../../accounts/store/names.ts";

const SAMPLE = 200;
/** A player or a game may have several sessions, so a sample is drawn from more rows than it has. */
const SAMPLED_ROWS = 3 * SAMPLE;

export interface ListedGame {
  readonly label: string;
  readonly route: Route;
  readonly joinable: boolean;
  readonly watchable: boolean;
}

/** Each player counts once, however many sessions they have. */
interface OnlineSummary {
  readonly count: number;
  readonly countByGame: ReadonlyMap<string, number>;
  /** A sample, earliest arrival first. */
  readonly players: readonly { readonly id: number; readonly name: string }[];
  readonly gameCount: number;
  /** A sample, joinable games first. */
  readonly games: readonly ListedGame[];
  /** The processes that have sessions. */
  readonly nodeCount: number;
}

export const NOBODY: OnlineSummary = {
  count: 0,
  countByGame: new Map(),
  players: [],
  gameCount: 0,
  games: [],
  nodeCount: 0,
};

type Sessions = SelectQueryBuilder<Schema, "presence", object>;

export function liveNodes(database: Database): SelectQueryBuilder<Schema, "nodes", { id: string }> {
  return database.selectFrom("nodes").select("id").where("until", ">", Date.now());
}

/** The sessions of nodes whose lease has not expired. */
export function livePresence(database: Database): Sessions {
  // A filter instead of a join, so that the planner picks the index that suits the caller's own conditions.
  return database.selectFrom("presence").where(sql<boolean>`coalesce(node in ${liveNodes(database)}, false)`);
}

/** A literal, since a partial index is not used for a parameter. */
export const VISIBLE = sql<boolean>`visible = 1`;

function listedGameOf(
  row: Pick<Schema["presence"], "game" | "listed_room" | "label" | "joinable" | "watchable">,
): ListedGame {
  return {
    label: row.label ?? "",
    route: { game: row.game ?? "", room: row.listed_room ?? "" },
    joinable: row.joinable === 1,
    watchable: row.watchable === 1,
  };
}

async function samplePlayers(database: Database): Promise<OnlineSummary["players"]> {
  const oldest = livePresence(database).where(VISIBLE).select(["player_id", "since"]).orderBy("since");
  const player = database.selectFrom("players").where("id", "=", sql<number>`oldest.player_id`);
  const rows = await database
    .selectFrom(oldest.limit(SAMPLED_ROWS).as("oldest"))
    .select(["player_id", player.select("name").as("name"), player.select("name_key").as("name_key")])
    .groupBy("player_id")
    .orderBy(sql`min(since)`)
    .orderBy("player_id")
    .limit(SAMPLE)
    .execute();
  return rows.flatMap(({ player_id, name, name_key }) =>
    name === null ? [] : { id: player_id, name: shownName({ name, name_key }) },
  );
}

async function sampleGames(database: Database, node: string): Promise<ListedGame[]> {
  const first = (sessions: Sessions) =>
    database
      .selectFrom(
        sessions
          .where(VISIBLE)
          .where("listed_room", "is not", null)
          .selectAll()
          .orderBy("joinable", "desc")
          .orderBy("since")
          .limit(SAMPLED_ROWS)
          .as("first"),
      )
      .selectAll();
  const anywhere = first(livePresence(database).where(sql<boolean>`node_only = 0`));
  const onlyHere = first(livePresence(database).where("node", "=", node).where("node_only", "=", 1));
  const rows = await database
    .selectFrom(anywhere.unionAll(onlyHere).as("listed"))
    .select(["game", "listed_room"])
    .select(({ fn }) => [
      fn.max("label").as("label"),
      fn.max("joinable").as("joinable"),
      fn.max("watchable").as("watchable"),
    ])
    .groupBy(["game", "listed_room"])
    .orderBy(sql`max(joinable)`, "desc")
    .orderBy(sql`min(since)`)
    .limit(SAMPLE)
    .execute();
  return rows.map(listedGameOf);
}

/** The summary as seen from `node`, which includes the games that only that node can reach. */
export async function readOnlineSummary(database: Database, node: string): Promise<OnlineSummary> {
  const totals = await database
    .selectFrom("nodes")
    .where("until", ">", Date.now())
    .select([
      sql<number>`coalesce(sum(players), 0)`.as("count"),
      sql<number>`coalesce(sum(games + case when id = ${node} then node_only_games else 0 end), 0)`.as("gameCount"),
      sql<number>`count(*)`.as("nodeCount"),
    ])
    .executeTakeFirstOrThrow();
  const byGame = await database
    .selectFrom("node_games")
    .where("node", "in", liveNodes(database))
    .select(["game", sql<number>`sum(players)`.as("players")])
    .groupBy("game")
    .execute();
  return {
    ...totals,
    countByGame: new Map(byGame.map(({ game, players }) => [game, players])),
    players: await samplePlayers(database),
    games: await sampleGames(database, node),
  };
}
