import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { writeBatched } from "./batch.ts";

test("frames wait for the end of the turn, and keep their order among other writes", async () => {
  const [one, other] = [new PassThrough(), new PassThrough()];
  for (let turn = 0; turn < 2; turn++) {
    writeBatched(one, Buffer.from("a"));
    writeBatched(other, Buffer.from("x"));
    one.write("b");
    writeBatched(one, Buffer.from("c"));
    expect([one.read(), other.read()]).toEqual([null, null]);
    await setImmediate();
    expect([String(one.read()), String(other.read())]).toEqual(["abc", "x"]);
  }
});

test("a stream that ends in the same turn loses nothing, and one that is destroyed holds up no other", async () => {
  const streams = [new PassThrough(), new PassThrough(), new PassThrough()];
  for (const stream of streams) writeBatched(stream, Buffer.from("last"));
  streams[0].destroy();
  streams[1].end();
  await setImmediate();
  expect(streams.slice(1).map((stream) => String(stream.read()))).toEqual(["last", "last"]);
});

test("a long frame is written at once", () => {
  const stream = new PassThrough();
  writeBatched(stream, Buffer.alloc(3000));
  expect(stream.read()).toHaveLength(3000);
});
