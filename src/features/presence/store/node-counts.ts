// Each node counts its own sessions. A player or game that is on several nodes is counted only by the node with the
// lowest ID, so the sums have no duplicates.
import { type RawBuilder, sql } from "kysely";
import type { Database, Schema } from "../../../db/schema.ts";
import { liveNodes, livePresence, VISIBLE } from "./online-summary.ts";

export type SessionRow = Schema["presence"];

export interface NodeCounts {
  readonly players: number;
  readonly games: number;
  readonly nodeOnlyGames: number;
  /** The menu is the game "". */
  readonly playersByGame: ReadonlyMap<string, number>;
}

/** How many sessions on nodes with lower IDs share a session's player, player and game, or room. */
interface Overlap {
  readonly player: number;
  readonly playerInGame: number;
  readonly room: number;
}

/** By slot. Most sessions have no overlap, and no entry. */
export type Overlaps = ReadonlyMap<number, Overlap>;

export function countSessions(rows: readonly SessionRow[], overlaps: Overlaps): NodeCounts {
  const players = new Set<number>();
  const games = new Set<string>();
  const nodeOnlyGames = new Set<string>();
  const byGame = new Map<string, Set<number>>();
  for (const { slot, visible, player_id, game, listed_room, node_only } of rows) {
    if (!visible) continue;
    const overlap = overlaps.get(slot);
    if (!overlap?.player) players.add(player_id);
    if (!overlap?.playerInGame) byGame.set(game ?? "", (byGame.get(game ?? "") ?? new Set<number>()).add(player_id));
    if (listed_room !== null && !overlap?.room) (node_only ? nodeOnlyGames : games).add(`${game} ${listed_room}`);
  }
  return {
    players: players.size,
    games: games.size,
    nodeOnlyGames: nodeOnlyGames.size,
    playersByGame: new Map(Array.from(byGame, ([game, ids]) => [game, ids.size])),
  };
}

/** Stores a node's counts, and renews its lease to `until`. */
export async function storeCounts(database: Database, node: string, counts: NodeCounts, until: number): Promise<void> {
  const row = { until, players: counts.players, games: counts.games, node_only_games: counts.nodeOnlyGames };
  await database
    .insertInto("nodes")
    .values({ id: node, ...row })
    .onConflict((key) => key.column("id").doUpdateSet(row))
    .execute();
  await database.deleteFrom("node_games").where("node", "=", node).execute();
  const games = Array.from(counts.playersByGame, ([game, players]) => ({ node, game, players }));
  if (games.length > 0) await database.insertInto("node_games").values(games).execute();
}

/**
 * Reads the overlaps of the node's sessions in those slots, or in all. It uses indexed subqueries, since a join would
 * let the planner scan every other session.
 */
export async function readOverlaps(database: Database, node: string, slots?: readonly number[]): Promise<Overlaps> {
  const earlier = (condition: RawBuilder<boolean>): RawBuilder<number> =>
    sql`(select count(*) from presence as other where ${condition} and other.node < ${node} and other.visible = 1
      and coalesce(other.node in ${liveNodes(database)}, false))`;
  const samePlayer = sql<boolean>`other.player_id = presence.player_id`;
  const sameGame = sql<boolean>`coalesce(other.game, '') = coalesce(presence.game, '')`;
  const sameRoom = sql<boolean>`other.listed_room = presence.listed_room and other.node_only + presence.node_only = 0`;
  const player = earlier(samePlayer);
  const room = earlier(sql`${sameRoom} and ${sameGame}`);
  const own = database.selectFrom("presence").where("node", "=", node);
  const rows = await (slots ? own.where("slot", "in", slots) : own)
    .where(VISIBLE)
    .where(sql<boolean>`${player} + ${room} > 0`)
    .select(["slot", player.as("player"), room.as("room")])
    .select(earlier(sql`${samePlayer} and ${sameGame}`).as("playerInGame"))
    .execute();
  return new Map(rows.map((row) => [row.slot, row]));
}

/** The nodes with higher IDs whose counts depend on these rows, which have just been stored or removed. */
export async function dependentNodes(database: Database, node: string, rows: readonly SessionRow[]): Promise<string[]> {
  const players = rows.map(({ player_id }) => player_id);
  const rooms = rows.flatMap(({ listed_room, node_only }) => (node_only ? [] : (listed_room ?? [])));
  const found = await livePresence(database)
    .select("node")
    .where(sql<boolean>`node || '' > ${node}`)
    .where((row) =>
      row.or([row("player_id", "in", players), ...(rooms.length > 0 ? [row("listed_room", "in", rooms)] : [])]),
    )
    .execute();
  return [...new Set(found.map((row) => row.node))];
}
