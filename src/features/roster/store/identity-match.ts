// Matches the people of a class list against the roster. An ID decides a match; a name alone leads to a question.
import { createHash } from "node:crypto";
import { UsageFailure } from "../../../base/failure.ts";
import type { Identifier, ListColumn, ListedPerson } from "../../../base/person-names.ts";
import { Question } from "../../../base/question.ts";
import { spellingOf } from "../../accounts/store/names.ts";

/** How many candidates a question names for one line. */
const MAX_SHOWN = 5;

export interface KnownPerson {
  readonly id: number;
  readonly name: string;
  readonly fullName: string;
  /** Hashes, by kind. */
  readonly identifiers: Readonly<Record<string, string>>;
  readonly columns: readonly ListColumn[];
}

/** Which of the doubtful lines are already on the roster. The rest are new. */
export type SameLines = readonly ("all" | { readonly line: number; readonly playerId?: number })[];

/** With "nobody", all are new, whatever their names. */
export type SameAnswer = SameLines | "nobody";

export function hashIdentifier({ value }: Pick<Identifier, "value">): string {
  return createHash("sha256").update(value.toLowerCase()).digest("base64url");
}

function wordsOf(name: string): string[] {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Equal for one name in any order of its words, and with or without accents and spaces. */
function likenessOf(name: string): string {
  return [...wordsOf(name).join("")].sort().join("");
}

/** How the IDs of a listed person compare with those of somebody on the roster. */
function compareIds({ identifiers }: ListedPerson, member: KnownPerson) {
  const ids = identifiers.map((id) => ({ ...id, hash: hashIdentifier(id) }));
  const comparable = ids.filter(({ kind, certain }) => certain && Object.hasOwn(member.identifiers, kind));
  const equal = comparable.filter(({ kind, hash }) => member.identifiers[kind] === hash).length;
  return {
    equal,
    different: comparable.length - equal,
    /** Two systems may have one ID under different headings. */
    shared: ids.some(({ hash }) => Object.values(member.identifiers).includes(hash)),
  };
}

function hasSameName(person: ListedPerson, member: KnownPerson): boolean {
  return spellingOf(person.fullName) === spellingOf(member.fullName);
}

/** One ID under a wholly different name may be a number that another class's list uses too. */
function isRenamed(person: ListedPerson, member: KnownPerson): boolean {
  const { equal, different } = compareIds(person, member);
  const words = wordsOf(member.fullName);
  return equal > different && (equal > 1 || wordsOf(person.fullName).some((word) => words.includes(word)));
}

function indexBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items)
    for (const key of keysOf(item)) {
      const group = index.get(key) ?? [];
      index.set(key, group);
      group.push(item);
    }
  return index;
}

function describeMember({ id, name, fullName, identifiers, columns }: KnownPerson): string {
  const hashes = Object.values(identifiers);
  const details = columns.map(({ value }) => value).filter((value) => hashes.includes(hashIdentifier({ value })));
  return `${fullName} (${[`id:${id}`, ...(name === fullName ? [] : [name]), ...details.slice(0, 3)].join(", ")})`;
}

function questionAbout(
  cases: readonly (readonly [ListedPerson, readonly KnownPerson[]])[],
  showsIds: boolean,
): Question<"same"> {
  const lines = cases.map(([{ line, fullName, identifiers }, members]) => {
    const others = members
      .slice(0, MAX_SHOWN)
      .map((member) => describeMember(showsIds ? member : { ...member, columns: [] }))
      .join(" or ");
    return `line ${line}, ${fullName}${identifiers[0] ? ` (${identifiers[0].value})` : ""}, may be ${others}`;
  });
  const [person, members] = cases.find(([, { length }]) => length > 1) ?? [];
  const choosing = person ? ` Where several fit, add who, as all,${person.line}=id:${members?.[0]?.id}.` : "";
  return new Question({
    doubt: "These may be new, or on the roster already",
    cases: lines,
    prompt: `Which of them are on it already: all, none, or line numbers with commas?${choosing}`,
    option: "same",
  });
}

/** The member whom each listed person is. Those who are missing from the result are new. */
export function matchPeople<Member extends KnownPerson>(
  people: readonly ListedPerson[],
  members: readonly Member[],
  answer: SameAnswer | undefined,
  showsIds: boolean,
): Map<ListedPerson, Member> {
  const matches = new Map<ListedPerson, Member>();
  if (answer === "nobody") return matches;
  const taken = new Set<Member>();
  const byId = indexBy(members, ({ identifiers }) => Object.values(identifiers));
  const byName = indexBy(members, ({ fullName }) => [likenessOf(fullName)]);
  const free = (some: readonly Member[] = []): Member[] => [...new Set(some)].filter((member) => !taken.has(member));
  const withId = ({ identifiers }: ListedPerson): Member[] =>
    free(identifiers.flatMap((id) => byId.get(hashIdentifier(id)) ?? []));
  const namesakes = (person: ListedPerson): Member[] => free(byName.get(likenessOf(person.fullName)));
  const unmatched = (): ListedPerson[] => people.filter((person) => !matches.has(person));
  const match = (find: (person: ListedPerson) => Member | undefined): void => {
    for (const person of unmatched()) {
      const member = find(person);
      if (!member) continue;
      matches.set(person, member);
      taken.add(member);
    }
  };

  match((person) => withId(person).find((member) => hasSameName(person, member)));
  match((person) => withId(person).find((member) => isRenamed(person, member)));
  // Members without an ID can be matched only by name. That is enough if most of the list's names are already on the
  // roster.
  const unidentified = (person: ListedPerson): Member[] =>
    namesakes(person).filter((member) => Object.keys(member.identifiers).length === 0 && hasSameName(person, member));
  const names = new Set(members.map(({ fullName }) => spellingOf(fullName)));
  const familiar = people.filter(({ fullName }) => names.has(spellingOf(fullName))).length;
  if (familiar > people.length / 2)
    match((person) => {
      const [member, other] = unidentified(person);
      return person.identifiers.length === 0 || (!other && familiar > 1) ? member : undefined;
    });

  const candidates = (person: ListedPerson): Member[] => [
    ...new Set([
      ...withId(person),
      ...namesakes(person).filter((member) => compareIds(person, member).different === 0),
    ]),
  ];
  const doubtful = (): ListedPerson[] => unmatched().filter((person) => candidates(person).length > 0);
  const question = questionAbout(
    doubtful().map((person) => [person, candidates(person)]),
    showsIds,
  );
  if (!answer) {
    if (doubtful().length > 0) throw question;
    return matches;
  }
  const chosen = new Map(answer.flatMap((item) => (item === "all" ? [] : [[item.line, item.playerId]])));
  const isSame = (person: ListedPerson): boolean => answer.includes("all") || chosen.has(person.line);
  match((person) => {
    const playerId = chosen.get(person.line);
    if (playerId === undefined) return undefined;
    const member = free(members).find(({ id }) => id === playerId);
    if (member) return member;
    throw new UsageFailure(`Line ${person.line} cannot be id:${playerId}, who is another line or not on the roster.`);
  });
  const claimants = indexBy(doubtful().filter(isSame), (person) => candidates(person).map(({ id }) => String(id)));
  match((person) => {
    const [member, other] = isSame(person) ? candidates(person) : [];
    return !other && claimants.get(String(member?.id))?.length === 1 ? member : undefined;
  });
  // The answer fits several people.
  if (doubtful().some(isSame)) throw question;
  return matches;
}
