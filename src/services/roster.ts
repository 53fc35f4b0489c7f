// The roster: the players whom the host has made from class lists.
import { createHash } from "node:crypto";
import { Failure } from "../base/failure.ts";
import { type ListedPerson, shortName } from "../base/person-names.ts";
import { quote } from "../base/text.ts";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { checkPlayerName, MAX_PLAYER_NAME, nameKey } from "./names.ts";
import { type CodeHolder, issueCodes, signOutEverywhere } from "./personal-codes.ts";

export interface Card extends CodeHolder {
  readonly fullName: string;
  /** For namesakes in the list that has just been imported: the e-mail address or number that tells them apart. */
  readonly reference?: string;
}

interface Member {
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
function hashed({ fullName, reference }: ListedPerson): ListedPerson {
  const value = reference && createHash("sha256").update(reference.value).digest("base64url");
  return { fullName, reference: reference && value ? { kind: reference.kind, value } : undefined };
}

function exactKey({ fullName, reference }: ListedPerson): string | undefined {
  return reference && JSON.stringify([nameKey(fullName), reference.kind, reference.value]);
}

/**
 * Those who are not members yet. A member stands for one listed person of the same name, unless references of one kind show
 * them to be two. So namesakes without references are told apart by their number alone.
 */
function newcomers(listed: readonly ListedPerson[], members: readonly ListedPerson[]): ListedPerson[] {
  const listedKeys = new Set(listed.map(exactKey));
  const seen = new Set(members.map(exactKey));
  const unclaimed = new Map<string, ListedPerson[]>();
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

interface Named extends ListedPerson {
  readonly name: string;
}

/** Gives each a name that nobody holds. Namesakes are numbered, and each round of tries is one query. */
async function withNames(database: Database, people: readonly ListedPerson[]): Promise<Named[]> {
  const numbers = new Map<string, number>();
  const tried = new Set<string>();
  const nextTry = ({ fullName }: ListedPerson): string => {
    const plain = fullName.replace(/\((guest)\)/gi, "$1");
    const stem = shortName(plain, MAX_PLAYER_NAME);
    for (let number = numbers.get(stem) ?? 1; ; number++) {
      const suffix = number === 1 ? "" : ` ${number}`;
      const name = checkPlayerName(shortName(plain, MAX_PLAYER_NAME - suffix.length) + suffix);
      if (tried.has(nameKey(name))) continue;
      tried.add(nameKey(name));
      numbers.set(stem, number + 1);
      return name;
    }
  };
  const named = people.map((person) => ({ ...person, name: "" }));
  for (let pending = named; pending.length > 0; ) {
    for (const person of pending) person.name = nextTry(person);
    const keys = pending.map(({ name }) => nameKey(name));
    const holders = await database.selectFrom("players").select("name_key").where("name_key", "in", keys).execute();
    const taken = new Set(holders.map(({ name_key }) => name_key));
    pending = pending.filter(({ name }) => taken.has(nameKey(name)));
  }
  return named;
}

/** Makes a player of each person who is new, all or none. */
export function addMembers(store: Store, people: readonly ListedPerson[]): Promise<Card[]> {
  const listed = people.map(hashed);
  const counts = new Map<string, number>();
  for (const { fullName } of people) counts.set(fullName, (counts.get(fullName) ?? 0) + 1);
  const references = new Map(listed.map(({ reference }, index) => [reference, people[index]?.reference?.value]));
  return store.write(async (database) => {
    const members = (await memberRows(database)).map(({ name, full_name, reference_kind: kind, reference: value }) => ({
      fullName: full_name ?? name,
      reference: kind !== null && value !== null ? { kind, value } : undefined,
    }));
    const named = await withNames(database, newcomers(listed, members));
    if (named.length === 0) return [];
    const defaults = { settings: "{}", created_at: Date.now(), seen_at: Date.now() };
    const rows = await database
      .insertInto("players")
      .values(named.map(({ name, fullName }) => ({ ...defaults, name, name_key: nameKey(name), full_name: fullName })))
      .returning(["id", "name"])
      .execute();
    const ids = new Map(rows.map(({ id, name }) => [name, id]));
    const added = named.map((person) => ({ ...person, id: ids.get(person.name) ?? 0 }));
    await database
      .insertInto("roster")
      .values(
        added.map(({ id, reference }) => ({
          player_id: id,
          reference_kind: reference?.kind ?? null,
          reference: reference?.value ?? null,
        })),
      )
      .execute();
    return issueCodes(
      database,
      added.map(({ id, name, fullName, reference }) => ({
        id,
        name,
        fullName,
        reference: counts.get(fullName) === 1 ? undefined : references.get(reference),
      })),
    );
  });
}

interface Replacing {
  readonly signOut: boolean;
  /** A new code lets its bearer be that player, so only the owner may make one for a moderator. */
  readonly byOwner: boolean;
}

export function replaceCodes(store: Store, ids: readonly number[], { signOut, byOwner }: Replacing): Promise<Card[]> {
  return store.write(async (database, announce) => {
    const rows = await database
      .selectFrom("players")
      .leftJoin("identities", (join) => join.onRef("player_id", "=", "id").on("kind", "=", "code"))
      .select(["id", "name", "full_name", "moderator", "kind"])
      .where("id", "in", ids)
      .orderBy("id")
      .execute();
    for (const { id, name, moderator, kind } of rows) {
      if (kind === null) throw new Failure(`${quote(name)} has no personal code to replace.`);
      if (moderator === 1 && !byOwner)
        throw new Failure(`${quote(name)} is a moderator, whose code only the host's own command line can replace.`);
      if (signOut) await signOutEverywhere({ database, announce }, id);
    }
    return issueCodes(
      database,
      rows.map(({ id, name, full_name }) => ({ id, name, fullName: full_name ?? name })),
    );
  });
}
