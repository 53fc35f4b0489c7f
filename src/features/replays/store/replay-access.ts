// Replays are numbered in order, so a number is no secret. A private match's replay also needs the key from its link.

import { Missing } from "../../../base/failure.ts";
import type { Route } from "../../../base/route.ts";
import { quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { keyMatches, linkKey } from "../../hosting/store/link-keys.ts";
import { CODE_LENGTHS, HOMEWORK_CODE } from "../../matches/store/records.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import type { ReplayDocument } from "./replay-json.ts";
import { currentNames, whoIn, withNames } from "./replay-names.ts";
import { loadReplay } from "./replays.ts";

export interface ReplayReader {
  readonly id: number;
  readonly moderates: boolean;
}

/** Who played, or owns a bot that did, if the replay is of a private match. */
async function privatePlayers(database: Database, replay: number): Promise<(number | null)[] | undefined> {
  const seats = await database
    .selectFrom("matches")
    .innerJoin("match_seats", "match_id", "matches.id")
    .leftJoin("bots", "bots.id", "bot_id")
    .select(["matches.code", "player_id", "owner_id"])
    .where("replay_id", "=", replay)
    .where("listed", "=", 0)
    .execute();
  // A game between bots is not listed either, but it has no code to join by.
  if (seats[0]?.code.length === CODE_LENGTHS.stored || seats[0]?.code === HOMEWORK_CODE)
    return seats.map(({ player_id, owner_id }) => player_id ?? owner_id);
  // Release 0.1.0 stored a round of a private arena as scores, without a match.
  const scores = await database
    .selectFrom("scores")
    .select("player_id")
    .where("replay_id", "=", replay)
    .where("game", "=", "snake")
    .where("setting", "like", "arena, private%")
    .execute();
  return scores.length > 0 ? scores.map(({ player_id }) => player_id) : undefined;
}

function keyOf(store: Store, replay: number): Promise<string> {
  return linkKey(store, `replay ${replay}`);
}

/** The address of a stored replay. Whoever has it can watch, so give it only to somebody who may watch already. */
export async function replayRoute(store: Store, game: string, replay: number): Promise<Route> {
  const isPrivate = await store.read((database) => privatePlayers(database, replay));
  return { game, replay, key: isPrivate && (await keyOf(store, replay)) };
}

/** Throws unless the replay is public, or the viewer played in it, moderates, or has its key. */
export async function requireReplayAccess(
  store: Store,
  viewer: ReplayReader,
  replay: number,
  key: string | undefined,
): Promise<void> {
  if (viewer.moderates) return;
  const players = await store.read((database) => privatePlayers(database, replay));
  if (players && !players.includes(viewer.id) && !keyMatches(key, await keyOf(store, replay)))
    throw new Missing(`Replay ${replay} is of a private match; ask one of its players for the link.`);
}

/** All entrants get the same seeds, so a replay would let one of them rehearse a game that is yet to come. */
async function refuseContestReplay(database: Database, replayId: number): Promise<void> {
  const contest = await database
    .selectFrom("fixtures")
    .innerJoin("events", "events.id", "event_id")
    .select("name")
    .where("replay_id", "=", replayId)
    .where("format", "=", "scores")
    .where("status", "!=", "over")
    .executeTakeFirst();
  if (contest) throw new Missing(`That game can be watched once ${quote(contest.name)} is over.`);
}

/** A stored replay as anybody may see it. */
export async function loadPublicReplay(store: Store, id: number): Promise<ReplayDocument> {
  const document = await loadReplay(store, id);
  const hidden = await store.read((database) =>
    database
      .selectFrom("scores")
      .innerJoin("score_tables", (join) =>
        join.onRef("score_tables.game", "=", "scores.game").onRef("score_tables.setting", "=", "scores.setting"),
      )
      .select("id")
      .where("replay_id", "=", id)
      .where("hidden", "!=", 0)
      .executeTakeFirst(),
  );
  if (hidden || document.erased)
    throw new Missing(`Replay ${id} shows a map that has been ${hidden ? "hidden" : "erased"}.`);
  await store.read((database) => refuseContestReplay(database, id));
  const people = whoIn(document);
  return people.length === 0
    ? document
    : withNames(document, await store.read((database) => currentNames(database, people)));
}

/** With a limited number of attempts, a daily's replay would give its answer away. So until the day is over, it is its player's. */
export async function refuseDailyReplay(
  store: Store,
  viewer: ReplayReader,
  replay: number,
  today: ScoreTable,
): Promise<void> {
  const score = await store.read((database) =>
    database
      .selectFrom("scores")
      .select("player_id")
      .where("replay_id", "=", replay)
      .where("game", "=", today.game)
      .where("setting", "=", today.setting)
      .executeTakeFirst(),
  );
  if (score && score.player_id !== viewer.id) throw new Missing("That game can be watched once the day is over.");
}
