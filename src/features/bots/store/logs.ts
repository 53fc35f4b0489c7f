// What each bot printed in its games, and its faults.

import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { printableLines } from "../../../base/text.ts";
import type { LogKind } from "../../../db/bot-schema.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { releaseReplay } from "../../replays/store/replays.ts";
import type { BotClient, BotLog, Fault } from "./client.ts";

/** Each bot keeps this many games of the ladder, and the logs of this many other games. Those of homework all stay. */
export const KEPT = { ladder: 50, other: 200 };

export interface PackedLog {
  readonly seat: number;
  readonly botId: number;
  readonly fault: Fault | undefined;
  readonly data: Uint8Array;
}

/** Of its last game, if the arcade knows the bot by name. Done before the transaction that stores it, to keep that short. */
export async function packLog({ connection, game, log }: BotClient, seat: number): Promise<PackedLog | undefined> {
  const botId = connection.who?.bot;
  if (botId === undefined) return undefined;
  const fault = game.fault && { ...game.fault, message: printableLines(game.fault.message) };
  return { seat, botId, fault, data: await promisify(gzip)(JSON.stringify(log)) };
}

/** With its logs and its replay. */
export async function deleteBotMatch(database: Database, id: number): Promise<void> {
  await database.deleteFrom("match_seats").where("match_id", "=", id).execute();
  const match = await database.deleteFrom("matches").where("id", "=", id).returning("replay_id").executeTakeFirst();
  if (match?.replay_id) await releaseReplay(database, match.replay_id);
}

async function forgetLadderGame(database: Database, id: number): Promise<void> {
  const kept = await database.selectFrom("bot_logs").select("seat").where("match_id", "=", id).executeTakeFirst();
  if (!kept) await deleteBotMatch(database, id);
}

/** Deletes all but the newest logs of one kind, and the ladder's games that no other bot still keeps. */
export async function pruneLogs(
  database: Database,
  botId: number,
  kind: keyof typeof KEPT,
  kept: number,
): Promise<void> {
  const own = database.selectFrom("bot_logs").where("bot_id", "=", botId).where("kind", "=", kind);
  const newestOld = own.select("match_id").orderBy("match_id", "desc").limit(1).offset(kept);
  const old = await database
    .deleteFrom("bot_logs")
    .where("bot_id", "=", botId)
    .where("kind", "=", kind)
    .where("match_id", "<=", newestOld)
    .returning("match_id")
    .execute();
  for (const { match_id } of kind === "ladder" ? old : []) await forgetLadderGame(database, match_id);
}

export async function insertLog(
  database: Database,
  matchId: number,
  log: PackedLog,
  kind: LogKind = "other",
): Promise<void> {
  const { seat, botId, fault, data } = log;
  // The bot may have been removed or erased during the game. Homework outlasts its bot.
  const bots = database.selectFrom("bots").select("id").where("name_key", "is not", null);
  if (kind !== "homework" && !(await bots.where("id", "=", botId).executeTakeFirst())) return;
  if (fault)
    await database
      .updateTable("match_seats")
      .set({ fault: JSON.stringify(fault) })
      .where("match_id", "=", matchId)
      .where("seat", "=", seat)
      .execute();
  await database
    .insertInto("bot_logs")
    .values({ match_id: matchId, seat, bot_id: botId, kind, data })
    .onConflict((key) => key.columns(["match_id", "seat"]).doNothing())
    .execute();
  if (kind !== "homework") await pruneLogs(database, botId, kind, KEPT[kind]);
}

/** Nothing if it is no longer kept. */
export async function loadLog(store: Store, matchId: number, seat: number): Promise<BotLog | undefined> {
  const row = await store.read((database) =>
    database
      .selectFrom("bot_logs")
      .select("data")
      .where("match_id", "=", matchId)
      .where("seat", "=", seat)
      .executeTakeFirst(),
  );
  return row && JSON.parse((await promisify(gunzip)(row.data)).toString());
}
