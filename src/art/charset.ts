import iconv from "iconv-lite";
import type { Grid } from "../terminal/grid.ts";
import { rowsOf } from "./cell.ts";
import { isDos } from "./file-format.ts";

/** What DOS showed for the bytes 0 to 31. Tab, line feed, return, end-of-file and escape stay controls. */
const DOS_LOW = " ☺☻♥♦♣♠•◘\t\n♂♀\r♫☼►◄↕‼¶§▬↨↑↓\x1a\x1b∟↔▲▼";
/** Replaces the soft hyphen, which filled a cell on DOS but has no width in a terminal. */
const HYPHEN = "\u2010";

/** The text with the signs that DOS showed for its controls. */
export function showDosSigns(text: string): string {
  return text.replace(/[\0-\x1f\x7f]/g, (control) => DOS_LOW[control.charCodeAt(0)] ?? "⌂").replaceAll("\xad", HYPHEN);
}

export function encodeArt(text: string, encoding: string, marked = false): Buffer {
  if (!isDos(encoding)) return iconv.encode(text, encoding as iconv.Encoding, { addBOM: marked });
  const withControls = text.replace(/[^\0-\x7f]/g, (sign) => {
    if (sign === HYPHEN) return "\xad";
    if (sign === "⌂") return "\x7f";
    // Use the control byte only if the code page has no regular byte for the sign.
    const lacked = DOS_LOW.includes(sign) && iconv.encode(sign, encoding as iconv.Encoding).includes("?");
    return lacked ? String.fromCharCode(DOS_LOW.indexOf(sign)) : sign;
  });
  return iconv.encode(withControls, encoding as iconv.Encoding);
}

/** A character of the picture that the encoding lacks. */
export function missingIn(grid: Grid, encoding: string): string | undefined {
  if (encoding.startsWith("utf")) return undefined;
  return [...new Set(rowsOf(grid).join(""))].find(
    (character) => character !== "?" && encodeArt(character, encoding).includes("?"),
  );
}
