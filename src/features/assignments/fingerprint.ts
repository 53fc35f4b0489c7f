import { createHash } from "node:crypto";
import type { Program } from "../../sandbox/sandbox.ts";

// Each pattern finds a comment or a string, and keeps the string in its first group. A docstring counts as a comment. Whatever
// is not closed runs to the end, so that no part of the text is searched twice.
const LONG = `""".*?(?:"""|$)|'{3}.*?(?:'{3}|$)`;
const SHORT = String.raw`"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?`;
const PYTHON = new RegExp(String.raw`#[^\n]*|(?:^|\n)[ \t]*(?:${LONG})|(${LONG}|${SHORT})`, "gs");
const SCRIPT = new RegExp(String.raw`//[^\n]*|/\*.*?(?:\*/|$)|(${SHORT}|\x60(?:\\.|[^\x60])*\x60?)`, "gs");

/** Equal for programs that are the same apart from comments and spacing. */
export function fingerprintOf({ language, source }: Program): string {
  const code = source.replace(language === "python" ? PYTHON : SCRIPT, "$1").replace(/\s+/g, "");
  return createHash("sha256").update(code).digest("base64url");
}
