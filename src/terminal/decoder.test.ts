import fc from "fast-check";
import { expect, test } from "vitest";
import { Decoder, MAX_PASTE } from "./decoder.ts";
import { directionOf } from "./input.ts";

function decode(...reads) {
  const decoder = new Decoder();
  return [...reads.flatMap((read) => decoder.feed(Buffer.from(read))), ...decoder.flush()];
}
const names = (...reads) => decode(...reads).map((input) => input.name ?? input.type);

test.each([
  ["1234\r", ["1", "2", "3", "4", "enter"]],
  ["\r\n\n", ["enter", "enter"]],
  ["\x1b[A\x1bOA\x1b[1;2D\x1b[3~\x1b[Z", ["up", "up", "shift+left", "delete", "shift+tab"]],
  ["\x1bOq\x1bOp\x1bOy\x1bOM", ["1", "0", "9", "enter"]],
  ["\x1b", ["escape"]],
  ["\x1b\x1b", ["escape", "escape"]],
  ["\x1b\x1b[C\x1b\t\x1b\x7f", ["alt+right", "shift+tab", "alt+backspace"]],
  ["\x1b\x1b[0n\x1b\x1b[<0;1;1M", ["escape", "acknowledgement", "escape", "mouse"]],
  ["\x1b[c\x1bOa\x1b[7$\x1b[3^", ["shift+right", "ctrl+up", "shift+home", "ctrl+delete"]],
  ["\x1b[15~\x1b[[A\x1b[?1;2c\x1bOPx", ["x"]],
  ["\x1b[200~123\x1b[A\x1b[201~4", ["paste", "4"]],
  ["\x1b[0n", ["acknowledgement"]],
])("%j is %j", (bytes, expected) => {
  expect(names(bytes)).toEqual(expected);
});

test("a key with Alt is never Esc and types nothing, however its bytes are split", () => {
  const character = fc.oneof(
    fc.nat(127).map(String.fromCharCode),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  );
  const sequences = ["[A", "OB", "[c", "Od", "[3~", "[15~", "[[A", "OP", "[1;2C", "[Z", "OM", "Oq", "[5^"];
  const key = fc.oneof(
    character.filter((text) => text !== "\x1b"),
    fc.constantFrom(...sequences).map((rest) => `\x1b${rest}`),
  );
  fc.assert(
    fc.property(key, fc.nat(8), (bytes, cut) => {
      const sent = Buffer.from(`\x1b${bytes}`);
      const inputs = decode(sent.subarray(0, cut), sent.subarray(cut));
      expect(inputs.length).toBeLessThan(2);
      expect(inputs.filter(({ name, text }) => name === "escape" || text !== undefined)).toEqual([]);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["rxvt with Shift", "\x1b[a\x1b[d\x1b[b\x1b[c"],
  ["xterm with Shift", "\x1b[1;2A\x1b[1;2D\x1b[1;2B\x1b[1;2C"],
  ["Russian", "цфыв"],
  ["Russian with Caps Lock", "ЦФЫВ"],
  ["Russian hjkl", "лрод"],
  ["Ukrainian", "цфів"],
  ["Greek", "ςασδ"],
  ["Hebrew", "'שדג"],
  ["Arabic", "صشسي"],
  ["Persian", "صشسی"],
])("%s steers", (_, bytes) => {
  expect(decode(bytes).map(directionOf)).toEqual(["up", "left", "down", "right"]);
});

test("mouse reports reach past column 223, and tell a drag from a move", () => {
  expect(decode("\x1b[<0;250;10M\x1b[<32;2;2M\x1b[<35;1;1M\x1b[<0;1;1m")).toMatchObject([
    { action: "press", button: "left", x: 249, y: 9 },
    { action: "drag" },
    { action: "move", button: "none" },
    { action: "release" },
  ]);
});

test("any split of the bytes gives the same input", () => {
  const pieces = [
    "\x1b[A",
    "\x1bOA",
    "\x1b[<0;250;10M",
    "\x1b[M !!",
    "é",
    "😊",
    "7",
    "\r\n",
    "\x1b[200~1\x1b2\x1b[201~",
    "\x1b[1;5C",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), fc.array(fc.nat(80)), (parts, cuts) => {
      const bytes = Buffer.from(parts.join(""));
      const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length];
      const split = decode(...edges.slice(1).map((end, index) => bytes.subarray(edges[index], end)));
      expect(split).toEqual(decode(bytes));
      expect(split).toHaveLength(parts.length);
    }),
  );
});

test("arbitrary bytes decode the same one at a time", () => {
  const byte = fc.oneof(fc.constantFrom(...Buffer.from("\x1b\x1b[[O<;019M~A")), fc.nat(255));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 60 }), (bytes) => {
      expect(decode(...bytes.map((one) => [one]))).toEqual(decode(bytes));
    }),
    { numRuns: 2000 },
  );
});

test("it waits longer than 20 ms for the rest of a sequence", () => {
  const decoder = new Decoder();
  expect(decoder.feed(Buffer.from("\x1b"))).toEqual([]);
  expect(decoder.timeout).toBeGreaterThan(40);
});

test("a huge paste is capped, and what follows it is still read", () => {
  const [paste, key] = decode("\x1b[200~", "x".repeat(4 * MAX_PASTE), "\x1b[201~y");
  expect([paste.text.length, key.name]).toEqual([MAX_PASTE, "y"]);
});
