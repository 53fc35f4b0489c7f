// The package's main file is UMD, whose `require` calls a bundler cannot follow.
import { printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import * as z from "zod/mini";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** jsonc-parser points at the start of a token, which says nothing about a fault inside one. */
const TOKEN_FAULTS: Readonly<Record<string, string>> = {
  UnexpectedEndOfString: "a string is not closed",
  UnexpectedEndOfNumber: "a number is not complete",
  InvalidUnicode: "a string has a bad escape",
  InvalidEscapeCharacter: "a string has a bad escape",
  InvalidCharacter: "a string has a control character",
};

/** The first fault and its line. `JSON.parse` does not always say where it stopped. */
function describeFault(text: string): string {
  let fault = "it is nested too deeply";
  const onError = (code: number, offset: number, length: number, line: number): never => {
    const inToken = TOKEN_FAULTS[printParseErrorCode(code)];
    const cutShort = offset >= text.length || (inToken !== undefined && offset + length >= text.length);
    const cause = cutShort ? "it ends too early" : (inToken ?? `${quote(text.charAt(offset))} is unexpected`);
    fault = `${cause} on line ${line + 1}`;
    throw new SyntaxError(fault);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Either `onError` stopped the parser, which would otherwise recover and read on, or it ran out of stack.
  }
  return fault;
}

export function parseJson(text: string, name: string): unknown {
  if (text.trim() === "") throw new Failure(`${name} is empty.`);
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure(`${name} is not valid JSON: ${describeFault(text)}.`);
  }
}

function describe(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `should be ${{ int: "a whole number", record: "an object", tuple: "an array" }[String(issue.expected)] ?? `of type ${issue.expected}`}`;
    case "invalid_value":
      return `should be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "too_big":
      return `is above the limit of ${issue.maximum}`;
    case "too_small":
      return `is below the least, ${issue.minimum}`;
    default:
      return "is not valid";
  }
}

/** The value as the schema types it, or a failure that names the first field at fault. */
export function checkShape<T>(schema: z.ZodMiniType<T>, value: unknown, name: string, path: string[] = []): T {
  const result = z.safeParse(schema, value, { error: describe });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = [...path, ...(issue?.path ?? [])].map(String).join(".");
  throw new Failure(`In ${name}, ${field === "" ? "the content" : quote(field)} ${issue?.message}.`);
}
