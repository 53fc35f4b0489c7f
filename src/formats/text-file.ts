import { isUtf8 } from "node:buffer";
import { Failure } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";

/** Bytes on their way in, with a name for messages. */
export interface Source {
  readonly name: string;
  /** Known in advance for a regular file, whose chunks can also be read more than once. */
  readonly size?: number;
  /** Its sender may be waiting for the answer to each line, so a whole line is handed on at once. */
  readonly conversational?: boolean;
  readonly chunks: AsyncIterable<Buffer>;
}

export const MEGABYTE = 1024 * 1024;
/** How much is looked at to tell UTF-16 without a byte-order mark from other text. */
const SAMPLE = 256;

export function utf16Encoding(start: Buffer): "utf-16le" | "utf-16be" | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  const sample = start.subarray(0, SAMPLE);
  const zeros = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const even = zeros(0);
  const odd = zeros(1);
  if (odd > sample.length / 16 && odd > 8 * even) return "utf-16le";
  return even > sample.length / 16 && even > 8 * odd ? "utf-16be" : undefined;
}

/** UTF-8, or else what Windows saves as "ANSI". */
function decodeBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString("utf8") : new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

/** The source's chunks, the first of them long enough to judge the encoding by. */
async function* boundedChunks(source: Source, maxBytes: number): AsyncGenerator<Buffer> {
  const tooLarge = new Failure(`${source.name} is larger than the limit of ${formatNumber(maxBytes / MEGABYTE)} MB.`);
  if ((source.size ?? 0) > maxBytes) throw tooLarge;
  let total = 0;
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of source.chunks) {
    total += chunk.length;
    if (total > maxBytes) throw tooLarge;
    if (start === undefined) yield chunk;
    else {
      start = Buffer.concat([start, chunk]);
      if (total < SAMPLE && !(source.conversational && start.at(-1) === 10 && !start.includes(0))) continue;
      yield start;
      start = undefined;
    }
  }
  if (start) yield start;
}

export async function readBytes(source: Source, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of boundedChunks(source, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** A whole text, in whichever encoding it was saved. */
export async function readText(source: Source, maxBytes: number): Promise<string> {
  const bytes = await readBytes(source, maxBytes);
  const utf16 = utf16Encoding(bytes);
  return (utf16 ? new TextDecoder(utf16).decode(bytes) : decodeBytes(bytes)).replace(/^\ufeff/, "");
}

/**
 * The lines of a text as they arrive, a batch at a time, in whichever encoding and with whichever line endings it was
 * saved. A line longer than `maxLine` is the last, and may be incomplete: it is for the caller to refuse.
 */
export async function* readLines(source: Source, maxBytes: number, maxLine: number): AsyncGenerator<string[]> {
  let utf16: InstanceType<typeof TextDecoder> | undefined;
  let started = false;
  let rest = "";
  // Line breaks are the same bytes in UTF-8 and Windows-1252, so each line can be cut first and decoded after.
  const decode = (line: string): string =>
    utf16 || !/[\x80-\xff]/.test(line) ? line : decodeBytes(Buffer.from(line, "latin1"));
  for await (const chunk of boundedChunks(source, maxBytes)) {
    const encoding = started ? undefined : utf16Encoding(chunk);
    if (encoding) utf16 = new TextDecoder(encoding);
    const text = utf16 ? utf16.decode(chunk, { stream: true }) : chunk.toString("latin1");
    // A return at the very end may yet turn out to be half of a CRLF.
    const lines = (started ? rest + text : text.replace(/^\xef\xbb\xbf/, "")).split(/\r?\n|\r(?!$)/);
    started = true;
    rest = lines.pop() ?? "";
    yield lines.map(decode);
    if (rest.length > 4 * maxLine) break;
  }
  if (rest !== "") yield [decode(rest.replace(/\r$/, ""))];
}

/**
 * The number of a line past `limit` that has visible text, if a quick look at a file's bytes finds one. That refuses
 * a file of hundreds of megabytes before any of it is decoded or kept.
 */
export async function findTextBeyond(source: Source, maxBytes: number, limit: number): Promise<number | undefined> {
  if ((source.size ?? 0) < MEGABYTE) return undefined;
  let line = 1;
  let started = false;
  for await (const chunk of boundedChunks(source, maxBytes)) {
    if (!started && utf16Encoding(chunk)) return undefined;
    started = true;
    for (let start = 0, end = 0; end >= 0; start = end + 1) {
      end = chunk.indexOf(10, start);
      if (line > limit && /[!-~]/.test(chunk.toString("latin1", start, end < 0 ? undefined : end))) return line;
      if (end >= 0 && ++line > 2 * limit) return undefined;
    }
  }
  return undefined;
}
