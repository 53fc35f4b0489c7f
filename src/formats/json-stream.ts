import { JSONParser } from "@streamparser/json";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

interface Member {
  readonly key: string;
  readonly value: unknown;
}

/** Yields each member of a top-level JSON object as soon as it is parsed, without keeping it. */
export async function* readMembers(pieces: AsyncIterable<string>, name: string): AsyncGenerator<Member> {
  const parser = new JSONParser({ paths: ["$.*"], keepStack: false });
  const ready: Member[] = [];
  let line = 1;
  let begun = false;
  let afterReturn = false;
  parser.onValue = ({ key, value }): void => void ready.push({ key: String(key), value });
  parser.onError = (error): never => {
    // The failure thrown for a misplaced token reaches this handler a second time.
    if (error instanceof Failure) throw error;
    const found = /^Unexpected [A-Z_]* ?\(?"?(.+?)"?\)? (?:at|in state) /s.exec(error.message)?.[1];
    const fault = found === undefined ? "it ends too early" : `${quote(found)} is unexpected`;
    throw new Failure(`${name} is not valid JSON: ${fault} on line ${line}.`);
  };
  for await (const piece of pieces) {
    // The parser does not count lines, so feed it one line at a time.
    for (const [text] of piece.matchAll(/[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n/g)) {
      if (!begun && /^\s*[^\s{]/.test(text))
        throw new Failure(`${name} is not a JSON object: line ${line} begins with ${quote(text.trim())}.`);
      begun ||= text.includes("{");
      parser.write(text);
      if (/[\r\n]$/.test(text) && !(afterReturn && text === "\n")) line++;
      afterReturn = text.endsWith("\r");
      if (ready.length > 0) yield* ready.splice(0);
    }
  }
  if (!begun) throw new Failure(`${name} is empty.`);
  if (!parser.isEnded) parser.end();
}
