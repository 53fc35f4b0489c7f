// Letters and digits alternate in a personal code, as they do in no name. A mistyped code is thus still recognised, and
// never becomes a player's name or a line of the log.
import { randomInt } from "node:crypto";
import { cleanCode } from "../../../base/codes.ts";

const LETTERS = "BCDFGHJKMNPQRSTVWXZ";
const DIGITS = "23456789";
const GROUP = [LETTERS, DIGITS, LETTERS, DIGITS, LETTERS];
/** A correct code has 12 alternations, and each wrong character removes at most two. */
const MIN_ALTERNATIONS = 7;

/** Such as K4M7T-X2B9R-D8F3G, which has 56 random bits. */
export function makePersonalCode(): string {
  const group = (): string => GROUP.map((choices) => choices.charAt(randomInt(choices.length))).join("");
  return [group(), group(), group()].join("-");
}

/** Whether the text is a personal code, allowing for a typo or two. */
export function resemblesCode(text: string): boolean {
  const alternations = cleanCode(text).match(/[A-Z](?=\d)|\d(?=[A-Z])/g) ?? [];
  return alternations.length >= MIN_ALTERNATIONS;
}
