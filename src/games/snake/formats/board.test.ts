import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBoard, parseBoard } from "./board.ts";

test("board strings round-trip", () => {
  const side = fc.integer({ min: 1, max: 14 });
  const board = fc
    .tuple(side, side)
    .chain(([width, height]) =>
      fc
        .tuple(
          fc.array(fc.constantFrom(..."WEEEG"), { minLength: width * height, maxLength: width * height }),
          fc.nat(width * height - 1),
        )
        .map(([tiles, snake]) => ({ width, height, tiles: tiles.with(snake, "S").join("") })),
    );
  fc.assert(fc.property(board, (value) => void expect(parseBoard(formatBoard(value))).toEqual(value)));
});

test("a string pasted from a forum reads the same", () => {
  expect(parseBoard(" b2X3 |\r\n w1 s1\u00a0g1 | E3\n")).toEqual({ width: 3, height: 2, tiles: "WSGEEE" });
});

test.each([
  ["B3x3|W3|W1S1Z1|W3", /^BAD_CHAR: row 1 .*"Z"/],
  ["A1-4|W2S1W1", /^BAD_CHAR: .*header/],
  ["", /^BAD_CHAR/],
  ["B1x2|S1W", /^BAD_CHAR: row 0 .*without a count/],
  ["B5000x3|W3|Z1", /^BAD_CHAR/],
  ["B5000x3|W3", /^TOO_LARGE/],
  ["B999999999x999999999|W999999999", /^TOO_LARGE/],
  ["B1x3|W99999999999999999999S1", /^INCORRECT_DIMENSIONS: row 0/],
  ["B3x5|W5|W1E1S1E1W1|W1E3W1|W5", /^INCORRECT_DIMENSIONS: row 3 is one too many/],
  ["B2x3|S2W1|W4", /^INCORRECT_DIMENSIONS: row 1 .* 4 cells/],
  ["B3x3|W3|W1E1W1|W3", /^WRONG_SNAKE_NUM/],
  ["B2x1|S1|S1", /^WRONG_SNAKE_NUM: row 1/],
])("%j is refused", (text, message) => {
  expect(() => parseBoard(text)).toThrow(message);
});
