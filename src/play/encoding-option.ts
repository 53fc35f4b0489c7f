import { type Command, Option } from "commander";
import { parseEncoding } from "../formats/encoding.ts";

export function encodingOption(): Option {
  return new Option("--encoding <name>", "the file's encoding, such as utf-16le, windows-1251 or cp866").argParser(
    parseEncoding,
  );
}

/** A command that has the option too takes it from its subcommands, so it is looked for in all of them. */
export function encodingOf(command: Command): string | undefined {
  return command.optsWithGlobals<{ encoding?: string }>().encoding;
}
