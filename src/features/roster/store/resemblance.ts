// How much a listed person and somebody on the roster have in common: in their names, and in their IDs.
import { createHash } from "node:crypto";
import type { Identifier, ListColumn, ListedPerson } from "../../../base/person-names.ts";

export interface KnownPerson {
  readonly id: number;
  readonly name: string;
  readonly fullName: string;
  /** Hashes, by kind. */
  readonly identifiers: Readonly<Record<string, string>>;
  readonly columns: readonly ListColumn[];
}

/** Begins the kind of an identifier that is a small number. */
export const SMALL_NUMBER = "#";

/** Small numbers are a kind apart: they may only count the rows, and every class has the same ones. */
export function isSmallNumber(kind: string): boolean {
  return kind.startsWith(SMALL_NUMBER);
}

export function hashIdentifier({ value }: Pick<Identifier, "value">): string {
  return createHash("sha256").update(value.toLowerCase()).digest("base64url");
}

export function wordsOf(name: string): string[] {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Equal for one name in any order of its words, and with or without accents and spaces. */
export function likenessOf(name: string): string {
  return [...wordsOf(name).join("")].sort().join("");
}

/** Whether at most one letter is added, dropped or changed. */
function nearlyEqual(one = "", other = ""): boolean {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const rest = Math.max(one.length, other.length) - same - 1;
  return rest <= 0 || (Math.abs(one.length - other.length) <= 1 && one.slice(-rest) === other.slice(-rest));
}

/** Whether two names, given as their words, share a word or differ by a slip. */
export function areSimilar(one: readonly string[], other: readonly string[]): boolean {
  return one.some((word) => other.includes(word)) || nearlyEqual(one.join(""), other.join(""));
}

/** The listed person's IDs that agree and disagree with the member's under the same heading, small numbers apart. */
export function compareIds({ identifiers }: ListedPerson, member: KnownPerson) {
  const comparable = identifiers.filter(({ kind }) => Object.hasOwn(member.identifiers, kind));
  const agrees = (id: Identifier): boolean => member.identifiers[id.kind] === hashIdentifier(id);
  const ids = comparable.filter(({ kind, certain }) => certain && !isSmallNumber(kind));
  const numbers = comparable.filter(({ kind }) => isSmallNumber(kind));
  return {
    equal: ids.filter(agrees),
    different: ids.filter((id) => !agrees(id)).length,
    sameNumber: numbers.some(agrees),
    otherNumber: !numbers.every(agrees),
  };
}

/**
 * Whether a changed name is beyond doubt. Any one ID may be a row's number or another system's, and siblings share
 * addresses and a family name. So it takes two IDs that are no addresses, and nearly the same given name.
 */
export function isSurelyRenamed(person: ListedPerson, member: KnownPerson): boolean {
  const { equal, different } = compareIds(person, member);
  const own = new Set(equal.filter(({ value }) => !value.includes("@")).map(hashIdentifier));
  return different === 0 && own.size > 1 && nearlyEqual(wordsOf(person.fullName)[0], wordsOf(member.fullName)[0]);
}
