import { expect, test } from "vitest";
import { textWidth } from "../base/text.ts";
import { codeRows } from "./reader.ts";

test("rows break after a space where they can, and keep indentation", () => {
  expect(codeRows("\tone two three\r\n  abcdefghijklmn", 12)).toEqual([
    "    one two ",
    "three",
    "  abcdefghij",
    "klmn",
  ]);
});

test.each([2, 3, 7, 40])("rows of %i columns lose nothing and are never wider", (columns) => {
  const text = "a  界界界 e\u0301 ❤\ufe0f 👩‍👩‍👧 x界 wordwordword   end".repeat(5);
  const rows = codeRows(text, columns);
  expect(rows.join("")).toBe(text);
  expect(Math.max(...rows.map(textWidth))).toBeLessThanOrEqual(columns);
});
