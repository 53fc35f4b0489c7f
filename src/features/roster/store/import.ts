// Brings the roster up to date with a class list.
import { type ListedPerson, shortName } from "../../../base/person-names.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { checkPlayerName, MAX_PLAYER_NAME, nameKey, spellingOf } from "../../accounts/store/names.ts";
import { issueCodes } from "../../accounts/store/personal-codes.ts";
import { announceName } from "../../accounts/store/players.ts";
import { matchPeople, type SameAnswer } from "./identity-match.ts";
import { hashIdentifier, isSmallNumber } from "./resemblance.ts";
import { type Card, isTeacher, readLeavers, readMembers, type StoredMember } from "./roster.ts";

/** A listed person, and the name under which they play after the import. */
interface Named {
  readonly person: ListedPerson;
  readonly name: string;
}

interface Known extends Named {
  readonly member: StoredMember;
}

interface ImportSettings {
  readonly same: SameAnswer | undefined;
  /** A question shows stored IDs only to the owner. */
  readonly byOwner: boolean;
}

export interface ImportPlan {
  readonly added: readonly Named[];
  readonly known: readonly Known[];
  /** Those of `known` whose whole name has changed. */
  readonly renamed: readonly Known[];
  /** Those of `known` who had been taken off the roster. */
  readonly returning: readonly Known[];
  readonly unlisted: readonly StoredMember[];
}

/** Gives each a name that nobody else holds. Namesakes are numbered, and each round of tries is one query. */
async function freeNames<Entry extends { person: ListedPerson; member?: StoredMember }>(
  database: Database,
  entries: readonly Entry[],
): Promise<(Entry & Named)[]> {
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
  const named = entries.map((entry) => ({ ...entry, name: "" }));
  for (let pending = named; pending.length > 0; ) {
    for (const entry of pending) entry.name = nextTry(entry.person);
    const keys = pending.map(({ name }) => nameKey(name));
    const rows = await database
      .selectFrom("players")
      .select(["id", "name_key"])
      .where("name_key", "in", keys)
      .execute();
    const holders = new Map(rows.map(({ id, name_key }) => [name_key, id]));
    pending = pending.filter(
      ({ name, member }) => holders.has(nameKey(name)) && holders.get(nameKey(name)) !== member?.id,
    );
  }
  return named;
}

/** What an import would do. It throws a `Question` if that is not clear. */
export async function planImport(
  database: Database,
  people: readonly ListedPerson[],
  { same, byOwner }: ImportSettings,
): Promise<ImportPlan> {
  const members = await readMembers(database);
  const matches = matchPeople(people, [...members, ...(await readLeavers(database))], same, byOwner);
  const isRenamed = (person: ListedPerson, member?: StoredMember): boolean =>
    !!member && spellingOf(member.fullName) !== spellingOf(person.fullName);
  const needingNames = people
    .map((person) => ({ person, member: matches.get(person) }))
    .filter(({ person, member }) => !member || (isRenamed(person, member) && member.namedByList));
  const named = await freeNames(database, needingNames);
  const names = new Map(named.map(({ person, name }) => [person, name]));
  const known = [...matches].map(([person, member]) => ({ person, member, name: names.get(person) ?? member.name }));
  const listed = new Set(matches.values());
  return {
    added: named.filter(({ member }) => !member),
    known,
    renamed: known.filter(({ person, member }) => isRenamed(person, member)),
    returning: known.filter(({ member }) => member.left),
    unlisted: members.filter((member) => !listed.has(member) && !isTeacher(member)),
  };
}

function rosterValues({ identifiers, columns }: ListedPerson, member?: StoredMember) {
  const hashes = Object.fromEntries(identifiers.map((id) => [id.kind, hashIdentifier(id)]));
  // A plain list of names does not replace the stored columns, which are needed to export grades.
  const keepsColumns =
    member && identifiers.every(({ kind }) => isSmallNumber(kind)) && member.columns.length > columns.length;
  return {
    identifiers: JSON.stringify({ ...member?.identifiers, ...hashes }),
    list_columns: JSON.stringify(keepsColumns ? member.columns : columns),
  };
}

async function addPlayers(database: Database, added: readonly Named[]): Promise<(Named & { id: number })[]> {
  if (added.length === 0) return [];
  const defaults = { settings: "{}", created_at: Date.now(), seen_at: Date.now() };
  const rows = await database
    .insertInto("players")
    .values(
      added.map(({ name, person }) => ({ ...defaults, name, name_key: nameKey(name), full_name: person.fullName })),
    )
    .returning(["id", "name"])
    .execute();
  const ids = new Map(rows.map(({ id, name }) => [name, id]));
  const players = added.map((entry) => ({ ...entry, id: ids.get(entry.name) as number }));
  await database
    .insertInto("roster")
    .values(players.map(({ id, person }) => ({ player_id: id, card_due: 1, ...rosterValues(person) })))
    .execute();
  return players;
}

async function readmit(database: Database, { person, member }: Known): Promise<void> {
  await database.deleteFrom("leavers").where("player_id", "=", member.id).execute();
  await database.updateTable("players").set({ full_name: person.fullName }).where("id", "=", member.id).execute();
  await database
    .insertInto("roster")
    .values({ player_id: member.id, card_due: 1, ...rosterValues(person, member) })
    .execute();
}

async function updateMembers({ database, announce }: Transaction, { known, renamed }: ImportPlan): Promise<void> {
  for (const { person, member } of known) {
    const values = rosterValues(person, member);
    if (
      values.identifiers !== JSON.stringify(member.identifiers) ||
      values.list_columns !== JSON.stringify(member.columns)
    )
      await database.updateTable("roster").set(values).where("player_id", "=", member.id).execute();
  }
  for (const { person, member, name } of renamed) {
    const player = database.updateTable("players").where("id", "=", member.id);
    await player.set({ full_name: person.fullName }).execute();
    if (name === member.name) continue;
    await player.set({ name, name_key: nameKey(name) }).execute();
    await database.updateTable("players").set({ name }).where("merged_into", "=", member.id).execute();
    announceName(announce, member.id);
  }
}

/**
 * Adds and renames in one transaction. Returns cards for the new and the returning people, and for anybody whose code an
 * interrupted import made but never handed out.
 */
export function importPeople(
  store: Store,
  people: readonly ListedPerson[],
  importing: ImportSettings,
): Promise<ImportPlan & { cards: Card[] }> {
  const counts = new Map<string, number>();
  for (const { fullName } of people) counts.set(fullName, (counts.get(fullName) ?? 0) + 1);
  return store.write(async (database, announce) => {
    const plan = await planImport(database, people, importing);
    for (const entry of plan.returning) await readmit(database, entry);
    await updateMembers({ database, announce }, plan);
    const owed = plan.known.filter(({ member }) => member.cardDue).map((entry) => ({ ...entry, id: entry.member.id }));
    const holders = [...owed, ...(await addPlayers(database, plan.added))].map(({ id, name, person }) => {
      const hasNamesake = counts.get(person.fullName) !== 1 || / \d+$/.test(name);
      return { id, name, fullName: person.fullName, reference: hasNamesake ? person.identifiers[0]?.value : undefined };
    });
    return { ...plan, cards: holders.length > 0 ? await issueCodes(database, holders) : [] };
  });
}
