import { type RawBuilder, sql } from "kysely";
import { Failure, Missing } from "../../../base/failure.ts";
import { printable, quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { nameKey, shownName } from "../../accounts/store/names.ts";

export interface BotRecord {
  readonly id: number;
  readonly name: string;
  readonly game: string;
  readonly ownerId: number;
  readonly owner: string;
  readonly node: string | null;
  /** Rises each time it is entered or handed in. */
  readonly claim: number;
  /** Its newest, or 0 if it runs on its owner's machine. */
  readonly revision: number;
  /** One that was handed in always is, until it is retired. */
  readonly online: boolean;
  /** Its owner is hidden, or has removed it. */
  readonly retired: boolean;
}

export interface BotReader {
  readonly id: number;
  readonly moderates: boolean;
}

/** A bot's source and output are for its owner, the host and moderators. */
export function mayRead({ id, moderates }: BotReader, { ownerId }: BotRecord): boolean {
  return moderates || id === ownerId;
}

/** Announced when any bot is entered, handed in, hidden, shown again or removed. */
export const BOTS_TOPIC = "bots";

/** Announced when a bot is entered again, hidden or removed. */
export function botTopic(id: number): string {
  return `bot ${id}`;
}

/** Held by a write that changes the bot or its revisions, or goes by its claim. */
export function botKey(id: number): string {
  return `bot ${id}`;
}

/** What the ladder's ratings know it by. */
export function competitorKey(id: number): string {
  return `bot ${id}`;
}

function selectBots(database: Database) {
  return database
    .selectFrom("bots")
    .innerJoin("players", "players.id", "owner_id")
    .selectAll("bots")
    .select(["players.name as owner", "players.name_key as owner_key"]);
}

function selectListed(database: Database) {
  return selectBots(database).where("bots.name_key", "is not", null).where("bots.hidden_name", "is", null);
}

function isOnline(): RawBuilder<boolean> {
  return sql<boolean>`(bots.revision > 0 or online_until > ${Date.now()})`;
}

async function recordsOf(query: ReturnType<typeof selectBots>): Promise<BotRecord[]> {
  return (await query.execute()).map((row) => ({
    id: row.id,
    name: row.name,
    game: row.game,
    ownerId: row.owner_id,
    owner: shownName({ name: row.owner, name_key: row.owner_key }),
    node: row.node,
    claim: row.claim,
    revision: row.revision,
    online: row.revision > 0 ? row.name_key !== null && row.hidden_name === null : row.online_until > Date.now(),
    retired: row.name_key === null || row.hidden_name !== null,
  }));
}

export function botsById(database: Database, ids: readonly number[]): Promise<BotRecord[]> {
  return recordsOf(selectBots(database).where("bots.id", "in", [0, ...ids]));
}

export async function botById(store: Store, id: number): Promise<BotRecord | undefined> {
  return (await store.read((database) => botsById(database, [id])))[0];
}

export async function botNamed(store: Store, name: string): Promise<BotRecord | undefined> {
  const key = nameKey(printable(name));
  return (await store.read((database) => recordsOf(selectListed(database).where("bots.name_key", "=", key))))[0];
}

export async function findBot(store: Store, name: string): Promise<BotRecord> {
  const bot = await botNamed(store, name);
  if (!bot) throw new Missing(`There is no bot ${quote(name)}.`, `"arcade bot list" shows the names`);
  return bot;
}

/** That player's own come first, and then those that are online. */
export function listBots(store: Store, games: readonly string[], ownerId: number, limit: number): Promise<BotRecord[]> {
  return store.read((database) =>
    recordsOf(
      selectListed(database)
        .where("game", "in", ["", ...games])
        .orderBy((row) => row("owner_id", "=", ownerId), "desc")
        .orderBy(isOnline(), "desc")
        .orderBy("bots.name_key")
        .limit(limit),
    ),
  );
}

/** By name. `top` has an order that comes before that, and how many to take. */
export function botsOf(
  database: Database,
  game: string,
  top?: { readonly first: RawBuilder<unknown>; readonly most: number },
): Promise<BotRecord[]> {
  const all = selectListed(database).where("game", "=", game);
  return recordsOf((top ? all.orderBy(top.first).limit(top.most) : all).orderBy("bots.name_key"));
}

export async function gamesWithBots(database: Database): Promise<Set<string>> {
  const rows = await database.selectFrom("bots").select("game").distinct().execute();
  return new Set(rows.map(({ game }) => game));
}

/** Throws unless the player may have a practice game with it now. */
export async function requireAvailable(store: Store, bot: BotRecord, playerId: number): Promise<void> {
  if (!bot.online) throw new Failure(`The bot ${quote(bot.name)} is not connected; its owner must enter it again.`);
  await refuseDuringContest(store, bot, playerId);
}

/** While a bot on its owner's machine is in a contest, only that owner may distract it. */
export async function refuseDuringContest(store: Store, bot: BotRecord, playerId: number): Promise<void> {
  if (bot.ownerId === playerId || bot.revision > 0) return;
  const event = await store.read((database) =>
    database
      .selectFrom("entrants")
      .innerJoin("events", "events.id", "event_id")
      .select("name")
      .where("player_id", "=", bot.ownerId)
      .where("bot_id", "=", bot.id)
      .where("active", "=", 1)
      .where("status", "=", "running")
      .executeTakeFirst(),
  );
  if (event) throw new Failure(`The bot ${quote(bot.name)} is playing in ${quote(event.name)}; try it afterwards.`);
}

/** Held by a write that adds or removes games of that ladder. */
export function ladderKey(game: string): string {
  return `ladder games ${game}`;
}
