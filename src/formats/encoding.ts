import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

export interface Decoder {
  readonly encoding: string;
  write(bytes: Buffer): string;
  end(): string;
}

/**
 * The one way from bytes to text. Unless an encoding is stated, it is one of the three in docs/formats.md: UTF-16 for
 * its mark or its zero bytes, UTF-8 if the sample is that, and else `legacy`.
 */
export function decoderFor(sample: Buffer, stated?: string, legacy = "windows-1252"): Decoder {
  const start = sample.toString("latin1", 0, 256);
  const wide = /^(\xff\xfe|\xfe\xff)/.test(start) || start.replace(/[^\0]/g, "").length > start.length / 16;
  const encoding = stated ?? (wide ? "utf-16" : isUtf8(sample) ? "utf8" : legacy);
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  return { encoding, write: (bytes) => decoder.write(bytes), end: () => decoder.end() ?? "" };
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
