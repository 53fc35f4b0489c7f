// A bot belongs to the player who first entered it, and follows what becomes of them.

import { sql } from "kysely";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import type { Program } from "../../../sandbox/sandbox.ts";
import { checkName, ERASED_NAME, MAX_PLAYER_NAME, nameKey } from "../../accounts/store/names.ts";
import { insertSource, packSource, requireCodeAllowed } from "../../code/store/sources.ts";
import { withdrawEverywhere } from "../../events/store/entrants.ts";
import { requireClean, requireShown } from "../../moderation/store/policy.ts";
import { pruneLogs } from "./logs.ts";
import { BOTS_TOPIC, type BotRecord, botKey, botsById, botTopic, competitorKey, ladderKey } from "./records.ts";
import { deleteRevisions } from "./revisions.ts";

const MAX_BOTS = 10;
/** A process renews its bots well within this, so that after a crash they count as offline. */
export const ONLINE_TIME = 15_000;

export interface Claim {
  readonly ownerId: number;
  readonly name: string;
  readonly game: string;
}

/** `reserved` has the names of the built-in bots. */
export function checkBotName(text: string, reserved: readonly string[]): string {
  const name = checkName(text, "bot", MAX_PLAYER_NAME);
  if (reserved.includes(nameKey(name)) || /^(\(|-|https?:)/.test(nameKey(name)))
    throw new UsageFailure(
      `The name ${quote(name)} would be mistaken for a built-in bot, an address or a word of the arcade's; choose another.`,
    );
  return name;
}

async function requireRoom(database: Database, ownerId: number): Promise<void> {
  const own = await database
    .selectFrom("bots")
    .select("id")
    .where("owner_id", "=", ownerId)
    .where("name_key", "is not", null)
    .execute();
  if (own.length >= MAX_BOTS)
    throw new Failure(`You have ${MAX_BOTS} bots, which is the limit; make room with "bot remove NAME".`);
}

/** Throws unless the player may have a bot of that name for that game. Returns the one that they have already. */
export async function requireName(database: Database, ownerId: number, name: string, game: string) {
  await requireShown(database, ownerId);
  await requireClean(database, ownerId, name);
  const known = await database.selectFrom("bots").selectAll().where("name_key", "=", nameKey(name)).executeTakeFirst();
  if (known && known.owner_id !== ownerId)
    throw new Failure(
      `The name ${quote(name)} belongs to another player's bot; choose another or, if it is yours, come with the same key or with your personal code, as ssh CODE@HOST.`,
    );
  if (known && known.game !== game)
    throw new Failure(
      `Your bot ${quote(known.name)} plays ${known.game}; give this one another name, or free the name with "bot remove".`,
    );
  if (!known) await requireRoom(database, ownerId);
  return known;
}

function keysOf({ ownerId, name }: Claim): string[] {
  return [playerKey(ownerId), `bot name ${nameKey(name)}`];
}

/** Makes the bot, or takes it from the terminal that has it. `change` gets its newest revision. */
async function claim(
  { database, announce }: Transaction,
  { ownerId, name, game }: Claim,
  change: (revision: number) => { node: string | null; online_until: number; revision: number },
): Promise<BotRecord> {
  const known = await requireName(database, ownerId, name, game);
  if (known) await lock(database, [botKey(known.id)]);
  const values = change(known?.revision ?? 0);
  const { id } = await (known
    ? database
        .updateTable("bots")
        .set({ ...values, claim: known.claim + 1 })
        .where("id", "=", known.id)
        .returning("id")
    : database
        .insertInto("bots")
        .values({ ...values, name, name_key: nameKey(name), game, owner_id: ownerId })
        .returning("id")
  ).executeTakeFirstOrThrow();
  announce(botTopic(id));
  announce(BOTS_TOPIC);
  return (await botsById(database, [id]))[0] as BotRecord;
}

/** Marks a bot that runs on its owner's machine as online in this process. */
export function claimBot(store: Store, wanted: Claim): Promise<BotRecord> {
  return store.write(
    (database, announce) =>
      claim({ database, announce }, wanted, (revision) => {
        if (revision > 0)
          throw new Failure(`Your bot ${quote(wanted.name)} was handed in as a file; give this one another name.`);
        return { node: store.bus.node, online_until: Date.now() + ONLINE_TIME, revision };
      }),
    keysOf(wanted),
  );
}

/** More to store with a revision. If it throws, neither is stored. The write holds the keys of the bot and its owner. */
export type WithRevision = (transaction: Transaction, bot: BotRecord) => Promise<void>;

/** Stores the bot's next revision. */
export async function handInBot(
  store: Store,
  wanted: Claim,
  { language, source }: Program,
  also?: WithRevision,
): Promise<BotRecord> {
  const packed = await packSource(source);
  return store.write(async (database, announce) => {
    await requireCodeAllowed(database);
    const next = (revision: number) => ({ node: null, online_until: 0, revision: revision + 1 });
    const bot = await claim({ database, announce }, wanted, next);
    await insertSource(database, wanted.ownerId, packed);
    await database
      .insertInto("bot_revisions")
      .values({ bot_id: bot.id, revision: bot.revision, source_hash: packed.hash, language, created_at: Date.now() })
      .execute();
    await also?.({ database, announce }, bot);
    return bot;
  }, keysOf(wanted));
}

/** Deletes a bot's code, all that the code printed or threw, and its place on the ladder. Homework stays. */
async function forgetCode(database: Database, id: number): Promise<void> {
  await deleteRevisions(database, id);
  for (const kind of ["ladder", "other"] as const) await pruneLogs(database, id, kind, 0);
  await database
    .updateTable("match_seats")
    .set({ fault: null })
    .where("bot_id", "=", id)
    .where("match_id", "not in", database.selectFrom("bot_logs").select("match_id").where("bot_id", "=", id))
    .execute();
  await database.deleteFrom("ladder_ratings").where("competitor", "=", competitorKey(id)).execute();
}

/** Its name is free again and its code is deleted. Its results stay. */
export function removeBot(store: Store, { id, ownerId, game }: BotRecord): Promise<void> {
  return store.write(
    async (database, announce) => {
      await withdrawEverywhere({ database, announce }, ownerId, id);
      await forgetCode(database, id);
      await database.updateTable("bots").set({ name_key: null, online_until: 0 }).where("id", "=", id).execute();
      await database
        .deleteFrom("bots")
        .where("id", "=", id)
        .where(({ not, exists }) =>
          not(exists(database.selectFrom("match_seats").select("seat").where("bot_id", "=", id))),
        )
        .where("id", "not in", entriesOf(database, ownerId))
        .where("id", "not in", database.selectFrom("bot_revisions").select("bot_id").where("bot_id", "=", id))
        .execute();
      announce(botTopic(id));
      announce(BOTS_TOPIC);
    },
    [playerKey(ownerId), botKey(id), ladderKey(game)],
  );
}

function entriesOf(database: Database, ownerId: number) {
  return database
    .selectFrom("entrants")
    .select("bot_id")
    .where("player_id", "=", ownerId)
    .where("bot_id", "is not", null);
}

/** The write holds the owner's key already, so no bot can be added. */
async function lockBotsOf(database: Database, ownerId: number): Promise<void> {
  const bots = await database.selectFrom("bots").select(["id", "game"]).where("owner_id", "=", ownerId).execute();
  await lock(database, [...new Set(bots.flatMap(({ id, game }) => [botKey(id), ladderKey(game)]))]);
}

/** Like a player's, a hidden bot's row carries a neutral name. */
export async function hideBots({ database, announce }: Transaction, ownerId: number, hidden: boolean): Promise<void> {
  await lockBotsOf(database, ownerId);
  const own = database.updateTable("bots").where("owner_id", "=", ownerId);
  const change = hidden
    ? own.where("hidden_name", "is", null).set({ hidden_name: sql`name`, name: sql`'(hidden bot ' || id || ')'` })
    : own.where("hidden_name", "!=", ERASED_NAME).set({ name: sql`hidden_name`, hidden_name: null });
  for (const { id } of await change.returning("id").execute()) announce(botTopic(id));
  announce(BOTS_TOPIC);
}

export async function eraseBots(database: Database, ownerId: number): Promise<void> {
  await lockBotsOf(database, ownerId);
  const erased = await database
    .updateTable("bots")
    .set({
      name: sql`'(erased bot ' || id || ')'`,
      name_key: null,
      hidden_name: ERASED_NAME,
      node: null,
      online_until: 0,
    })
    .where("owner_id", "=", ownerId)
    .returning("id")
    .execute();
  for (const { id } of erased) await forgetCode(database, id);
}
