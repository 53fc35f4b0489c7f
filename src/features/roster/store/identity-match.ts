// Matches the people of a class list against the roster. Where the evidence fits two people, it asks.
import { UsageFailure } from "../../../base/failure.ts";
import type { ListedPerson } from "../../../base/person-names.ts";
import { Question } from "../../../base/question.ts";
import { spellingOf } from "../../accounts/store/names.ts";
import {
  areSimilar,
  compareIds,
  hashIdentifier,
  isSmallNumber,
  isSurelyRenamed,
  type KnownPerson,
  likenessOf,
  wordsOf,
} from "./resemblance.ts";

/** How many candidates a question names for one line. */
const MAX_SHOWN = 5;

/** Which of the doubtful lines are already on the roster. The rest are new. */
export type SameLines = readonly ("all" | { readonly line: number; readonly playerId?: number })[];

/** With "nobody", all are new, whatever their names. */
export type SameAnswer = SameLines | "nobody";

/** The item that passes, unless several do. */
function only<Item>(items: readonly Item[], test: (item: Item) => boolean): Item | undefined {
  const [item, other] = items.filter(test);
  return other ? undefined : item;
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

function reasonFor(person: ListedPerson, member: KnownPerson): string {
  if (likenessOf(person.fullName) === likenessOf(member.fullName)) return "the same name";
  const shared = person.identifiers.find((id) => Object.values(member.identifiers).includes(hashIdentifier(id)));
  if (!shared) return "a similar name";
  return shared.value.includes("@") ? "the same e-mail address" : "the same ID";
}

function questionAbout(
  cases: readonly (readonly [ListedPerson, readonly KnownPerson[]])[],
  showsIds: boolean,
): Question<"same"> {
  const lines = cases.map(([person, members]) => {
    const { line, fullName, identifiers } = person;
    const others = members
      .slice(0, MAX_SHOWN)
      .map(
        (member) =>
          `${describeMember(showsIds ? member : { ...member, columns: [] })}, who has ${reasonFor(person, member)}`,
      )
      .join(", or ");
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
  const byId = indexBy(members, ({ identifiers }) =>
    Object.entries(identifiers).flatMap(([kind, hash]) => (isSmallNumber(kind) ? [] : hash)),
  );
  const byAnyId = indexBy(members, ({ identifiers }) => Object.values(identifiers));
  const bySpelling = indexBy(members, ({ fullName }) => [spellingOf(fullName)]);
  const byLikeness = indexBy(members, ({ fullName }) => [likenessOf(fullName)]);
  const free = (some: readonly Member[] = []): Member[] => [...new Set(some)].filter((member) => !taken.has(member));
  const holders = (index: Map<string, Member[]>, { identifiers }: ListedPerson): Member[] =>
    free(identifiers.flatMap((id) => index.get(hashIdentifier(id)) ?? []));
  const namesakes = ({ fullName }: ListedPerson): Member[] => bySpelling.get(spellingOf(fullName)) ?? [];
  const unmatched = (): ListedPerson[] => people.filter((person) => !matches.has(person));
  const match = (find: (person: ListedPerson) => Member | undefined): void => {
    for (const person of unmatched()) {
      const member = find(person);
      if (!member) continue;
      matches.set(person, member);
      taken.add(member);
    }
  };

  match((person) =>
    only(holders(byId, person), (member) => {
      const { equal, different } = compareIds(person, member);
      return namesakes(person).includes(member) && (different === 0 || equal.length > different);
    }),
  );
  match((person) => only(holders(byId, person), (member) => isSurelyRenamed(person, member)));

  const familiar = people.filter((person) => namesakes(person).length > 0).length;
  const countsRows = people.every(({ identifiers }, index) =>
    identifiers.every(({ kind, value }) => !isSmallNumber(kind) || Number(value) === index + 1),
  );
  // Members with no ID, or only a small number, are matched by name if most of the list's names are on the roster.
  if (familiar > people.length / 2) {
    const listed = indexBy(people, ({ fullName }) => [spellingOf(fullName)]);
    const unidentified = (person: ListedPerson): Member[] =>
      free(namesakes(person)).filter(({ identifiers }) => Object.keys(identifiers).every(isSmallNumber));
    // Once one of two namesakes has left, the order of the rows no longer tells who is who.
    const orderHolds = (person: ListedPerson): boolean =>
      namesakes(person).length <= (listed.get(spellingOf(person.fullName))?.length ?? 0);
    match((person) =>
      person.identifiers.length > 0 && (!countsRows || orderHolds(person))
        ? only(unidentified(person), (member) => compareIds(person, member).sameNumber)
        : undefined,
    );
    match((person) => {
      const [member, other] = unidentified(person);
      if (!member || !orderHolds(person) || (!countsRows && compareIds(person, member).otherNumber)) return undefined;
      return person.identifiers.every(({ kind }) => isSmallNumber(kind)) || (!other && familiar > 1)
        ? member
        : undefined;
    });
  }

  // In a new edition of an earlier list, somebody who seems to be new may be somebody who seems to have left.
  const isUpdate = people.length > 1 && familiar >= people.length / 2;
  const listedIds = new Set(people.flatMap(({ identifiers }) => identifiers.map(hashIdentifier)));
  const openNames = new Set(unmatched().map(({ fullName }) => likenessOf(fullName)));
  const missing = free(members)
    .filter(({ fullName }) => !openNames.has(likenessOf(fullName)))
    .map((member) => ({ member, words: wordsOf(member.fullName) }));
  const findCandidates = (person: ListedPerson): Member[] => {
    const mayBe = (member: Member): boolean => compareIds(person, member).different < (isUpdate ? 2 : 1);
    const alike = free(byLikeness.get(likenessOf(person.fullName))).filter(
      (member) => isUpdate || mayBe(member) || Object.values(member.identifiers).some((hash) => listedIds.has(hash)),
    );
    const [withId, withAnyId] = [holders(byId, person), holders(byAnyId, person)];
    const own = wordsOf(person.fullName);
    const renamed = missing.filter(({ member, words }) => {
      if (withId.includes(member)) return true;
      // A second class's rows have the same numbers as the first's.
      if (withAnyId.includes(member))
        return alike.length === 0 && mayBe(member) && (isUpdate || !countsRows || areSimilar(own, words));
      return alike.length === 0 && isUpdate && areSimilar(own, words) && mayBe(member);
    });
    return [...alike, ...renamed.map(({ member }) => member)];
  };
  const found = new Map(unmatched().map((person) => [person, findCandidates(person)]));
  const candidates = (person: ListedPerson): Member[] => free(found.get(person));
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
