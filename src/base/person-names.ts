import { graphemes, textWidth, truncate } from "./text.ts";

/** A cell of a class list under its heading, both as the file had them. */
export interface ListColumn {
  readonly heading: string;
  readonly value: string;
}

/** An ID or an e-mail address. `kind` is the folded heading of its column. */
export interface Identifier {
  readonly kind: string;
  readonly value: string;
  /** False if the column only looks like IDs, and could also hold marks or telephone numbers. */
  readonly certain: boolean;
}

/** Somebody in a class list. */
export interface ListedPerson {
  readonly line: number;
  readonly fullName: string;
  /** The most familiar identifier comes first. */
  readonly identifiers: readonly Identifier[];
  readonly columns: readonly ListColumn[];
}

/** "Md" is a given name, so the degrees count only as they are usually written. */
const SUFFIX = /^([JjSs][Rr]|II|III|IV|PhD|MD)\.?$/;
const FAMILY_NAME_FIRST = /^[\p{scx=Hangul}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]+$/u;

/** Whether a cell could hold a name, and not a mark, a number, a date or an address. */
export function nameLike(cell: string): boolean {
  return /\p{Lo}|\p{L}.*\p{L}/u.test(cell) && !/\d{3}|[@:]/.test(cell);
}

/**
 * Normalizes a name for display: one line, NFC, a plain apostrophe, and none of the invisible marks that spreadsheets
 * leave.
 */
export function tidyName(text: string): string {
  return text
    .replace(/[\u200b\ufeff\p{Bidi_Control}]/gu, "")
    .replace(/\s+/g, " ")
    .replace(/[‘’]/g, "'")
    .normalize("NFC")
    .trim();
}

/** Korean, Chinese and Japanese names are written with the family name first. */
export function joinName(given: string, family: string): string {
  return FAMILY_NAME_FIRST.test(given) && FAMILY_NAME_FIRST.test(family) ? family + given : `${given} ${family}`.trim();
}

/** Turns "Lovelace, Ada" into "Ada Lovelace". A suffix such as "Jr." stays at the end. */
export function spokenOrder(name: string): string {
  const [family = "", ...rest] = name.split(/[,،，]/).map((part) => part.trim());
  // A lone family name is followed by the given name, whatever that looks like.
  const suffixes = rest.length === 1 && !family.includes(" ") ? [] : rest.filter((part) => SUFFIX.test(part));
  const [given, extra] = rest.filter((part) => !suffixes.includes(part));
  return given === undefined || extra !== undefined ? name : [joinName(given, family), ...suffixes].join(" ");
}

/** As much of a name as fits. Words are dropped from the end and leave an initial, since people go by their first names. */
export function shortName(name: string, columns: number): string {
  const words = name.split(/,? /).filter((word, index) => index === 0 || !SUFFIX.test(word));
  const forms = [name, words.join(" ")];
  for (let kept = words.length - 1; kept > 0; kept--) {
    // The initial of "van Dijk" is D.
    const next = words.slice(kept).find((word) => !/^\p{Ll}/u.test(word)) ?? words[kept] ?? "";
    forms.push(`${words.slice(0, kept).join(" ")} ${graphemes(next)[0]}.`);
  }
  return [...forms, words[0] ?? name].find((form) => textWidth(form) <= columns) ?? truncate(name, columns);
}
