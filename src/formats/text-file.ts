import { Failure } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";
import { FileDecoder, isPartOfMark, markedEncoding } from "./encoding.ts";

/** A source of bytes, with a name to use in messages. */
export interface Source {
  readonly name: string;
  /** Known in advance for a regular file, whose chunks can also be read more than once. */
  readonly size?: number;
  /** The encoding that the user gave, if any. */
  readonly encoding?: string;
  readonly chunks: AsyncIterable<Buffer>;
}

export const MEGABYTE = 1024 * 1024;

async function* boundedChunks(source: Source, maxBytes: number): AsyncGenerator<Buffer> {
  const limit = maxBytes < MEGABYTE ? `${maxBytes / 1024} KB` : `${formatNumber(maxBytes / MEGABYTE)} MB`;
  const tooLarge = new Failure(`${source.name} is larger than the limit of ${limit}.`);
  if (source.size !== undefined && source.size > maxBytes) throw tooLarge;
  let total = 0;
  for await (const chunk of source.chunks) {
    total += chunk.length;
    if (total > maxBytes) throw tooLarge;
    yield chunk;
  }
}

export async function readBytes(source: Source, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of boundedChunks(source, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Decodes a stream. Text is what its byte-order mark says, or else what the user said, or else UTF-8. */
export async function* readPieces(source: Source, maxBytes: number): AsyncGenerator<string> {
  const decoderFor = (start: Buffer): FileDecoder =>
    new FileDecoder(source.name, markedEncoding(start) ?? source.encoding ?? "utf8");
  let decoder: FileDecoder | undefined;
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of boundedChunks(source, maxBytes)) {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    if (!decoder && isPartOfMark(held)) continue;
    decoder ??= decoderFor(held);
    yield decoder.decode(held);
    held = Buffer.alloc(0);
  }
  decoder ??= decoderFor(held);
  yield decoder.decode(held) + decoder.decode();
}

export async function readText(source: Source, maxBytes: number): Promise<string> {
  let text = "";
  for await (const piece of readPieces(source, maxBytes)) text += piece;
  return text;
}

/**
 * Yields batches of lines as they arrive, with any line endings. A line longer than `maxLine` ends the reading and may
 * be incomplete; the caller must refuse it.
 */
export async function* readLines(source: Source, maxBytes: number, maxLine: number): AsyncGenerator<string[]> {
  let rest = "";
  for await (const piece of readPieces(source, maxBytes)) {
    // A trailing carriage return may be the first half of a CRLF.
    const lines = (rest + piece).split(/\r?\n|\r(?!$)/);
    rest = lines.pop() ?? "";
    yield lines;
    if (rest.length > maxLine + 1) break;
  }
  if (rest !== "") yield [rest.replace(/\r$/, "")];
}

/**
 * Scans a file's bytes for a line past `limit` that has visible text, and returns its number. This lets a caller refuse
 * a file of hundreds of megabytes before decoding any of it.
 */
export async function findTextBeyond(source: Source, maxBytes: number, limit: number): Promise<number | undefined> {
  if (source.size === undefined || source.size < MEGABYTE) return undefined;
  let line = 1;
  for await (const chunk of boundedChunks(source, maxBytes)) {
    // In UTF-16, a byte of 10 need not be a line feed.
    if (chunk.includes(0)) return undefined;
    for (let start = 0, end = 0; end >= 0; start = end + 1) {
      end = chunk.indexOf(10, start);
      if (line > limit && /[!-~]/.test(chunk.toString("latin1", start, end < 0 ? undefined : end))) return line;
      if (end >= 0 && ++line > 2 * limit) return undefined;
    }
  }
  return undefined;
}
