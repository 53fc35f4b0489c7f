import type { Selectable } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { graphemes, printable, quote, textWidth } from "../../../base/text.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { readSettings } from "../../hosting/store/settings.ts";
import { isFiltered, isStaff, requireClean } from "../../moderation/store/policy.ts";
import { PRESENCE_TOPIC } from "../../presence/store/presence.ts";
import { checkPlayerName, ERASED_NAME, MAX_PLAYER_NAME, nameKey, realName, shownName } from "./names.ts";
import { resemblesCode } from "./personal-code-format.ts";

/** Proof of who someone is: a user of this machine, the fingerprint of an SSH key, or the hash of a cookie or a personal code. */
export interface Identity {
  readonly kind: "local" | "key" | "cookie" | "code";
  readonly value: string;
}

export interface Player {
  readonly id: number;
  readonly name: string;
  /** The name, marked if it is a guest's. */
  readonly shownName: string;
  /** For moderators: like `shownName`, but with the real name of a hidden player. */
  readonly realName: string;
  /** Also true for an erased player. */
  readonly hidden: boolean;
  readonly erased: boolean;
  readonly guest: boolean;
  /** The time of the first visit. */
  readonly since: number;
  /** JSON, which the session interprets. */
  readonly settings: string;
  readonly pass: string | null;
  readonly moderator: boolean;
}

export function playerOf(row: Selectable<Schema["players"]>): Player {
  return {
    id: row.id,
    name: row.name,
    shownName: shownName(row),
    realName: realName(row),
    hidden: row.hidden_name !== null,
    erased: row.hidden_name === ERASED_NAME,
    guest: row.name_key === null,
    since: row.created_at,
    settings: row.settings,
    pass: row.pass,
    moderator: row.moderator === 1,
  };
}

export async function playerWith(database: Database, { kind, value }: Identity): Promise<Player | undefined> {
  const row = await database
    .selectFrom("identities")
    .innerJoin("players", "players.id", "identities.player_id")
    .selectAll("players")
    .where("kind", "=", kind)
    .where("value", "=", value)
    .executeTakeFirst();
  return row && playerOf(row);
}

/** Announced when anybody is renamed. */
export const NAMES_TOPIC = "names";

/** Announced when a player's name, settings or role change, or they are linked into another. */
export function playerTopic(id: number): string {
  return `player ${id}`;
}

/** Notifies every subscriber that displays this player's name. */
export function announceName(announce: Transaction["announce"], playerId: number): void {
  for (const topic of [playerTopic(playerId), PRESENCE_TOPIC, NAMES_TOPIC]) announce(topic);
}

export async function playerById(database: Database, id: number): Promise<Player | undefined> {
  const row = await database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirst();
  return row && playerOf(row);
}

/** The player with this ID or, after a link, the player that they were merged into. */
export async function currentSelf(database: Database, id: number): Promise<Player | undefined> {
  const row = await database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirst();
  return row?.merged_into ? playerById(database, row.merged_into) : row && playerOf(row);
}

export async function identityKinds(database: Database, playerId: number): Promise<string[]> {
  const rows = await database.selectFrom("identities").select("kind").where("player_id", "=", playerId).execute();
  return rows.map(({ kind }) => kind);
}

export async function playerNamed(database: Database, name: string): Promise<Player | undefined> {
  const row = await database.selectFrom("players").selectAll().where("name_key", "=", nameKey(name)).executeTakeFirst();
  return row && playerOf(row);
}

/** The wanted name if it is valid and free, or else a similar free name. */
export async function freeName(database: Database, wanted: string): Promise<string> {
  let name = "player";
  try {
    name = checkPlayerName(wanted);
  } catch {
    // A login name can be anything, and is no reason to turn someone away.
  }
  const stem = graphemes(name);
  while (textWidth(stem.join("")) > MAX_PLAYER_NAME - 6) stem.pop();
  for (let tries = 2; await playerNamed(database, name); tries++) {
    name = `${stem.join("")}${tries < 10 ? tries : Math.floor(Math.random() * Math.min(999_999, tries ** 3))}`;
  }
  return name;
}

function nameLock(name: string): string {
  return `name ${nameKey(name)}`;
}

/** Finds or creates the player with this identity. Without an identity, creates a guest. */
export async function signIn(store: Store, identity: Identity | undefined, wanted: string): Promise<Player> {
  const known = async (database: Database): Promise<Player | undefined> => identity && playerWith(database, identity);
  const create = async (database: Database): Promise<Player> => {
    const allowed =
      identity?.kind !== "local" && (await isFiltered(database, wanted.slice(0, 200))) ? "player" : wanted;
    let name = await freeName(database, allowed);
    // A guest reserves no name, and so needs no lock.
    while (identity && (await lock(database, [nameLock(name)])) && (await playerNamed(database, name)))
      name = await freeName(database, allowed);
    const now = Date.now();
    const row = await database
      .insertInto("players")
      .values({
        name,
        name_key: identity ? nameKey(name) : null,
        settings: "{}",
        created_at: now,
        seen_at: now,
        named_at: now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    if (identity)
      await database
        .insertInto("identities")
        .values({ ...identity, player_id: row.id })
        .execute();
    return playerOf(row);
  };
  const keys = identity
    ? [`identity ${identity.kind} ${identity.value}`, nameLock(printable(wanted.slice(0, 200)))]
    : [];
  return (
    (await store.read(known)) ?? store.write(async (database) => (await known(database)) ?? create(database), keys)
  );
}

/** Who chooses a name. The player cannot change a name that the host chose, unless the host left it unlocked. */
type Namer = "self" | "host" | "host, unlocked";

async function requireMayRename(database: Database, playerId: number, name: string): Promise<void> {
  if (await isStaff(database, playerId)) return;
  const { name_locked } = await database
    .selectFrom("players")
    .select("name_locked")
    .where("id", "=", playerId)
    .executeTakeFirstOrThrow();
  if (name_locked || (await readSettings(database)).names === "locked")
    throw new Failure("Only the host can change your name.");
  await requireClean(database, playerId, name);
}

export function renamePlayer(store: Store, player: Player, wanted: string, by: Namer = "self"): Promise<Player> {
  const name = checkPlayerName(wanted);
  if (resemblesCode(name))
    throw new Failure("That looks like a personal code, and names are public; enter it under Settings, Personal code.");
  return store.write(
    async (database, announce) => {
      // The player may have been hidden or erased since the caller read them.
      const now = (await playerById(database, player.id)) ?? player;
      if (now.erased) throw new Failure("That player has been erased.");
      if (by === "self") await requireMayRename(database, player.id, name);
      announceName(announce, player.id);
      const holder = await playerNamed(database, name);
      if (holder && holder.id !== player.id) throw new Failure(`The name ${quote(name)} is taken.`);
      // A hidden player gets the name when they are shown again.
      const change = now.hidden ? { hidden_name: name } : { name };
      await database.updateTable("players").set(change).where("merged_into", "=", player.id).execute();
      const row = await database
        .updateTable("players")
        .set({
          ...change,
          name_key: now.guest ? null : nameKey(name),
          ...(by === "self" ? { named_at: Date.now() } : { name_locked: Number(by === "host") }),
        })
        .where("id", "=", player.id)
        .returningAll()
        .executeTakeFirstOrThrow();
      return playerOf(row);
    },
    [playerKey(player.id), nameLock(name)],
  );
}

/** Merges these settings into the stored ones, so that another tab's concurrent change survives. */
export function saveSettings(store: Store, playerId: number, change: object): Promise<void> {
  return store.write(
    async (database, announce) => {
      announce(playerTopic(playerId));
      const row = await database
        .selectFrom("players")
        .select("settings")
        .where("id", "=", playerId)
        .executeTakeFirstOrThrow();
      const settings = JSON.stringify({ ...JSON.parse(row.settings), ...change });
      await database.updateTable("players").set({ settings }).where("id", "=", playerId).execute();
    },
    [playerKey(playerId)],
  );
}

export function setModerator(store: Store, player: Player, moderator: boolean): Promise<void> {
  if (player.guest) throw new Failure("A guest is a new player on each visit, so cannot be a moderator.");
  return store.write(
    async (database, announce) => {
      await database
        .updateTable("players")
        .set({ moderator: Number(moderator) })
        .where("id", "=", player.id)
        .execute();
      announce(playerTopic(player.id));
    },
    [playerKey(player.id)],
  );
}
