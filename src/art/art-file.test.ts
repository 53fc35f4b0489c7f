import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { indexed, rgb } from "../terminal/color.ts";
import { BOLD, Grid, INVERSE, UNDERLINE } from "../terminal/grid.ts";
import { formatArt, parseArt } from "./art-file.ts";
import { BLINK, ITALIC, putText, rowsOf } from "./cell.ts";
import { missingIn } from "./charset.ts";
import { UTF8 } from "./file-format.ts";
import { lossesOf } from "./losses.ts";
import { appendSauce, readSauce } from "./sauce.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const rows = (file) => rowsOf(parseArt(file, "x").grid).map((row) => row.trimEnd());
const contents = (grid) => [grid.width, rowsOf(grid), [...grid.inks], [...grid.papers]];

function pictures(characters, colors, attributes) {
  const cell = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.constantFrom(...characters),
    colors,
    colors,
    fc.constantFrom(0, ...attributes),
  );
  return fc
    .tuple(
      fc.constantFrom(1, 2, 5, 80, 120),
      fc.integer({ min: 1, max: 5 }),
      fc.array(cell, { maxLength: 40, size: "max" }),
    )
    .map(([width, height, cells]) => {
      const grid = new Grid(width, height);
      for (const [x, y, text, ink, paper, attribute] of cells)
        putText(grid, x % width, y % height, text, /[漢😊]/u.test(text) ? 2 : 1, ink | attribute, paper);
      return grid;
    });
}

const basic = fc.oneof(fc.constant(0), fc.nat(15).map(indexed));

test("any picture saved as UTF-8 .ans opens the same, and default colours stay default", () => {
  const colors = fc.oneof(basic, fc.nat(255).map(indexed), fc.nat(0xffffff).map(rgb));
  fc.assert(
    fc.property(
      pictures([" ", "a", "█", "漢", "😊", "x́"], colors, [BOLD, ITALIC, BLINK, INVERSE | UNDERLINE]),
      (grid) => {
        expect(contents(parseArt(formatArt({ grid, fileFormat: UTF8 }, "ans"), "x").grid)).toEqual(contents(grid));
      },
    ),
  );
});

test("any picture that DOS could show opens the same from code page 437", () => {
  fc.assert(
    fc.property(pictures([..." a█░╬─│☺▲§⌂é"], basic, [INVERSE]), (grid) => {
      const opened = parseArt(
        formatArt({ grid, fileFormat: { ...UTF8, encoding: "cp437", newline: "\r\n" } }, "ans"),
        "x",
      );
      expect([opened.fileFormat.encoding, contents(opened.grid)]).toEqual(["cp437", contents(grid)]);
    }),
  );
});

test.each([
  ["LF", Buffer.from("a  \n\n 漢b\n\n")],
  ["CRLF and a mark", Buffer.from("\ufeffa\r\n\r\nb ")],
  ["CR", Buffer.from("a\rb\r")],
  ["UTF-16", Buffer.from("\ufeffa█\r\nb\r\n", "utf16le")],
  ["code page 437", bytes("\xc9\xcd\xbb\r\n\xc8\xcd\xbc\r\n")],
  ["nothing", Buffer.alloc(0)],
])("a text file with %s is saved byte for byte", (_, file) => {
  expect(formatArt(parseArt(file, "x"), "txt")).toEqual(file);
});

test("DOS art wraps at 80, or at the width in its SAUCE record, whose title is kept", () => {
  expect(rows(bytes(`\x1b[0m${"\xdb".repeat(81)}`))).toEqual(["█".repeat(80), "█"]);
  const file = appendSauce(
    bytes("\x1b[1;31m\xdb\xdb\xdb\x1b[5;44mab\x1b[0m\r\nc"),
    undefined,
    { width: 3, height: 3 },
    true,
    "IBM VGA",
  );
  file.write("My title", file.length - 121);
  const art = parseArt(file, "x");
  expect([rowsOf(art.grid), art.grid.inks[0], art.grid.papers[3]]).toEqual([
    ["███", "ab ", "c  "],
    indexed(9),
    indexed(12),
  ]);
  expect(readSauce(formatArt(art, "ans")).bytes.toString("latin1")).toContain("My title");
});

test("the cursor is followed, and what would steer a terminal is not kept", () => {
  expect(
    rows(Buffer.from("gone\x1b[2J\x1b[2;3Hb\x1b[A\x1b[3Da\x1b[s\x1b[2Cc\x1b[u!\x1b]0;title\x07\n\n\t\u202ed")),
  ).toEqual(["a! c", "  b", "        �d"]);
});

test.each([
  [bytes("\x89PNG\r\n"), "an image"],
  [bytes("abc\0\0\0def"), "NUL byte"],
  [bytes("\x1b[999999999Bx"), "10,000 lines"],
  [bytes("\x1b[999999999Cx"), "1,000 columns"],
  [bytes(`${"x".repeat(1000)}\n`.repeat(1001)), "1,000,000 cells on line 1001"],
  [bytes(`\x1b[9000Bx${"\x1b[2J".repeat(99)}`), "animation"],
])("a file that cannot be read is named with the cause (%#)", (file, cause) => {
  expect(() => parseArt(file, "art.ans")).toThrow(new RegExp(`^art.ans .*${cause}`));
});

test("a character that code page 437 lacks is found", () => {
  expect([
    missingIn(parseArt(Buffer.from("a█?é☺"), "x").grid, "cp437"),
    missingIn(parseArt(Buffer.from("a╭"), "x").grid, "cp437"),
  ]).toEqual([undefined, "╭"]);
});

test.each([
  ["code page 437 that could pass for UTF-8", "Γûê", "cp437"],
  ["UTF-16 that has hardly a zero byte", "漢".repeat(40), "utf-16be"],
])("%s is saved unaltered, with a word on how to open it", async (_name, text, encoding) => {
  const art = { grid: parseArt(Buffer.from(text), "x").grid, fileFormat: { ...UTF8, encoding } };
  const file = formatArt(art, "ans");
  expect([file.includes(0x1b), file[0] === 0xfe]).toEqual([false, false]);
  expect(rowsOf(parseArt(file, "x", undefined, encoding).grid)).toEqual([text]);
  expect(await lossesOf(art, "ans")).toEqual([
    `The file does not show its encoding; open it with --encoding ${encoding}.`,
  ]);
});

const sample = (name) => readFileSync(`test/samples/${name}`);
const withFont = (content, font) => appendSauce(content, undefined, { width: 4, height: 1 }, false, font);

test.each([
  [sample("amiga.ans"), "¯¯·´ø", "Amiga Topaz 2+"],
  [sample("cp866.ans"), "Мир█", "IBM VGA 866"],
  [withFont(bytes("\xe2\xa0\xaa"), "IBM VGA50 866"), "так", "IBM VGA50 866"],
  [withFont(bytes("\xf4\xf0\xf5"), "IBM EGA 850"), "¶‐§", "IBM EGA 850"],
  [withFont(bytes("\xc4\xb3"), "IBM VGA"), "─│", "IBM VGA"],
  [withFont(bytes("\xdb"), "My own"), "█", "My own"],
  [withFont(Buffer.from("█é"), "IBM VGA"), "█é", "IBM VGA"],
])("art is read in its font's character set, and keeps both (%#)", async (file, text, font) => {
  const art = parseArt(file, "x");
  const saved = formatArt(art, "ans");
  expect([rows(file), rows(saved), readSauce(saved).font]).toEqual([[text], [text], font]);
  expect(saved.subarray(0, 3)[0]).toBe(file[0]);
  expect(await lossesOf(art, "ans")).toEqual([]);
});

test("a font of an unknown character set is refused, unless an encoding is stated", () => {
  const file = withFont(bytes("\xdb"), "IBM VGA KAM");
  expect(() => parseArt(file, "x")).toThrow(/"IBM VGA KAM"; --encoding cp437/);
  expect(rowsOf(parseArt(file, "x", undefined, "cp437").grid)).toEqual(["█   "]);
});

test("art that was read as code page 437 against its font is saved with its own bytes and font", () => {
  const saved = formatArt(parseArt(sample("cp866.ans"), "x", undefined, "cp437"), "ans");
  expect([rows(saved), readSauce(saved).font]).toEqual([["Мир█"], "IBM VGA 866"]);
});

test("a character that the code page lacks makes the file UTF-8, which is said", async () => {
  const art = parseArt(sample("cp866.ans"), "x");
  putText(art.grid, 0, 0, "é", 1, 0, 0);
  expect(await lossesOf(art, "ans")).toEqual(['Code page 866 has no "é", so the file is written in UTF-8.']);
  expect(rows(formatArt(art, "ans"))).toEqual(["éир█"]);
});

test("PabloDraw's true colours are read, and saved in its notation", () => {
  const art = parseArt(sample("pablo24.ans"), "x");
  const saved = formatArt(art, "ans");
  expect([art.grid.inks[0], parseArt(saved, "x").grid.inks[1]]).toEqual([rgb(0xff8000), rgb(0xff8000)]);
  expect(saved.includes("\x1b[1;255;128;0t")).toBe(true);
  const { grid } = parseArt(bytes("\x1b[1;31m\x1b[0;1;2;3t\x1b[1;4;5;6t\xdb\x1b[32m\xdb"), "x");
  expect([grid.papers[0], grid.inks[0], grid.inks[1]]).toEqual([rgb(0x010203), rgb(0x040506), indexed(10)]);
});

test("ASCII art that ends as DOS files do is DOS art", () => {
  expect(parseArt(sample("ascii-dos.ans"), "x").grid.inks[0]).toBe(indexed(8));
  expect(rows(sample("ascii-wrap.ans")).slice(0, 2)).toEqual(["a".repeat(80), "b".repeat(80)]);
  expect(parseArt(sample("ascii-wrap.ans"), "x").grid).toMatchObject({ width: 80, height: 2 });
});

test("a character is repeated, but not without end", () => {
  expect(rows(sample("rep.ans"))).toEqual(["##########|"]);
  expect(() => parseArt(bytes(`#${"\r\x1b[999b".repeat(3000)}\n`), "x")).toThrow("repeats more characters");
  expect(() => parseArt(bytes("#\x1b[99999999999b"), "x")).toThrow("repeats more characters");
});

test("styles that a drawing cannot hold are named", async () => {
  expect(await lossesOf(parseArt(sample("styles.ans"), "x"), "ans")).toEqual([
    "A drawing cannot keep the file's strikethrough, overlines and hidden text.",
  ]);
});

test("a SAUCE record that names no kind of data, and has junk for the rest, is saved as ANSI's", () => {
  const file = Buffer.concat([bytes("hi\x1aSAUCE00"), Buffer.alloc(121)]);
  file[3 + 95] = 124;
  expect(rows(formatArt(parseArt(file, "x"), "ans"))).toEqual(["hi"]);
});
