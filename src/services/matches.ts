import type { Selectable } from "kysely";
import type { Database, Schema } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { shownName } from "./names.ts";
import { rate } from "./ratings.ts";
import { insertReplay, packReplay, type ReplayDocument } from "./replays.ts";

/** A process renews the seats of its players well within this, so that after a crash they count as empty. */
export const SEAT_TIME = 15_000;
export const SEAT_COLUMNS = [
  { id: "first_id", until: "first_until" },
  { id: "second_id", until: "second_until" },
] as const;

export interface Seated {
  readonly id: number;
  readonly name: string;
  readonly rating: number | null;
}

export interface MatchRow extends Selectable<Schema["matches"]> {
  /** Nobody, where the computer plays or the seat is still open. */
  readonly players: readonly [Seated | undefined, Seated | undefined];
}

export function matchTopic(id: number): string {
  return `match ${id}`;
}

interface Filter {
  readonly id?: number;
  readonly code?: string;
  readonly status?: MatchRow["status"];
  readonly playerId?: number;
  readonly betweenPeople?: boolean;
  /** Only those that anyone may watch, and that somebody is at. */
  readonly onShow?: boolean;
}

/** Newest first. */
async function selectMatches(database: Database, filter: Filter, limit = 1): Promise<MatchRow[]> {
  let query = database
    .selectFrom("matches")
    .leftJoin("players as first", "first.id", "first_id")
    .leftJoin("players as second", "second.id", "second_id")
    .leftJoin("ratings as first_rating", "first_rating.player_id", "first_id")
    .leftJoin("ratings as second_rating", "second_rating.player_id", "second_id")
    .selectAll("matches")
    .select(["first.name as name0", "first.name_key as key0", "first_rating.rating as rating0"])
    .select(["second.name as name1", "second.name_key as key1", "second_rating.rating as rating1"]);
  const { id, code, status, playerId, betweenPeople, onShow } = filter;
  if (betweenPeople) query = query.where("level", "is", null);
  if (id !== undefined) query = query.where("matches.id", "=", id);
  if (code !== undefined) query = query.where("code", "=", code);
  if (status !== undefined) query = query.where("status", "=", status);
  if (playerId !== undefined)
    query = query.where((row) => row.or(SEAT_COLUMNS.map((seat) => row(seat.id, "=", playerId))));
  if (onShow) {
    query = query
      .where("listed", "=", 1)
      .where((row) => row.or(SEAT_COLUMNS.map((seat) => row(seat.until, ">", Date.now()))));
  }
  const rows = await query.orderBy("matches.id", "desc").limit(limit).execute();
  const seated = (
    player: number | null,
    name: string | null,
    key: string | null,
    rating: number | null,
  ): Seated | undefined =>
    player === null ? undefined : { id: player, name: shownName({ name: name ?? "", name_key: key }), rating };
  return rows.map(({ name0, key0, rating0, name1, key1, rating1, ...row }) => ({
    ...row,
    players: [seated(row.first_id, name0, key0, rating0), seated(row.second_id, name1, key1, rating1)],
  }));
}

export function findMatches(store: Store, filter: Filter, limit?: number): Promise<MatchRow[]> {
  return store.read((database) => selectMatches(database, filter, limit));
}

/** Marks the first seats of some matches and the second seats of others as taken until that time. */
export function holdSeats(store: Store, matches: readonly (readonly number[])[], time: number): Promise<void> {
  return store.write(async (database, announce) => {
    for (const [seat, { until }] of SEAT_COLUMNS.entries()) {
      const ids = matches[seat] ?? [];
      if (ids.length > 0)
        await database
          .updateTable("matches")
          .set({ [until]: time })
          .where("id", "in", ids)
          .execute();
      if (ids.length === 1) announce(matchTopic(ids[0] ?? 0));
    }
  });
}

export interface Progress {
  readonly revision: number;
  readonly played_time: number;
  readonly moves: string;
}

export interface Conclusion {
  readonly ending: string;
  readonly winner: number | null;
  /** Whether it goes into the ratings, if the match is rated. */
  readonly counts: boolean;
  readonly replay: ReplayDocument;
}

/** Stores the next revision, unless another process was first. The end of a match, its replay and its ratings are one change. */
export async function saveProgress(store: Store, id: number, progress: Progress, end?: Conclusion): Promise<boolean> {
  const replay = end && (await packReplay(end.replay));
  return store.write(async (database, announce) => {
    const match = database.updateTable("matches").where("id", "=", id);
    const row = await match
      .set({ ...progress, changed_at: Date.now() })
      .where("revision", "=", progress.revision - 1)
      .returning(["first_id", "second_id", "rated"])
      .executeTakeFirst();
    announce(matchTopic(id));
    if (!row || !end || !replay) return row !== undefined;
    const { first_id: first, second_id: second } = row;
    const gain =
      row.rated && end.counts && first && second && first !== second
        ? await rate(database, first, second, end.winner)
        : null;
    const replay_id = await insertReplay(database, replay);
    await match.set({ status: "over", ending: end.ending, winner: end.winner, gain, replay_id }).execute();
    return true;
  });
}
