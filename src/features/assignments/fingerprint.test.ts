import { expect, test } from "vitest";
import { fingerprintOf } from "./fingerprint.ts";

const alike = (language, ...sources) =>
  new Set(sources.map((source) => fingerprintOf({ language, source }))).size === 1;

test("comments, docstrings, spacing and line ends make no difference", () => {
  const copy = `'{3}Mine.'{3}\r\n# It's mine.\r\ndef move( state ):\r\n\t"""Says "1".\r\n\t"""\r\n\treturn 1 # one\r\n`;
  expect(alike("python", "def move(state):\n    return 1\n", copy.replaceAll("'{3}", "'".repeat(3)))).toBe(true);
  expect(alike("javascript", "const a = 1;", "/* It's\n mine. */ const a\n  = 1; // isn't it?")).toBe(true);
});

test("code does, also after a comment's mark in a string", () => {
  expect(alike("python", 'print("#", 1)', 'print("#", 2)')).toBe(false);
  expect(alike("python", 'a = """\n#1"""', 'a = """\n#2"""')).toBe(false);
  expect(alike("python", "a = 7 // 1", "a = 7 // 2")).toBe(false);
  for (const mark of ['"', "'", "`"])
    expect(alike("javascript", `f(${mark}//${mark}, 1)`, `f(${mark}//${mark}, 2)`)).toBe(false);
});

test.each(["/*", '"', '"""', "`", "\\", "\n ", "'a"])("a largest file of nothing but %j is read", (piece) => {
  for (const language of ["python", "javascript"])
    expect(fingerprintOf({ language, source: `"${piece.repeat(262_144 / piece.length)}` })).toHaveLength(43);
});
