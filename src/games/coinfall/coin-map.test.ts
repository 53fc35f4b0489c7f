import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { coinColumns } from "./coin-map.ts";
import { readCoinMap } from "./map-file.ts";

function read(bytes, chunkSize = 1 << 16) {
  const buffer = Buffer.from(bytes);
  const chunks = Array.from({ length: Math.ceil(buffer.length / chunkSize) }, (_, n) =>
    buffer.subarray(n * chunkSize, (n + 1) * chunkSize),
  );
  return readCoinMap({ name: "m.txt", chunks: Readable.from(chunks) });
}

const CLEAN = `\n  o é O\n\n        o\n${"# o\n".repeat(80)}`;
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["UTF-16", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
  ["non-breaking spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["tabs", CLEAN.replace("        o", " \to")],
  ["trailing blanks", `${CLEAN.replaceAll("\n", " \t\n")}\n \n\x1a`],
  ["colours", CLEAN.replaceAll("o", "\x1b[1;32mo\x1b(B\x1b[m")],
  ["no last line break", CLEAN.trimEnd()],
])("a map saved with %s reads like a clean one, in any chunks", async (_name, bytes) => {
  const clean = await read(CLEAN);
  expect(clean.lines.slice(0, 4).map(coinColumns)).toEqual([[], [2, 6], [], [8]]);
  for (const size of [1, 7, 1 << 16]) expect(await read(bytes, size)).toEqual(clean);
});

test("a coin's x is its column on the screen, and an accented o is scenery", async () => {
  expect((await read("漢o o\u0308\x07o")).lines.map(coinColumns)).toEqual([[2, 6]]);
});

test("an accent in UTF-8 is read, and one in a code page is refused by its line, wherever a chunk ends", async () => {
  for (const blanks of [32_767, 65_534, 65_535, 65_536, 99_000]) {
    expect((await read(`${"\n".repeat(blanks)}é\ufffdo\n`)).lines.at(-1)).toBe("é\ufffdo");
    await expect(read(Buffer.from(` ${"\r\n".repeat(blanks)}éo\n`, "latin1"))).rejects.toThrow(
      `m.txt is not UTF-8 text in line ${blanks + 1};`,
    );
  }
  await expect(read(utf16(CLEAN))).rejects.toThrow("--encoding");
  await expect(read(Buffer.from("o\n\xc3", "latin1"))).rejects.toThrow("line 2");
});

test("maps at the limits are accepted", async () => {
  expect(await read(`${"o".repeat(1000)}\n`.repeat(1000))).toMatchObject({ width: 1000, coins: 1_000_000 });
  expect((await read(`${"\n".repeat(99_999)}o\n\n\n`)).lines).toHaveLength(100_000);
});

test.each([
  ["no coin", "###\n", /has no coin/],
  ["a wide line", `o\n${"-".repeat(1001)}`, /1,000 columns on line 2/],
  ["a long line of blanks", `o${" ".repeat(16_000)}\n`, /16,000 characters, blanks included, on line 1/],
  ["endless blank lines", `o${"\n".repeat(1_000_002)}`, /1,000,000 lines, blank ones included/],
  ["too many lines", `${"\n".repeat(100_000)}o`, /100,000 lines on line 100001/],
  ["too many coins", `${"o".repeat(1000)}\n`.repeat(1001), /1,000,000 coins on line 1001/],
  ["binary content", "\x89PNG\r\n\x1a\n\0\0\0\rIHDRo", /not UTF-8 text in line 3/],
])("a map with %s is refused", async (_name, text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("an endless line is refused after its first chunk", async () => {
  let sent = 0;
  async function* endless() {
    for (; ; sent++) yield Buffer.alloc(1 << 16, "o");
  }
  await expect(readCoinMap({ name: "m", chunks: endless() })).rejects.toThrow(/columns on line 1/);
  expect(sent).toBe(0);
});
