import { expect, test } from "vitest";
import { parseJson } from "./json.ts";

test.each([
  ['{\n"a": 1,\n}', 'f is not valid JSON: "}" is unexpected on line 3.'],
  ['{\r\n"a": [1,\r\n oops]}', 'f is not valid JSON: "o" is unexpected on line 3.'],
  ['{\n"a": [', "f is not valid JSON: it ends too early on line 2."],
  [" \n", "f is empty."],
])("%j is refused with its line", (text, message) => {
  expect(() => parseJson(text, "f")).toThrow(message);
});
