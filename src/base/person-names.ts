import { graphemes, textWidth, truncate } from "./text.ts";

/** Somebody in a class list. */
export interface ListedPerson {
  readonly fullName: string;
  /** Such as an e-mail address. Two can be compared only if they are of one kind. */
  readonly reference?: { readonly kind: string; readonly value: string };
}

const SUFFIX = /^(jr|sr|ii|iii|iv|phd|md)\.?$/i;

/** Whether a cell could hold a name, and not a mark, a number, a date or an address. */
export function nameLike(cell: string): boolean {
  return /\p{L}/u.test(cell) && cell.length > 1 && !/\d{3}|[@:]/.test(cell);
}

/** Turns "Lovelace, Ada" into "Ada Lovelace". A suffix such as "Jr." stays at the end. */
export function spokenOrder(name: string): string {
  const parts = name.split(",").map((part) => part.trim());
  const [last, first, extra] = parts.filter((part) => !SUFFIX.test(part));
  if (first === undefined || extra !== undefined) return name;
  return [first, last, ...parts.filter((part) => SUFFIX.test(part))].join(" ").trim();
}

/** As much of a name as fits: all of it, the first and last word, or the first and an initial. */
export function shortName(name: string, columns: number): string {
  const words = name.split(/,? /).filter((word) => !SUFFIX.test(word));
  const [first = name, ...others] = words;
  const last = others.at(-1);
  const forms = last ? [name, `${first} ${last}`, `${first} ${graphemes(last)[0]}.`] : [name];
  return forms.find((form) => textWidth(form) <= columns) ?? truncate(name, columns);
}
