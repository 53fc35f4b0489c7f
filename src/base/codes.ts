import { randomInt } from "node:crypto";

/** Leaves out characters that look alike, and vowels, which could spell words. */
const ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789";

/** A code to read aloud or type on a phone. */
export function makeCode(length: number): string {
  return Array.from({ length }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

/** A typed code without its case, spaces and dashes. */
export function cleanCode(typed: string): string {
  return typed.toUpperCase().replace(/[\s\p{Cc}-]/gu, "");
}
