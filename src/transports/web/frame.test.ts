import { expect, test } from "vitest";
import { Sender } from "ws";
import { binaryFrame } from "./frame.ts";

test.each([0, 1, 122, 123, 65_532, 65_533, 200_000])("a frame with %i more bytes is what the library makes", (size) => {
  const text = `█${"x".repeat(size)}`;
  const expected = Buffer.concat(Sender.frame(Buffer.from(text), { fin: true, opcode: 2 }));
  expect(binaryFrame(text).equals(expected)).toBe(true);
  expect(binaryFrame(Buffer.from(text)).equals(expected)).toBe(true);
});
