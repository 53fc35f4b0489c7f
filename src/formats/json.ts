import * as z from "zod/mini";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** The offset at which the text stops being JSON. `JSON.parse` does not always say, so it is asked about prefixes. */
function faultOffset(text: string, error: unknown): number {
  const offsetIn = (found: unknown, length: number): number | undefined => {
    const message = found instanceof Error ? found.message : "";
    if (message.startsWith("Unexpected end")) return length;
    const position = / JSON at position (\d+)/.exec(message)?.[1];
    return position === undefined ? undefined : Number(position);
  };
  const stated = offsetIn(error, text.length);
  if (stated !== undefined) return stated;
  let sound = 0;
  let broken = text.length;
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    try {
      JSON.parse(text.slice(0, middle));
      sound = middle;
    } catch (found) {
      if (offsetIn(found, middle) === middle) sound = middle;
      else broken = middle;
    }
  }
  return sound;
}

export function parseJson(text: string, name: string): unknown {
  if (text.trim() === "") throw new Failure(`${name} is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const offset = faultOffset(text, error);
    const line = (text.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0) + 1;
    const fault = offset >= text.length ? "it ends too early" : `${quote(text.charAt(offset))} is unexpected`;
    throw new Failure(`${name} is not valid JSON: ${fault} on line ${line}.`);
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
