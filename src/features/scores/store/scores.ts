// Two summaries keep the queries from growing with the number of scores: `score_tables` has a row for each table, and
// `best_scores` one for each of its players.

import { type RawBuilder, sql } from "kysely";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import { type Period, periodStart } from "../../../base/periods.ts";
import { printable } from "../../../base/text.ts";
import { containing } from "../../../db/like.ts";
import { beforeCommit, lock, lockAll, playerKey, REMOVAL_KEY } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { shownName } from "../../accounts/store/names.ts";
import { currentSelf, type Player } from "../../accounts/store/players.ts";
import { strikeFromContest } from "../../events/store/removed-scores.ts";
import { countPlays } from "../../gallery/store/plays.ts";
import { HIDDEN, MAPS_KEY } from "../../moderation/store/policy.ts";
import type { ReplayDocument } from "../../replays/store/replay-json.ts";
import { insertReplay, packReplay, releaseReplay } from "../../replays/store/replays.ts";
import { raiseBests, rebuildBests, scoreOf } from "./best-scores.ts";
import type { Score, ScoreTable } from "./score-types.ts";
import { type OpenGame, shownWith } from "./shown-tables.ts";

interface NewScore extends ScoreTable {
  readonly score: number;
  readonly playerId: number;
  /** A name to show instead of the player's. */
  readonly name?: string;
  /** When the game ended, if not now. */
  readonly playedAt?: number;
}

export interface SavedScore {
  readonly id: number;
  readonly replay: number;
}

/** Every score of a table changes its row, so a write changes that row last. */
function changeTable(database: Database, { game, setting }: ScoreTable, run: () => Promise<unknown>): Promise<void> {
  return beforeCommit(database, `table ${game} ${setting}`, run);
}

function isTable({ game, setting }: ScoreTable): RawBuilder<boolean> {
  return sql`game = ${game} and setting = ${setting}`;
}

/** Sets or clears a bit of `HIDDEN_REASON`. */
export function setTableHidden(database: Database, table: ScoreTable, bit: number, hidden: boolean): Promise<void> {
  const change = { hidden: hidden ? sql<number>`hidden | ${sql.lit(bit)}` : sql<number>`hidden & ${sql.lit(~bit)}` };
  return changeTable(database, table, () =>
    database.updateTable("score_tables").set(change).where(isTable(table)).execute(),
  );
}

async function storeScore(database: Database, entry: NewScore, player: Player, replay: number): Promise<number> {
  const { game, setting, score, map = null } = entry;
  const stored = database.selectFrom("maps").where("game", "=", game).where("name", "=", map);
  const map_owner_id = map === null ? null : stored.select("owner_id");
  // A map may have been hidden during its first game.
  const hidden = map === null ? 0 : sql<number>`coalesce(${stored.select("held")}, 0) & ${sql.lit(HIDDEN)}`;
  const played_at = entry.playedAt ?? Date.now();
  const name = entry.name === undefined ? null : printable(entry.name);
  const table = database.selectFrom("score_tables").select("game").where(isTable(entry));
  if (map !== null && !(await table.executeTakeFirst())) await lock(database, [MAPS_KEY]);
  await lock(database, [playerKey(player.id)]);
  const row = { game, setting, score, player_id: player.id, played_at };
  const { id } = await database
    .insertInto("scores")
    .values({ ...row, name, replay_id: replay })
    .returning("id")
    .executeTakeFirstOrThrow();
  await raiseBests(database, { ...row, score_id: id, alias: name === player.name ? "" : (name ?? "") });
  await changeTable(database, entry, () =>
    database
      .insertInto("score_tables")
      .values({ game, setting, plays: 1, played_at, map_name: map, map_owner_id, hidden })
      .onConflict((key) =>
        key.columns(["game", "setting"]).doUpdateSet({ plays: sql`score_tables.plays + 1`, played_at }),
      )
      .execute(),
  );
  return id;
}

/** The player may have been linked into another since the game began. */
async function scorer(database: Database, { playerId }: NewScore): Promise<Player> {
  const player = await currentSelf(database, playerId);
  if (!player) throw new Failure("This player is no longer known.");
  return player;
}

export async function insertScore(database: Database, entry: NewScore, replay: number): Promise<number> {
  return storeScore(database, entry, await scorer(database, entry), replay);
}

/** Finds the score of an earlier try, which may have been committed although the reply was lost. */
export function findSavedScore(
  store: Store,
  entry: Required<Pick<NewScore, "playedAt">> & NewScore,
): Promise<SavedScore | undefined> {
  return store.read((database) =>
    database
      .selectFrom("scores")
      .select(["id", "replay_id as replay"])
      .where("game", "=", entry.game)
      .where("setting", "=", entry.setting)
      .where("score", "=", entry.score)
      .where("player_id", "=", entry.playerId)
      .where("played_at", "=", entry.playedAt)
      .executeTakeFirst(),
  );
}

/** Stores a score with its replay. `also` must lock what it reads and changes. */
export async function saveScore(
  store: Store,
  entry: NewScore,
  document: ReplayDocument,
  also?: (transaction: Transaction, score: number, replayId: number) => Promise<void>,
): Promise<SavedScore> {
  const packed = await packReplay(document);
  return store.write(
    async (database, announce) => {
      const player = await scorer(database, entry);
      if (player.erased) throw new Failure("This player has been erased.");
      const replay = await insertReplay(database, packed);
      await also?.({ database, announce }, entry.score, replay);
      if ("source" in document) await countPlays(database, entry.game, [player.id]);
      return { id: await storeScore(database, entry, player, replay), replay };
    },
    [playerKey(entry.playerId)],
  );
}

/** Every score, however many one player has. Of equal scores, the earlier ranks higher. */
export async function topScores(
  store: Store,
  { game, setting }: ScoreTable,
  limit: number,
  offset = 0,
): Promise<Score[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("scores")
      .innerJoin("players", "players.id", "scores.player_id")
      .select(["scores.id", "scores.name as given", "players.name", "name_key", "score", "played_at", "replay_id"])
      .where("game", "=", game)
      .where("setting", "=", setting)
      .orderBy("score", "desc")
      .orderBy("scores.id")
      .limit(limit)
      .offset(offset)
      .execute(),
  );
  return rows.map((row, index) => scoreOf({ game, setting }, offset + index + 1, row));
}

export interface TableQuery {
  readonly game?: string;
  /** Words that the game or setting must contain. */
  readonly search?: string;
  /** Only tables that have been played in this period. */
  readonly period?: Period;
  /** Among the most played, handed-in games come last, so that they never push the others off a page. */
  readonly order: "most played" | "last played";
  readonly limit?: number;
  readonly offset?: number;
}

function matching(games: readonly OpenGame[], search: string): RawBuilder<boolean> {
  const patterns = printable(search).split(" ").filter(Boolean).slice(0, 10).map(containing);
  const tests = patterns.map((pattern) => sql`lower(game || ' ' || setting) like lower(${pattern}) escape '!'`);
  return sql<boolean>`${sql.join([sql`hidden = 0`, shownWith(games), ...tests], sql` and `)}`;
}

/** The tables that have a score, for a reader who can open these games. */
export function scoreTables(
  store: Store,
  { game, search = "", period = "all", order, limit, offset = 0 }: TableQuery,
  games: readonly OpenGame[] = [],
): Promise<ScoreTable[]> {
  return store.read((database) => {
    let query = database.selectFrom("score_tables").select(["game", "setting"]).where(matching(games, search));
    if (period !== "all") query = query.where("played_at", ">=", periodStart(period));
    if (game !== undefined) query = query.where("game", "=", game);
    if (order === "most played") query = query.orderBy(sql`game in (select id from outside_games)`);
    query = query
      .orderBy(order === "most played" ? "plays" : "played_at", "desc")
      .orderBy("setting")
      .orderBy("game");
    return (limit === undefined ? query : query.limit(limit).offset(offset)).execute();
  });
}

export async function countTables(store: Store, search: string, games: readonly OpenGame[] = []): Promise<number> {
  const { count } = await store.read((database) =>
    database
      .selectFrom("score_tables")
      .select(({ fn }) => fn.countAll<number>().as("count"))
      .where(matching(games, search))
      .executeTakeFirstOrThrow(),
  );
  return count;
}

/** Returns the ID of the score's player. The caller must rebuild that player's bests. */
async function deleteScore(database: Database, id: number): Promise<number> {
  const row = await database.selectFrom("scores").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw new Failure(`There is no score id:${id}; "arcade scores" lists the IDs.`);
  await lock(database, [playerKey(row.player_id)]);
  await database.deleteFrom("scores").where("id", "=", id).execute();
  await changeTable(database, row, async () => {
    await database.updateTable("score_tables").set({ plays: sql`plays - 1` }).where(isTable(row)).execute();
    await database.deleteFrom("score_tables").where(isTable(row)).where("plays", "=", 0).execute();
  });
  await releaseReplay(database, row.replay_id);
  return row.player_id;
}

export function removeScoresOf(store: Store, playerId: number): Promise<void> {
  return store.writeInSteps(
    async (database) => {
      await database.deleteFrom("best_scores").where("player_id", "=", playerId).execute();
      const rows = await database
        .selectFrom("scores")
        .select("id")
        .where("player_id", "=", playerId)
        .limit(50)
        .execute();
      for (const { id } of rows) await deleteScore(database, id);
      return rows.length > 0;
    },
    [playerKey(playerId), REMOVAL_KEY],
  );
}

async function onlyScoreOf(database: Database, replay: number): Promise<number> {
  const rows = await database
    .selectFrom("scores")
    .innerJoin("players", "players.id", "player_id")
    .select(["scores.id", "players.name", "name_key", "score"])
    .where("replay_id", "=", replay)
    .orderBy("scores.id")
    .execute();
  const [first, second] = rows;
  if (!first) throw new Failure(`No score has the replay ${replay}; "arcade scores" lists the numbers.`);
  if (!second) return first.id;
  const choices = rows.map((row) => `id:${row.id} (${shownName(row)}, ${row.score})`).join(", ");
  throw new Failure(`Several scores share the replay ${replay}; give one of ${choices}.`);
}

/** By `id:NUMBER`, or by its replay's number if no other score has that. */
export function removeScore(store: Store, name: string): Promise<void> {
  const [, byId, number] = /^(id:)?(\d{1,15})$/.exec(name) ?? [];
  if (!number)
    throw new UsageFailure("Give a score's ID from \"arcade scores\", such as id:7, or its replay's number.");
  return store.write(
    async (database, announce) => {
      const id = byId ? Number(number) : await onlyScoreOf(database, Number(number));
      await strikeFromContest({ database, announce }, id);
      await rebuildBests(database, await deleteScore(database, id));
    },
    [REMOVAL_KEY],
  );
}

export function tablesWithSetting(database: Database, setting: string): Promise<ScoreTable[]> {
  return database.selectFrom("score_tables").select(["game", "setting"]).where("setting", "=", setting).execute();
}

/** Removes a table in which nobody can play any more, with its scores and the replays that nothing else refers to. */
export async function removeTable(database: Database, table: ScoreTable): Promise<void> {
  const players = await database.selectFrom("scores").select("player_id").distinct().where(isTable(table)).execute();
  await lock(database, [REMOVAL_KEY, ...players.map(({ player_id }) => playerKey(player_id))]);
  // Their rows in `best_scores` go with them.
  const scores = await database.deleteFrom("scores").where(isTable(table)).returning("replay_id").execute();
  for (const { replay_id } of scores) await releaseReplay(database, replay_id);
  await changeTable(database, table, () => database.deleteFrom("score_tables").where(isTable(table)).execute());
}

/** Runs alone, since anybody may be about to add a score under the old name. */
export async function renameTable(database: Database, table: ScoreTable, setting: string): Promise<void> {
  lockAll(database);
  const shown = { hidden: 0, map_name: null, map_owner_id: null };
  await database.updateTable("score_tables").set(shown).where(isTable(table)).execute();
  for (const name of ["scores", "score_tables", "best_scores"] as const)
    await database.updateTable(name).set({ setting }).where(isTable(table)).execute();
}
