import { expect, test } from "vitest";
import { parseLevel } from "./level.ts";

const LEVEL = { width: 4, height: 2, tiles: "WSIPEGNT" };

test.each(["WSIP\nEGNT", "\ufeff\r\n wsip \r\nEGNT\t\r\n\r\n", "WSIP\rEGNT\r", "B2x4|W1S1I1P1\n|E1G1N1T1\n"])(
  "%j is the same level",
  (text) => {
    expect(parseLevel(text, "x")).toEqual(LEVEL);
  },
);

test.each([
  ["WSW\nWZW", 'BAD_CHAR: row 1, column 1 has "Z"'],
  ["WSW\nW W", 'BAD_CHAR: row 1, column 1 has " "'],
  ["B1x5|W2S1Z2", 'BAD_CHAR: row 0 of the board has "Z" at column 3'],
  [`S${"E".repeat(1000)}`, "TOO_LARGE"],
  ["WSW\nWE\nWWW", "INCORRECT_DIMENSIONS: row 1, column 2"],
  ["WSW\nEES", "WRONG_SNAKE_NUM: row 1, column 2"],
  ["WEW", "WRONG_SNAKE_NUM: no row"],
])("%j is refused with its place and cause", (text, cause) => {
  expect(() => parseLevel(text, "x.txt")).toThrow(`x.txt: ${cause}`);
});
