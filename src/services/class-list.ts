// The roster: the players whom the host has made from class lists.
import { createHash } from "node:crypto";
import { Failure } from "../base/failure.ts";
import { type Person, shortName } from "../base/person-names.ts";
import { quote } from "../base/text.ts";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { checkPlayerName, MAX_PLAYER_NAME, nameKey } from "./names.ts";
import { type CodeHolder, hasCode, issueCode, signOutEverywhere } from "./personal-codes.ts";
import { playerNamed } from "./players.ts";

export interface Card extends CodeHolder {
  readonly fullName: string;
}

export interface Member {
  readonly id: number;
  readonly name: string;
  readonly fullName: string;
  /** Whether they have ever come. */
  readonly seen: boolean;
}

function memberRows(database: Database) {
  return database
    .selectFrom("roster")
    .innerJoin("players", "players.id", "roster.player_id")
    .select(["id", "name", "full_name", "address", "reference_kind", "reference"])
    .orderBy("id")
    .execute();
}

export async function listMembers(store: Store): Promise<Member[]> {
  const rows = await store.read(memberRows);
  return rows.map(({ id, name, full_name, address }) => ({
    id,
    name,
    fullName: full_name ?? name,
    seen: address !== null,
  }));
}

/** The arcade has no use for an e-mail address itself, so it keeps none. */
function hashed({ fullName, reference }: Person): Person {
  const value = reference && createHash("sha256").update(reference.value).digest("base64url");
  return { fullName, reference: reference && value ? { kind: reference.kind, value } : undefined };
}

function exactKey({ fullName, reference }: Person): string | undefined {
  return reference && JSON.stringify([nameKey(fullName), reference.kind, reference.value]);
}

/**
 * Those who are not members yet. A member stands for one listed person of the same name, unless references of one kind show
 * them to be two. So namesakes without references are told apart by their number alone.
 */
function newcomers(listed: readonly Person[], members: readonly Person[]): Person[] {
  const listedKeys = new Set(listed.map(exactKey));
  const seen = new Set(members.map(exactKey));
  const unclaimed = new Map<string, Person[]>();
  for (const member of members) {
    if (member.reference && listedKeys.has(exactKey(member))) continue;
    const key = nameKey(member.fullName);
    unclaimed.set(key, [...(unclaimed.get(key) ?? []), member]);
  }
  return listed.filter((person) => {
    const key = exactKey(person);
    if (key && seen.has(key)) return false;
    seen.add(key);
    const namesakes = unclaimed.get(nameKey(person.fullName)) ?? [];
    const index = namesakes.findIndex(({ reference }) => !reference || reference.kind !== person.reference?.kind);
    if (index >= 0) namesakes.splice(index, 1);
    return index < 0;
  });
}

/** Namesakes are numbered. `numbers` has where each search left off, so that many of them take no longer each. */
async function nameFor(database: Database, fullName: string, numbers: Map<string, number>): Promise<string> {
  const stem = shortName(fullName, MAX_PLAYER_NAME);
  for (let number = numbers.get(stem) ?? 1; ; number++) {
    const suffix = number === 1 ? "" : ` ${number}`;
    const name = checkPlayerName(shortName(fullName.replace(/[()]/g, ""), MAX_PLAYER_NAME - suffix.length) + suffix);
    if (await playerNamed(database, name)) continue;
    numbers.set(stem, number + 1);
    return name;
  }
}

/** Makes a player of each person who is new, all or none. */
export function addMembers(store: Store, people: readonly Person[]): Promise<Card[]> {
  const listed = people.map(hashed);
  return store.write(async (database) => {
    const members = (await memberRows(database)).map(({ name, full_name, reference_kind: kind, reference: value }) => ({
      fullName: full_name ?? name,
      reference: kind !== null && value !== null ? { kind, value } : undefined,
    }));
    const now = Date.now();
    const numbers = new Map<string, number>();
    const cards: Card[] = [];
    for (const { fullName, reference } of newcomers(listed, members)) {
      const name = await nameFor(database, fullName, numbers);
      const { id } = await database
        .insertInto("players")
        .values({ name, name_key: nameKey(name), full_name: fullName, settings: "{}", created_at: now, seen_at: now })
        .returning("id")
        .executeTakeFirstOrThrow();
      await database
        .insertInto("roster")
        .values({ player_id: id, reference_kind: reference?.kind ?? null, reference: reference?.value ?? null })
        .execute();
      cards.push({ id, name, fullName, code: await issueCode(database, id) });
    }
    return cards;
  });
}

export interface Replacing {
  readonly signOut: boolean;
  /** A new code lets its bearer be that player, so only the owner may make one for a moderator. */
  readonly byOwner: boolean;
}

export function replaceCodes(store: Store, ids: readonly number[], { signOut, byOwner }: Replacing): Promise<Card[]> {
  return store.write(async (database, announce) => {
    const cards: Card[] = [];
    for (const id of new Set(ids)) {
      const row = await database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
      const { name } = row;
      if (!(await hasCode(database, id))) throw new Failure(`${quote(name)} has no personal code to replace.`);
      if (row.moderator === 1 && !byOwner)
        throw new Failure(`${quote(name)} is a moderator, whose code only the host's own command line can replace.`);
      if (signOut) await signOutEverywhere({ database, announce }, id);
      cards.push({ id, name, fullName: row.full_name ?? name, code: await issueCode(database, id) });
    }
    return cards;
  });
}
