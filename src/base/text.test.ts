import fc from "fast-check";
import { expect, test } from "vitest";
import { graphemes, graphemeWidth, isSimple, printable, printableJson, textWidth, truncate, wrap } from "./text.ts";

test("width counts columns", () => {
  expect(["a😊漢b", "e\u0301", "🧙‍♂️", "☝️", "\u200b", "🇳🇴", "\x1b"].map(textWidth)).toEqual([6, 1, 2, 2, 0, 2, 1]);
  expect(graphemes("a🧙‍♂️e\u0301")).toHaveLength(3);
});

test("each simple character is printable, one column wide, and joins no neighbour", () => {
  const simple = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).filter(isSimple);
  expect(simple).toEqual(expect.arrayContaining([..."a~é→░▸★♥"]));
  expect(simple.filter((character) => graphemeWidth(character) !== 1)).toEqual([]);
  const text = simple.join("");
  expect([printable(text), [...new Intl.Segmenter().segment(text)].length]).toEqual([text, simple.length]);
});

test("controls and bidirectional overrides become replacement characters", () => {
  expect(printable("\x1b[2J\x1b]0;x\x07\u202e\x9b")).toBe("�[2J�]0;x���");
});

test("printed JSON has no controls and still means the same", () => {
  const value = { name: "\x1b\x9b\u202e\n\x7f漢" };
  expect(printableJson(value)).toBe('{"name":"\\u001b\\u009b\\u202e\\n\\u007f漢"}');
  expect(JSON.parse(printableJson(value, 2))).toEqual(value);
});

test("truncated and wrapped text stays within its columns", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "漢", "😊", "e\u0301") });
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 9 }), (value, columns) => {
      expect(textWidth(truncate(value, columns))).toBeLessThanOrEqual(columns);
      for (const line of wrap(value, columns)) expect(textWidth(line)).toBeLessThanOrEqual(columns);
      expect(wrap(value, columns).join("").replaceAll(" ", "")).toBe(value.replaceAll(" ", ""));
    }),
  );
});

test("a spacing vowel has a cell of its own, and is never cut from its consonant", () => {
  expect(["सीता शर्मा", "রহিমা", "கார்த்திக்"].map(textWidth)).toEqual([9, 5, 7]);
  expect(truncate("सीता शर्मा", 4)).toBe("सी…");
});
