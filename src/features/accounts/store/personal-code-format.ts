// Letters and digits alternate in a personal code, as they do in no name. That is how a mistyped code is still known for
// one, and is kept from becoming a player's name or a line of the log.
import { randomInt } from "node:crypto";
import { cleanCode } from "../../../base/codes.ts";

const LETTERS = "BCDFGHJKMNPQRSTVWXZ";
const DIGITS = "23456789";
const GROUP = [LETTERS, DIGITS, LETTERS, DIGITS, LETTERS];
/** A whole code has 12, and a wrong character takes away at most two. */
const MIN_ALTERNATIONS = 7;

/** Such as K4M7T-X2B9R-D8F3G, which has 56 random bits. */
export function makePersonalCode(): string {
  const group = (): string => GROUP.map((choices) => choices.charAt(randomInt(choices.length))).join("");
  return [group(), group(), group()].join("-");
}

/** Whether this is a personal code, or one with a slip or two in it. */
export function resemblesCode(text: string): boolean {
  const alternations = cleanCode(text).match(/[A-Z](?=\d)|\d(?=[A-Z])/g) ?? [];
  return alternations.length >= MIN_ALTERNATIONS;
}
