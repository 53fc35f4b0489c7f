import { isUtf8 } from "node:buffer";
import { ART_LIMITS } from "../../art/ansi.ts";
import { rowsOf } from "../../art/cell.ts";
import { END_OF_FILE, readSauce } from "../../art/sauce.ts";
import { parseArtOnThread } from "../../art/threads.ts";
import { inTimeSlices } from "../../base/time-slices.ts";
import { findTextBeyond, MEGABYTE, readBytes, readLines, type Source } from "../../formats/text-file.ts";
import { type CoinMap, CURSOR_MOVE, MAP_LIMITS, MapBuilder, overLimit, parseCoinMap, RAW_LIMITS } from "./coin-map.ts";

/** The largest file that is laid out as ANSI art. */
const MAX_ART_MAP = MEGABYTE;

export async function readCoinMap(source: Source, maxBytes: number = MAP_LIMITS.bytes): Promise<CoinMap> {
  const builder = new MapBuilder(source.name);
  const excess = await findTextBeyond(source, maxBytes, MAP_LIMITS.lines);
  if (excess) throw overLimit(source.name, "lines", excess);
  for await (const lines of readLines(source, maxBytes, RAW_LIMITS.columns)) {
    for await (const slice of inTimeSlices(lines)) for (const line of slice) builder.add(line);
  }
  return builder.finish();
}

/** Whether only a terminal's layout shows where the coins are: the cursor moves, or lines wrap as on DOS. */
function isAnsiArt(bytes: Buffer): boolean {
  const fromDos = bytes.includes("\x1b[") && (bytes.includes(END_OF_FILE) || !isUtf8(bytes));
  return fromDos || readSauce(bytes) !== undefined || CURSOR_MOVE.test(bytes.toString("latin1"));
}

/** A map from a text file, or from ANSI art. */
export async function readMapFile(source: Source, maxBytes: number): Promise<CoinMap> {
  if ((source.size ?? 0) > MAX_ART_MAP) return readCoinMap(source, maxBytes);
  const rest = source.chunks[Symbol.asyncIterator]();
  const start: Buffer[] = [];
  let size = 0;
  while (size <= MAX_ART_MAP) {
    const next = await rest.next();
    if (next.done) break;
    start.push(next.value);
    size += next.value.length;
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    yield* start;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  const whole: Source = { name: source.name, encoding: source.encoding, chunks: chunks() };
  if (size > MAX_ART_MAP || !isAnsiArt(Buffer.concat(start))) return readCoinMap(whole, maxBytes);
  const bytes = await readBytes(whole, maxBytes);
  const { grid } = await parseArtOnThread(
    bytes,
    source.name,
    ART_LIMITS.cells,
    new AbortController().signal,
    source.encoding,
  );
  return parseCoinMap(rowsOf(grid), source.name);
}
