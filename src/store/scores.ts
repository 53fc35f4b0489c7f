import { Failure } from "../base/failure.ts";
import { printable } from "../base/text.ts";
import { shownName } from "./names.ts";
import { insertReplay, packReplay } from "./replays.ts";
import type { Store } from "./store.ts";

const MAX_TABLES = 200;

/** Scores are only compared within one game and setting. */
export interface ScoreTable {
  readonly game: string;
  readonly setting: string;
}

export interface Score extends ScoreTable {
  readonly rank: number;
  readonly name: string;
  readonly score: number;
  /** ISO 8601. */
  readonly time: string;
  /** The replay's number, which also identifies the score. */
  readonly replay: number;
}

export interface NewScore extends ScoreTable {
  readonly score: number;
  readonly playerId: number;
  readonly name: string | undefined;
  readonly replay: string;
}

/** Stores a score together with its replay. Of equal scores, the earlier ranks higher. */
export async function saveScore(store: Store, entry: NewScore): Promise<{ replay: number; rank: number }> {
  const { game, setting, score } = entry;
  const data = await packReplay(entry.replay);
  return store.write(async (database) => {
    const replay = await insertReplay(database, data);
    const name = entry.name === undefined ? null : printable(entry.name);
    await database
      .insertInto("scores")
      .values({ game, setting, score, name, player_id: entry.playerId, replay_id: replay, played_at: Date.now() })
      .execute();
    const { rank } = await database
      .selectFrom("scores")
      .select(({ fn }) => fn.countAll<number>().as("rank"))
      .where("game", "=", game)
      .where("setting", "=", setting)
      .where("score", ">=", score)
      .executeTakeFirstOrThrow();
    return { replay, rank };
  });
}

/** The scores of one game that several played, which share its replay. */
export async function saveScores(
  store: Store,
  table: ScoreTable,
  scores: readonly Pick<NewScore, "score" | "playerId">[],
  replay: string,
): Promise<void> {
  const data = await packReplay(replay);
  await store.write(async (database) => {
    const shared = { ...table, replay_id: await insertReplay(database, data), played_at: Date.now() };
    await database
      .insertInto("scores")
      .values(scores.map(({ score, playerId }) => ({ ...shared, score, player_id: playerId })))
      .execute();
  });
}

export async function topScores(store: Store, { game, setting }: ScoreTable, limit: number): Promise<Score[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("scores")
      .innerJoin("players", "players.id", "scores.player_id")
      .select(["scores.name as given", "players.name", "name_key", "score", "played_at", "replay_id"])
      .where("game", "=", game)
      .where("setting", "=", setting)
      .orderBy("score", "desc")
      .orderBy("scores.id")
      .limit(limit)
      .execute(),
  );
  return rows.map((row, index) => ({
    game,
    setting,
    rank: index + 1,
    name: row.given ?? shownName(row),
    score: row.score,
    time: new Date(row.played_at).toISOString(),
    replay: row.replay_id,
  }));
}

/** The tables that have a score, most played first. Every seed makes a table, so only so many are listed. */
export function scoreTables(store: Store, game?: string): Promise<ScoreTable[]> {
  return store.read((database) =>
    database
      .selectFrom("scores")
      .select(["game", "setting"])
      .$if(game !== undefined, (query) => query.where("game", "=", game ?? ""))
      .groupBy(["game", "setting"])
      .orderBy(({ fn }) => fn.countAll(), "desc")
      .orderBy("setting")
      .limit(MAX_TABLES)
      .execute(),
  );
}

export function removeScore(store: Store, replay: number): Promise<void> {
  return store.write(async (database) => {
    const { numDeletedRows } = await database
      .deleteFrom("scores")
      .where("replay_id", "=", replay)
      .executeTakeFirstOrThrow();
    if (!numDeletedRows) throw new Failure(`No score has the replay ${replay}; "arcade scores" lists the numbers.`);
    await database.deleteFrom("replays").where("id", "=", replay).execute();
  });
}
