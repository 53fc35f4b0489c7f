// Questions about who is online that a player asks. A list reads all sessions, so ask when a player does, and not whenever
// the crowd changes.
import { type RawBuilder, sql } from "kysely";
import { printable } from "../base/text.ts";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { type ListedGame, listedGameOf, livePresence, VISIBLE } from "./crowd.ts";
import { nameKey, shownName } from "./names.ts";

/** Where a player is. With several sessions, that is the newest that can be reached, or else the newest in a game. */
export interface Position {
  /** There is none in the menu. */
  readonly game: string | undefined;
  /** What they play, if it can be joined or watched from this node. */
  readonly listed: ListedGame | undefined;
}

export interface OnlinePlayer extends Position {
  readonly id: number;
  /** As others see it. */
  readonly name: string;
  readonly guest: boolean;
}

export interface OnlineQuery {
  /** A part of a name. */
  readonly search?: string;
  readonly limit: number;
  readonly offset?: number;
}

export interface OnlinePage {
  /** How many match, on all pages. */
  readonly total: number;
  readonly players: readonly OnlinePlayer[];
}

async function selectPositions(database: Database, node: string, ids: number[]): Promise<Map<number, Position>> {
  const positions = new Map<number, Position>();
  if (ids.length === 0) return positions;
  const sessions = livePresence(database).where(VISIBLE).where("player_id", "in", ids).selectAll();
  const rank = ({ game, listed }: Position): number => (listed ? 2 : game ? 1 : 0);
  for (const row of await sessions.orderBy("since").execute()) {
    const reachable = row.listed_room !== null && (!row.node_only || row.node === node);
    const position = { game: row.game || undefined, listed: reachable ? listedGameOf(row) : undefined };
    const known = positions.get(row.player_id);
    if (!known || rank(position) >= rank(known)) positions.set(row.player_id, position);
  }
  return positions;
}

/** Nothing if they are not online. */
export async function positionOf(store: Store, playerId: number): Promise<Position | undefined> {
  return (await store.read((database) => selectPositions(database, store.bus.node, [playerId]))).get(playerId);
}

function nameHas(search: string): RawBuilder<boolean> {
  const pattern = (text: string): string => `%${text.replace(/[!%_]/g, "!$&")}%`;
  // A hidden player's key is still that of their real name.
  return sql`(lower(name) like lower(${pattern(search)}) escape '!'
    or hidden_name is null and name_key like ${pattern(nameKey(search))} escape '!')`;
}

/** In the order of their names. */
export function listOnline(store: Store, { search = "", limit, offset = 0 }: OnlineQuery): Promise<OnlinePage> {
  return store.read(async (database) => {
    const online = database
      .selectFrom("players")
      .where("id", "in", livePresence(database).where(VISIBLE).select("player_id"))
      .where(nameHas(printable(search).trim()));
    const { total } = await online.select(sql<number>`count(*)`.as("total")).executeTakeFirstOrThrow();
    const page = online.orderBy(sql`lower(name)`).orderBy("id").limit(limit).offset(offset);
    const rows = await page.select(["id", "name", "name_key"]).execute();
    const ids = rows.map(({ id }) => id);
    const positions = await selectPositions(database, store.bus.node, ids);
    const players = rows.flatMap((row) => {
      const position = positions.get(row.id);
      return position ? { id: row.id, name: shownName(row), guest: row.name_key === null, ...position } : [];
    });
    return { total, players };
  });
}
