import iconv from "iconv-lite";
import { Failure, UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** UTF-32's little-endian mark begins with UTF-16's, so it comes first. */
const BYTE_ORDER_MARKS = [
  { mark: "\xef\xbb\xbf", encoding: "utf8" },
  { mark: "\xff\xfe\0\0", encoding: "utf-32" },
  { mark: "\0\0\xfe\xff", encoding: "utf-32" },
  { mark: "\xff\xfe", encoding: "utf-16" },
  { mark: "\xfe\xff", encoding: "utf-16" },
];

/** The encoding that a file's byte-order mark names, if it has a mark. */
export function markedEncoding(start: Buffer): string | undefined {
  return BYTE_ORDER_MARKS.find(({ mark }) => start.toString("latin1", 0, mark.length) === mark)?.encoding;
}

/** Whether more bytes could still make these a byte-order mark. */
export function isPartOfMark(start: Buffer): boolean {
  return BYTE_ORDER_MARKS.some(({ mark }) => start.length < mark.length && mark.startsWith(start.toString("latin1")));
}

/** Decodes a file chunk by chunk, and refuses it at the first line that is not text in the given encoding. */
export class FileDecoder {
  readonly #decoder: ReturnType<typeof iconv.getDecoder>;
  /** Tells a replacement character that is in a UTF-8 file from one that stands for bad bytes. */
  readonly #utf8 = new TextDecoder("utf-8", { fatal: true });
  #validUtf8: boolean;
  #line = 1;
  #afterReturn = false;

  constructor(
    readonly fileName: string,
    readonly encoding: string,
  ) {
    this.#decoder = iconv.getDecoder(encoding as iconv.Encoding);
    this.#validUtf8 = encoding === "utf8";
  }

  /** Call without bytes at the end of the file. */
  decode(bytes?: Buffer): string {
    const text = bytes ? this.#decoder.write(bytes) : (this.#decoder.end() ?? "");
    // UTF-16 without a mark can be valid UTF-8, but has NULs.
    const bad = text.search(this.#isValidUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
    this.#countLines(bad < 0 ? text : text.slice(0, bad));
    if (bad < 0) return text;
    throw new Failure(
      `${this.fileName} is not ${this.encoding.replace("utf8", "utf-8").toUpperCase()} text in line ${this.#line}; save it as UTF-8 ("CSV UTF-8" in a spreadsheet), or give its encoding, such as --encoding windows-1252.`,
    );
  }

  #isValidUtf8(bytes: Buffer | undefined): boolean {
    try {
      if (this.#validUtf8) this.#utf8.decode(bytes, { stream: bytes !== undefined });
    } catch {
      this.#validUtf8 = false;
    }
    return this.#validUtf8;
  }

  #countLines(text: string): void {
    if (text === "") return;
    this.#line += (text.match(/\r\n?|\n/g)?.length ?? 0) - Number(this.#afterReturn && text.startsWith("\n"));
    this.#afterReturn = text.endsWith("\r");
  }
}

/** The value of `--encoding`. Code pages and Unicode's encodings get one spelling each, so that they can be compared. */
export function parseEncoding(typed: string): string {
  const name = typed
    .toLowerCase()
    .replace(/^(?:cp|ibm)?[-_]?(\d{3})$/, "cp$1")
    .replace(/^utf[-_]?8$/, "utf8")
    .replace(/^utf[-_]?16[-_]?([lb]e)?$/, "utf-16$1");
  if (!/base64|hex/.test(name) && iconv.encodingExists(name)) return name;
  throw new UsageFailure(`${quote(typed)} is not a known encoding, such as utf-8, utf-16le, windows-1251 or cp866.`);
}
