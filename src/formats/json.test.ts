import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json.ts";

test.each([
  ['{\n"a": 1,\n}', 'f is not valid JSON: "}" is unexpected on line 3.'],
  ['{\r\n"a": [1,\r\n oops]}', 'f is not valid JSON: "o" is unexpected on line 3.'],
  ['{\n"a": [', "f is not valid JSON: it ends too early on line 2."],
  ['{\n"a": "b\\q"\n}', "f is not valid JSON: a string has a bad escape on line 2."],
  ['{\n"a": "b\n}', "f is not valid JSON: a string is not closed on line 2."],
  ['{"a": "b', "f is not valid JSON: it ends too early on line 1."],
  ["[1,\n// two\n2]", 'f is not valid JSON: "/" is unexpected on line 2.'],
  ["[1,\u00a02]", "is unexpected on line 1."],
  ["{}\n{}", 'f is not valid JSON: "{" is unexpected on line 2.'],
  [" \n", "f is empty."],
])("%j is refused with its line", (text, message) => {
  expect(() => parseJson(text, "f")).toThrow(message);
});

test("nesting that is too deep to follow is refused in a sentence", () => {
  expect(() => parseJson("[".repeat(200_000), "f")).toThrow("f is not valid JSON: it is nested too deeply.");
});

test("whatever JSON.parse refuses is given a line", () => {
  const piece = fc.constantFrom(...'{}[],:"\\/*-+.0 1eu\n\t\v\f\0\u00a0\u2028\ufeff', "null", '"a"');
  const check = (pieces) => {
    try {
      parseJson(`[${pieces.join("")}]`, "f");
    } catch (error) {
      expect(error.message).toMatch(/ on line \d+\.$/);
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 6 }), check), { seed: 1, numRuns: 3000 });
});
