// Drafts follow what becomes of their player.

import { Failure } from "../../../base/failure.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { unpackSource } from "../../code/store/sources.ts";
import { draftsTopic, RESERVE, requireRoom } from "./drafts.ts";

async function moveDrafts({ database, announce }: Transaction, from: number, to: number): Promise<void> {
  const moved = await database.selectFrom("code_drafts").select("size").where("player_id", "=", from).execute();
  const bytes = moved.reduce((sum, { size }) => sum + size, 0);
  await requireRoom(database, to, { count: moved.length, bytes }, RESERVE);
  await database.updateTable("code_drafts").set({ player_id: to }).where("player_id", "=", from).execute();
  announce(draftsTopic(to));
}

export async function mergeDrafts(transaction: Transaction, from: number, to: number): Promise<void> {
  await moveDrafts(transaction, from, to);
  await transaction.database.updateTable("draft_offers").set({ heir_id: to }).where("heir_id", "=", from).execute();
}

/** For a player whose only browser has signed in as the heir. Only the heir knows whether they are the same person. */
export async function offerDrafts(database: Database, from: number, heir: number): Promise<void> {
  await withdrawOffer(database, from);
  await database.insertInto("draft_offers").values({ player_id: from, heir_id: heir, accepted: 0 }).execute();
}

/** For a player who has come back. */
export async function withdrawOffer(database: Database, playerId: number): Promise<void> {
  await database.deleteFrom("draft_offers").where("player_id", "=", playerId).execute();
}

export interface DraftOffer {
  readonly from: number;
  readonly author: string;
  readonly names: readonly string[];
}

/** The newest that has drafts and no answer. */
export async function offerTo(database: Database, heir: number): Promise<DraftOffer | undefined> {
  const drafts = await database
    .selectFrom("draft_offers")
    .innerJoin("code_drafts", "code_drafts.player_id", "draft_offers.player_id")
    .innerJoin("players", "players.id", "draft_offers.player_id")
    .select(["players.id as from", "players.name as author", "code_drafts.name"])
    .where("heir_id", "=", heir)
    .where("accepted", "=", 0)
    .orderBy("changed_at", "desc")
    .limit(100)
    .execute();
  const [first] = drafts;
  const names = drafts.flatMap(({ from, name }) => (from === first?.from ? name : []));
  return first && { from: first.from, author: first.author, names };
}

/** Drafts that the heir turns down stay with their author, who has a personal code. */
export function answerOffer(store: Store, heir: number, from: number, accepted: boolean): Promise<void> {
  return store.write(async (database, announce) => {
    const offer = database.updateTable("draft_offers").set({ accepted: 1 }).where("accepted", "=", 0);
    if (
      !(await offer.where("player_id", "=", from).where("heir_id", "=", heir).returning("heir_id").executeTakeFirst())
    )
      throw new Failure("Those drafts are no longer on offer.");
    if (accepted) await moveDrafts({ database, announce }, from, heir);
    else await withdrawOffer(database, from);
    announce(draftsTopic(heir));
  });
}

export async function eraseDrafts(database: Database, selves: readonly number[]): Promise<void> {
  await database.deleteFrom("code_drafts").where("player_id", "in", selves).execute();
  await database.deleteFrom("draft_offers").where("player_id", "in", selves).execute();
}

export async function exportDrafts(database: Database, playerId: number) {
  const rows = await database
    .selectFrom("code_drafts")
    .select(["name", "game", "language", "changed_at as time", "data"])
    .where("player_id", "=", playerId)
    .orderBy("changed_at")
    .execute();
  return Promise.all(rows.map(async ({ data, ...row }) => ({ ...row, source: await unpackSource(data) })));
}
