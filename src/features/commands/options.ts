import { type Command, InvalidArgumentError, Option } from "commander";
import { formatNumber } from "../../base/numbers.ts";
import { parseEncoding } from "../../formats/encoding.ts";
import { MAX_SEED } from "../../game/random.ts";

/** A parser for an option or argument that is a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${formatNumber(least)} to ${formatNumber(most)}.`);
  };
}

/** The address of the arcade's page, ending in a slash. */
export function parseUrl(text: string): URL {
  if (!/^https?:\/\/[^?#]+$/.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("It must be an address such as https://example.org/arcade/.");
  }
  return new URL(text.replace(/\/*$/, "/"));
}

export const parseSeed = wholeNumber(0, MAX_SEED);

export function encodingOption(): Option {
  return new Option("--encoding <name>", "the file's encoding, such as utf-16le, windows-1251 or cp866").argParser(
    parseEncoding,
  );
}

/** Commander gives an option to a parent command that also declares it, so the ancestors are searched too. */
export function encodingOf(command: Command): string | undefined {
  return command.optsWithGlobals<{ encoding?: string }>().encoding;
}
