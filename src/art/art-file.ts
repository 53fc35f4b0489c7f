import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { Failure } from "../base/failure.ts";
import { utf16Encoding } from "../formats/text-file.ts";
import { paletteIndex } from "../terminal/color.ts";
import type { Grid } from "../terminal/grid.ts";
import { formatAnsi, formatRows, parseAnsi } from "./ansi.ts";
import { BLINK, rowsOf } from "./cell.ts";
import { type Art, type Flavour, UTF8 } from "./flavour.ts";
import { appendSauce, readSauce } from "./sauce.ts";

const DOS_WIDTH = 80;
/** What DOS showed for the bytes 0 to 31. Those that stand for themselves stay controls. */
const DOS_LOW = " ☺☻♥♦♣♠•◘\t\n♂♀\r♫☼►◄↕‼¶§▬↨↑↓\x1a\x1b∟↔▲▼";
const OTHER_FORMATS = /^(\x89PNG|GIF8|\xff\xd8\xff|PK\x03\x04|%PDF|XBIN\x1a|\x7fELF|\x1f\x8b)/;

function toDosBytes(text: string): Buffer {
  const low = text.replace(/[^\0-\xff]/g, (sign) =>
    sign === "⌂" ? "\x7f" : DOS_LOW.includes(sign) ? String.fromCharCode(DOS_LOW.indexOf(sign)) : sign,
  );
  return iconv.encode(low.replaceAll("¶", "\x14").replaceAll("§", "\x15"), "cp437");
}

function fromDosBytes(bytes: Buffer): string {
  return iconv.decode(bytes, "cp437").replace(/[\0-\x1f\x7f]/g, (control) => DOS_LOW[control.charCodeAt(0)] ?? "⌂");
}

/** A character of the picture that code page 437 lacks. */
export function missingInCp437(grid: Grid): string | undefined {
  return [...new Set(rowsOf(grid).join(""))].find((character) => fromDosBytes(toDosBytes(character)) !== character);
}

/** Reads a `.txt` or `.ans` file, whichever its name says. */
export function parseArt(file: Buffer, name: string, cells?: number): Art {
  const sauce = readSauce(file);
  if (OTHER_FORMATS.test(file.toString("latin1", 0, 8)) || sauce?.isText === false) {
    throw new Failure(`${name} is an image or another binary format, and not text or ANSI art.`);
  }
  const utf16 = sauce ? undefined : utf16Encoding(file);
  const whole = file.subarray(0, file.length - (sauce?.bytes.length ?? 0));
  const body = utf16 || !whole.includes(0x1a) ? whole : whole.subarray(0, whole.indexOf(0x1a));
  if (!utf16 && !sauce && whole.includes(0) && !body.includes("\x1b["))
    throw new Failure(`${name} is not a text file: it has a NUL byte.`);
  // Two bytes of code page 437 can pass for UTF-8, but not the three that UTF-8 takes for a block or a line.
  const dos =
    !utf16 && (!isUtf8(body) || (!!sauce && (sauce.dosFont ? !body.includes(0xe2) : sauce.ice && isAscii(body))));
  const decoded = dos ? fromDosBytes(body) : iconv.decode(body, utf16 ?? "utf8", { stripBOM: false });
  const text = decoded.replace(/^\ufeff/, "");
  const wrap = sauce?.width || (dos && text.includes("\x1b[") ? DOS_WIDTH : undefined);
  const { grid, ends } = parseAnsi(text, {
    name,
    cells,
    wrap,
    height: sauce?.height,
    dialect: { dos, ice: sauce?.ice ?? false },
  });
  const flavour: Flavour = {
    encoding: dos ? "cp437" : (utf16 ?? "utf8"),
    marked: text !== decoded,
    newline: /\r\n|\n/.exec(text)?.[0] ?? (text.includes("\r") ? "\r" : dos ? "\r\n" : UTF8.newline),
    unterminated: !/[\r\n]$/.test(text),
    ends,
    sauce: sauce?.bytes.toString("base64"),
  };
  return { grid, flavour };
}

/** Where code page 437 happens to be valid UTF-8 too, an escape that shows nothing breaks the likeness. */
function unlikeUtf8(bytes: Buffer): Buffer {
  const cut = bytes.findIndex((byte) => byte > 0x7f) + 1;
  if (cut === 0 || !isUtf8(bytes)) return bytes;
  return Buffer.concat([bytes.subarray(0, cut), Buffer.from("\x1b[s"), bytes.subarray(cut)]);
}

/** UTF-16 gets a byte-order mark if it could not be told without one. */
function toUnicodeBytes(text: string, encoding: Flavour["encoding"], marked: boolean): Buffer {
  const bytes = iconv.encode(text, encoding, { addBOM: marked });
  return encoding === "utf8" || utf16Encoding(bytes) === encoding
    ? bytes
    : iconv.encode(text, encoding, { addBOM: true });
}

export function formatArt({ grid, flavour }: Art, format: "txt" | "ans"): Buffer {
  const { encoding, newline, marked, unterminated, ends } = flavour;
  const dos = encoding === "cp437";
  const old = flavour.sauce === undefined ? undefined : Buffer.from(flavour.sauce, "base64");
  const bright = grid.papers.some((paper) => (paletteIndex(paper) ?? 0) >> 3 === 1);
  const ice = dos && (bright || !!(old && readSauce(old)?.ice)) && !grid.inks.some((ink) => ink & BLINK);
  const rows = format === "txt" ? formatRows(grid, ends) : [];
  const text =
    format === "ans"
      ? formatAnsi(grid, { dos, ice }, newline)
      : rows.join(newline) + (unterminated && (rows.at(-1) || rows.length === 1) ? "" : newline);
  const content = dos ? toDosBytes(text) : toUnicodeBytes(text, encoding, marked);
  const bytes = dos && format === "ans" ? unlikeUtf8(content) : content;
  return old || (dos && format === "ans") ? appendSauce(bytes, old, grid, ice, dos) : bytes;
}
