import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import { markedEncoding } from "../formats/encoding.ts";
import { isBright } from "../terminal/color.ts";
import { formatAnsi, formatRows, parseAnsi } from "./ansi.ts";
import { BLINK } from "./cell.ts";
import { encodeArt, missingIn, showDosSigns } from "./charset.ts";
import { type Art, type FileFormat, isDos, UTF8 } from "./file-format.ts";
import { appendSauce, END_OF_FILE, encodingOfFont, fontOfCodePage, readSauce, type Sauce } from "./sauce.ts";

const DOS_WIDTH = 80;
const OTHER_FORMATS = /^(\x89PNG|GIF8|\xff\xd8\xff|PK\x03\x04|%PDF|XBIN\x1a|\x7fELF|\x1f\x8b)/;

function beforeEndOfFile(content: Buffer): Buffer {
  return content.includes(END_OF_FILE) ? content.subarray(0, content.indexOf(END_OF_FILE)) : content;
}

/** The encoding that art declares, by its SAUCE record's font or by ending as DOS files do. */
function declaredEncoding(content: Buffer, sauce: Sauce | undefined): string | undefined {
  if (!sauce && (!content.includes("\x1b[") || markedEncoding(content))) return undefined;
  const body = beforeEndOfFile(content);
  const named = encodingOfFont(sauce?.font ?? "");
  // Art that was converted to UTF-8 keeps its SAUCE record. In UTF-8, block and line characters begin with 0xe2.
  if (named === "cp437" && body.includes(0xe2) && isUtf8(body)) return "utf8";
  return named ?? (!isUtf8(body) || (isAscii(body) && body.length < content.length) ? "cp437" : "utf8");
}

/** The encoding that a file is read in when none is stated. */
export function encodingOfArt(file: Buffer): string {
  const sauce = readSauce(file);
  const content = file.subarray(0, file.length - (sauce?.bytes.length ?? 0));
  // Text art that is not Unicode is in DOS's character set, as ANSI art is.
  return (
    declaredEncoding(content, sauce) ?? markedEncoding(content) ?? (isUtf8(beforeEndOfFile(content)) ? "utf8" : "cp437")
  );
}

/** Reads plain text or ANSI art. The name is used only in messages. */
export function parseArt(file: Buffer, name: string, cells?: number, stated?: string): Art {
  const sauce = readSauce(file);
  if (OTHER_FORMATS.test(file.toString("latin1", 0, 8)) || sauce?.isText === false) {
    throw new Failure(`${name} is an image or another binary format, and not text or ANSI art.`);
  }
  const encoding: string = stated ?? encodingOfArt(file);
  if (!iconv.encodingExists(encoding)) {
    const font = quote(sauce?.font ?? "");
    throw new Failure(`${name} is in the unknown character set of ${font}; --encoding cp437 reads it with DOS's.`);
  }
  const dos = isDos(encoding);
  const content = file.subarray(0, file.length - (sauce?.bytes.length ?? 0));
  // What follows DOS's end-of-file byte is not text, but in UTF-16 that byte is part of many characters.
  const wide = /^(utf-?(16|32)|ucs)/.test(encoding);
  const decoded = iconv.decode(wide ? content : beforeEndOfFile(content), encoding);
  if (!sauce && (wide ? decoded.includes("\0") : content.includes(0)) && !decoded.includes("\x1b["))
    throw new Failure(`${name} is not a text file: it has a NUL byte.`);
  const text = dos ? showDosSigns(decoded) : decoded;
  const wrap = sauce?.width || (dos && text.includes("\x1b[") ? DOS_WIDTH : undefined);
  const { grid, ends, dropped, pablo } = parseAnsi(text, {
    name,
    cells,
    wrap,
    height: sauce?.height,
    dialect: { dos, ice: sauce?.ice ?? false },
  });
  const marked = markedEncoding(file) !== undefined && encoding.startsWith("utf");
  const littleEndian = file.subarray(0, 2).equals(Buffer.from(marked ? "\ufeff" : text.charAt(0), "utf16le"));
  const fileFormat: FileFormat = {
    encoding: /^utf-(16|32)$/.test(encoding) ? encoding + (littleEndian ? "le" : "be") : encoding,
    marked,
    newline: /\r\n|\n/.exec(text)?.[0] ?? (text.includes("\r") ? "\r" : dos ? "\r\n" : UTF8.newline),
    unterminated: !/[\r\n]$/.test(text),
    ends,
    sauce: sauce?.bytes.toString("base64"),
    pablo,
    dropped,
  };
  return { grid, fileFormat };
}

/** The font of the old SAUCE record, unless that font would make readers pick the wrong encoding. */
function fontFor(content: Buffer, encoding: string, old: Sauce | undefined): string {
  if (old && declaredEncoding(content, old) === encoding) return old.font;
  const font = old?.font ?? "";
  if (!isDos(encoding)) return encodingOfFont(font) ? "" : font;
  // Code page 437 is also used to read other character sets, since it writes their bytes back unchanged.
  return encoding === "cp437" && font !== "" ? font : fontOfCodePage(encoding);
}

/** A picture that has a character which its encoding lacks is written in UTF-8. */
export function encodingToWrite({ grid, fileFormat }: Art): string {
  return missingIn(grid, fileFormat.encoding) === undefined ? fileFormat.encoding : "utf8";
}

export function formatArt({ grid, fileFormat }: Art, format: "txt" | "ans"): Buffer {
  const { newline, marked, unterminated, ends, pablo } = fileFormat;
  const encoding = encodingToWrite({ grid, fileFormat });
  const dos = isDos(encoding);
  const old = fileFormat.sauce === undefined ? undefined : readSauce(Buffer.from(fileFormat.sauce, "base64"));
  const bright = grid.papers.some(isBright);
  const ice = dos && (bright || !!old?.ice) && !grid.inks.some((ink) => ink & BLINK);
  const rows = format === "txt" ? formatRows(grid, ends) : [];
  const text =
    format === "ans"
      ? formatAnsi(grid, { dos, ice, pablo }, newline)
      : rows.join(newline) + (unterminated && (rows.at(-1) || rows.length === 1) ? "" : newline);
  const content = encodeArt(text, encoding, marked);
  if (!old && !(dos && format === "ans")) return content;
  return appendSauce(content, old?.bytes, grid, ice, fontFor(content, encoding, old));
}
