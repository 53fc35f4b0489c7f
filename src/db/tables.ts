import type { ArcadeSchema, Database } from "./schema.ts";
import type { Storage, TableSpec, Tables } from "./storage.ts";

type PersistentTable = Exclude<keyof ArcadeSchema, "migrations" | "messages" | "nodes" | "node_games" | "presence">;

const ARCADE_TABLES: Readonly<Record<PersistentTable, TableSpec>> = {
  facts: { key: ["key"] },
  storages: { key: ["game"] },
  players: { key: ["id"], generated: true, showsUse: true },
  identities: { key: ["kind", "value"], player: "player_id" },
  roster: { key: ["player_id"], player: "player_id" },
  leavers: { key: ["player_id"], player: "player_id" },
  link_codes: { key: ["code"] },
  bans: { key: ["player_id"], player: "player_id" },
  inbox: { key: ["id"], generated: true },
  replay_maps: { key: ["hash"], bulky: true },
  replays: { key: ["id"], generated: true, bulky: true },
  scores: { key: ["id"], generated: true, player: "player_id" },
  score_tables: { key: ["game", "setting"] },
  best_scores: { key: ["period", "game", "setting", "player_id", "alias"] },
  progress: { key: ["player_id", "game"] },
  maps: { key: ["id"], generated: true, player: "owner_id" },
  map_lines: { key: ["map_id", "y"] },
  sources: { key: ["hash"], bulky: true },
  bots: { key: ["id"], generated: true, player: "owner_id" },
  bot_revisions: { key: ["bot_id", "revision"] },
  outside_games: { key: ["id"], player: "author_id" },
  game_revisions: { key: ["id"], generated: true },
  game_players: { key: ["game", "player_id"] },
  code_drafts: { key: ["id"], bulky: true, player: "player_id" },
  draft_offers: { key: ["player_id"] },
  ladder_ratings: { key: ["game", "version", "competitor"] },
  matches: { key: ["id"], generated: true },
  match_seats: { key: ["match_id", "seat"], player: "player_id" },
  bot_logs: { key: ["match_id", "seat"] },
  assignments: { key: ["id"], generated: true },
  goals: { key: ["assignment_id", "goal"] },
  extensions: { key: ["assignment_id", "player_id"], player: "player_id" },
  hand_ins: { key: ["id"], generated: true, player: "player_id" },
  goal_games: { key: ["hand_in_id", "marking", "goal", "number"] },
  events: { key: ["id"], generated: true, bulky: true },
  entrants: { key: ["id"], generated: true, player: "player_id" },
  fixtures: { key: ["id"], generated: true },
  host_log: { key: ["id"], generated: true },
  reports: { key: ["id"], generated: true, player: "reporter_id" },
  evidence: { key: ["key"], bulky: true },
  challenges: { key: ["id"], generated: true },
  mutes: { key: ["player_id", "muted_id"] },
  ratings: { key: ["player_id", "type"] },
};

export interface StoredTable extends TableSpec {
  readonly name: string;
}

/** All persistent tables, each after the tables that it refers to. The `storages` table describes those of absent games. */
export async function listTables(database: Database, storages: readonly Storage[]): Promise<StoredTable[]> {
  const stored = await database.selectFrom("storages").select(["game", "tables"]).orderBy("game").execute();
  const absent = stored.filter(({ game }) => !storages.some(({ id }) => id === game));
  const groups: Tables[] = [
    ARCADE_TABLES,
    ...storages.map(({ tables }) => tables),
    ...absent.map(({ tables }) => JSON.parse(tables)),
  ];
  return groups.flatMap((tables) => Object.entries(tables).map(([name, spec]) => ({ ...spec, name })));
}

/**
 * Has each game move one player's rows to another. An absent game catches up when a build that has it opens the
 * database.
 */
export async function mergeInGames(
  database: Database,
  storages: readonly Storage[],
  from: number,
  to: number,
): Promise<void> {
  for (const storage of storages) await storage.mergePlayers?.(database, from, to);
  const present = storages.map(({ id }) => id);
  await database
    .updateTable("storages")
    .set({ missed_merges: 1 })
    .$if(present.length > 0, (query) => query.where("game", "not in", present))
    .execute();
}
