// What students hand in. Each has one hand-in for an assignment, and the next replaces it with all its games.

import type { Selectable } from "kysely";
import { formatZonedTime } from "../../../base/dates.ts";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { isOnRoster } from "../../accounts/store/personal-codes.ts";
import { type BotRecord, botKey, botsById } from "../../bots/store/records.ts";
import { deleteRevisions } from "../../bots/store/revisions.ts";
import {
  ASSIGNMENTS_TOPIC,
  type Assignment,
  assignmentKey,
  deadlineOf,
  gameCountOf,
  keysOfAssignment,
  requireAssignment,
} from "./assignments.ts";
import { deleteGoalGames } from "./goal-games.ts";

type HandInRow = Selectable<Schema["hand_ins"]>;

export interface Handing {
  /** The assignment's. */
  readonly name: string;
  readonly playerId: number;
  readonly game: string;
  /** When the whole file had arrived. The trial that follows makes nobody late. */
  readonly time: number;
  readonly timeZone: string | undefined;
}

/** Throws unless that student may hand in a bot for that game at that time. */
export async function requireOpen(
  database: Database,
  { name, playerId, game, time, timeZone }: Handing,
): Promise<Assignment> {
  const assignment = await requireAssignment(database, name);
  const title = quote(assignment.name);
  if (!(await isOnRoster(database, playerId)))
    throw new Failure(
      `${title} is for the class list, and you are not signed in as somebody on it; come with the personal code on your card.`,
    );
  if (assignment.game !== game) throw new Failure(`${title} needs a bot for ${assignment.game}, not for ${game}.`);
  const due = await deadlineOf(database, assignment, playerId);
  if (time > due)
    throw new Failure(
      `${title} was due on ${formatZonedTime(due, timeZone)}, so nothing was handed in. Your teacher can give you an extension.`,
    );
  return assignment;
}

/** A removed bot has kept its code only for this. */
async function releaseRevision(database: Database, botId: number): Promise<void> {
  await lock(database, [botKey(botId)]);
  const removed = database.selectFrom("bots").select("id").where("id", "=", botId).where("name_key", "is", null);
  if (await removed.executeTakeFirst()) await deleteRevisions(database, botId);
}

async function deleteHandIn(database: Database, id: number): Promise<void> {
  await deleteGoalGames(database, id);
  const gone = await database.deleteFrom("hand_ins").where("id", "=", id).returning("bot_id").executeTakeFirst();
  if (gone) await releaseRevision(database, gone.bot_id);
}

/**
 * A marked replay shows its seed, so code that is changed afterwards, under an extension, gets the next set of seeds. The
 * same code keeps its games.
 */
function seedsAfter(earlier: HandInRow, fingerprint: string, games: number): Pick<HandInRow, "seed_set" | "sets_seen"> {
  const sets_seen = Math.max(earlier.sets_seen, earlier.marking_left < games ? earlier.seed_set + 1 : 0);
  return { sets_seen, seed_set: fingerprint === earlier.fingerprint ? earlier.seed_set : sets_seen };
}

export async function insertHandIn(
  { database, announce }: Transaction,
  handing: Handing,
  bot: BotRecord,
  fingerprint: string,
): Promise<void> {
  await lock(database, [assignmentKey(handing.name)]);
  const assignment = await requireOpen(database, handing);
  const earlier = await database
    .selectFrom("hand_ins")
    .selectAll()
    .where("assignment_id", "=", assignment.id)
    .where("player_id", "=", handing.playerId)
    .executeTakeFirst();
  if (earlier && earlier.created_at > handing.time)
    throw new Failure(
      `You handed in another file for ${quote(assignment.name)} while this one was tried, and that one counts.`,
    );
  const games = gameCountOf(assignment);
  if (earlier) await deleteHandIn(database, earlier.id);
  await database
    .insertInto("hand_ins")
    .values({
      assignment_id: assignment.id,
      player_id: handing.playerId,
      bot_id: bot.id,
      revision: bot.revision,
      fingerprint,
      created_at: handing.time,
      practice_left: games,
      marking_left: games,
      ...(earlier && seedsAfter(earlier, fingerprint, games)),
    })
    .execute();
  announce(ASSIGNMENTS_TOPIC);
}

export async function removeAssignment(store: Store, { id, name, goals }: Assignment): Promise<void> {
  await store.writeInSteps(async (database, announce) => {
    const next = await database
      .selectFrom("hand_ins")
      .select("id")
      .where("assignment_id", "=", id)
      .limit(1)
      .executeTakeFirst();
    if (next) await deleteHandIn(database, next.id);
    else {
      await database.deleteFrom("assignments").where("id", "=", id).execute();
      for (const { bot_id } of goals) if (bot_id !== null) await releaseRevision(database, bot_id);
      announce(ASSIGNMENTS_TOPIC);
    }
    return next !== undefined;
  }, keysOfAssignment({ name, goals }));
}

/** Void games are played again. So are those against a handed-in bot that has a newer revision by now. Returns how many. */
export async function remarkAssignment(store: Store, { id, name, goals }: Assignment): Promise<number> {
  const handIns = await store.write(async (database) => {
    for (const bot of await botsById(
      database,
      goals.flatMap(({ bot_id }) => bot_id ?? []),
    ))
      if (!bot.retired && bot.revision > 0)
        await database
          .updateTable("goals")
          .set({ revision: bot.revision })
          .where("assignment_id", "=", id)
          .where("bot_id", "=", bot.id)
          .execute();
    return database.selectFrom("hand_ins").select("id").where("assignment_id", "=", id).execute();
  }, keysOfAssignment({ name, goals }));
  let count = 0;
  for (const handIn of handIns) {
    count += await store.write((database, announce) => {
      announce(ASSIGNMENTS_TOPIC);
      return deleteGoalGames(database, handIn.id, id);
    }, []);
    await store.rest();
  }
  return count;
}

/** Before the player's bots are erased. A goal against one of them can no longer be played. */
export async function eraseHomework(store: Store, ownerId: number): Promise<void> {
  await store.writeInSteps(
    async (database) => {
      const bots = database.selectFrom("bots").select("id").where("owner_id", "=", ownerId);
      const next = await database
        .selectFrom("hand_ins")
        .select("id")
        .where("bot_id", "in", bots)
        .limit(1)
        .executeTakeFirst();
      if (next) await deleteHandIn(database, next.id);
      else await database.updateTable("goals").set({ revision: 0 }).where("bot_id", "in", bots).execute();
      return next !== undefined;
    },
    [playerKey(ownerId)],
  );
}
