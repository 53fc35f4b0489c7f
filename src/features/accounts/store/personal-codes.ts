// A personal code is one more identity of a player, like a key or a cookie. Only its hash is stored, so it is shown once.

import { createHash } from "node:crypto";
import { sql } from "kysely";
import { cleanCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { listTables } from "../../../db/tables.ts";
import { mergeEntries } from "../../events/store/entrants.ts";
import { post } from "../../inbox/store/inbox.ts";
import { roomTopic } from "../../matches/store/records.ts";
import { refusalFor } from "../../moderation/store/bans.ts";
import { offerDrafts, withdrawOffer } from "../../workshop/store/ownership.ts";
import { nameKey } from "./names.ts";
import { makePersonalCode } from "./personal-code-format.ts";
import {
  announceName,
  freeName,
  type Identity,
  identityKinds,
  type Player,
  playerTopic,
  playerWith,
} from "./players.ts";

export interface CodeHolder {
  readonly id: number;
  readonly name: string;
  readonly code: string;
}

export class WrongCode extends Failure {
  constructor() {
    super("That personal code is wrong, or has been replaced; check it, or ask the host for a new one.");
  }
}

function identityOf(code: string): Identity {
  // Phones and word processors turn a hyphen into a dash.
  const plain = cleanCode(code).replace(/\p{Pd}/gu, "");
  return { kind: "code", value: createHash("sha256").update(plain).digest("base64url") };
}

export async function isOnRoster(database: Database, playerId: number): Promise<boolean> {
  return !!(await database
    .selectFrom("roster")
    .select("player_id")
    .where("player_id", "=", playerId)
    .executeTakeFirst());
}

export async function hasCode(database: Database, playerId: number): Promise<boolean> {
  return (await identityKinds(database, playerId)).includes("code");
}

/** Each code replaces its player's previous code. */
async function storeCodes(database: Database, holders: readonly CodeHolder[]): Promise<void> {
  const ids = holders.map(({ id }) => id);
  await database.deleteFrom("identities").where("player_id", "in", ids).where("kind", "=", "code").execute();
  await database
    .insertInto("identities")
    .values(holders.map(({ id, code }) => ({ ...identityOf(code), player_id: id })))
    .execute();
}

export async function issueCodes<Holder extends Omit<CodeHolder, "code">>(
  database: Database,
  players: readonly Holder[],
): Promise<(Holder & CodeHolder)[]> {
  const holders = players.map((player) => ({ ...player, code: makePersonalCode() }));
  await storeCodes(database, holders);
  return holders;
}

async function issueCode(database: Database, id: number, name: string): Promise<CodeHolder> {
  const holder = { id, name, code: makePersonalCode() };
  await storeCodes(database, [holder]);
  return holder;
}

/**
 * Issues a code at the player's own request. A guest becomes a full player, and reserves their name or a similar free
 * name.
 */
export function requestCode(store: Store, playerId: number): Promise<CodeHolder> {
  return store.write(async (database, announce) => {
    // At a shared computer, whoever sits down next could otherwise lock a classmate out.
    if (await isOnRoster(database, playerId))
      throw new Failure("Your personal code came from the host, who can replace it if it is lost.");
    const row = await database.selectFrom("players").selectAll().where("id", "=", playerId).executeTakeFirstOrThrow();
    if (row.name_key !== null) return issueCode(database, playerId, row.name);
    // A hidden player's `name_key` is that of their real name, which is restored when they are unhidden.
    const reserved = await freeName(database, row.hidden_name ?? row.name);
    const names = row.hidden_name === null ? { name: reserved } : { name: row.name, hidden_name: reserved };
    await database
      .updateTable("players")
      .set({ ...names, name_key: nameKey(reserved) })
      .where("id", "=", playerId)
      .execute();
    announceName(announce, playerId);
    return issueCode(database, playerId, names.name);
  });
}

/** For a code that somebody else has used: the player's keys and browsers are forgotten, and their sessions end. */
export async function signOutEverywhere({ database, announce }: Transaction, playerId: number): Promise<void> {
  await database
    .deleteFrom("identities")
    .where("player_id", "=", playerId)
    .where("kind", "in", ["key", "cookie"])
    .execute();
  await database.deleteFrom("link_codes").where("player_id", "=", playerId).execute();
  await post(database, announce, { to: playerId, kind: "kick", text: "The host has replaced your personal code." });
}

/** Makes a browser a stranger again. Its player must have a code, or nobody could be them any more. */
export function signOut(store: Store, identity: Identity): Promise<void> {
  return store.write(async (database, announce) => {
    const player = await playerWith(database, identity);
    if (!player) return;
    if (!(await hasCode(database, player.id))) throw new Failure("Get a personal code first, to come back with.");
    await database
      .deleteFrom("identities")
      .where("kind", "=", identity.kind)
      .where("value", "=", identity.value)
      .execute();
    announce(playerTopic(player.id));
  });
}

/** The owner of a personal code. `current` is the player of the key or browser that presents the code. */
export async function playerWithCode(
  store: Store,
  typed: string,
  address: string,
  current: Player | undefined,
): Promise<Player> {
  const player = await store.read((database) => playerWith(database, identityOf(typed)));
  if (!player) throw new WrongCode();
  // A ban on the device's player also applies, so that a spare code does not evade it. Class-list members are exempt,
  // since a shared computer must still serve the class.
  const onRoster = await store.read((database) => isOnRoster(database, player.id));
  for (const visitor of current && !onRoster ? [player, current] : [player]) {
    const refusal = await refusalFor(store, visitor, address);
    if (refusal) throw new Failure(refusal);
  }
  return player;
}

async function hasAnythingStored(store: Store, database: Database, playerId: number): Promise<boolean> {
  for (const { name, player } of await listTables(database, store.storages)) {
    if (!player || name === "bans") continue;
    const query = sql`select 1 from ${sql.table(name)} where ${sql.id(player)} = ${playerId} limit 1`;
    if ((await query.execute(database)).rows.length > 0) return true;
  }
  return false;
}

/**
 * Moves unfinished event entries and their seats from a player who has no identity left, such as a guest who has just
 * entered their code. Nobody could turn up for those games otherwise.
 */
export async function moveEntries(transaction: Transaction, from: number, to: number): Promise<void> {
  const { database, announce } = transaction;
  if ((await identityKinds(database, from)).length > 0) return;
  await mergeEntries(transaction, from, to, "unfinished");
  // An entry that still belongs to `from` has been withdrawn, because `to` already had an entry in that event.
  const withdrawn = database.selectFrom("entrants").select("event_id").where("player_id", "=", from);
  const begun = await database
    .selectFrom("match_seats")
    .innerJoin("matches", "matches.id", "match_seats.match_id")
    .innerJoin("fixtures", "fixtures.match_id", "matches.id")
    .select(["matches.id", "matches.code"])
    .where("player_id", "=", from)
    .where("status", "!=", "over")
    .where("event_id", "not in", withdrawn)
    .execute();
  for (const { id, code } of begun) {
    await database
      .updateTable("match_seats")
      .set({ player_id: to })
      .where("match_id", "=", id)
      .where("player_id", "=", from)
      .execute();
    await database
      .updateTable("matches")
      .set((row) => ({ revision: row("revision", "+", 1) }))
      .where("id", "=", id)
      .execute();
    announce(roomTopic(code));
  }
}

/**
 * Reassigns a key or browser to this player. Its former player may be another person, so only their entries in
 * unfinished events move, and their drafts are offered. A former player who is a moderator or has stored data, and has no identity left, gets a
 * personal code, which is returned.
 */
export function moveIdentity(store: Store, identity: Identity, playerId: number): Promise<CodeHolder | undefined> {
  return store.write(async (database, announce) => {
    const former = await playerWith(database, identity);
    await database
      .insertInto("identities")
      .values({ ...identity, player_id: playerId })
      .onConflict((conflict) => conflict.columns(["kind", "value"]).doUpdateSet({ player_id: playerId }))
      .execute();
    await withdrawOffer(database, playerId);
    if (!former) return undefined;
    announce(playerTopic(former.id));
    if ((await identityKinds(database, former.id)).length > 0) return undefined;
    const getsCode = former.moderator || (await hasAnythingStored(store, database, former.id));
    // A moderator who tries a pupil's card is not that pupil.
    if (!former.moderator) {
      await moveEntries({ database, announce }, former.id, playerId);
      await offerDrafts(database, former.id, playerId);
    }
    return getsCode ? issueCode(database, former.id, former.name) : undefined;
  });
}
