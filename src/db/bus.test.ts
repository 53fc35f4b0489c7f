import { expect, test } from "vitest";
import { eventually } from "../../test/support/commands.ts";
import { useStores } from "../../test/support/stores.ts";

const open = useStores();

/** What a subscriber hears once the bus is ready. An announcement is "changed". */
async function listen(store, topic, signal = new AbortController().signal) {
  const heard = [];
  store.bus.subscribe(topic, (message) => heard.push(message ?? "changed"), signal);
  await store.bus.ready();
  heard.length = 0;
  return heard;
}

async function twoStores() {
  const one = await open();
  await one.bus.ready();
  return [one, await open(one)];
}

test("a write's announcement is heard here and elsewhere, and that of a failed write nowhere", async () => {
  const [one, two] = await twoStores();
  const lost = [await listen(one, "lost"), await listen(two, "lost")];
  const kept = [await listen(one, "kept"), await listen(two, "kept")];
  const failing = one.write(async (_, announce) => {
    announce("lost");
    throw new Error("refused");
  });
  await expect(failing).rejects.toThrow("refused");
  await one.write(async (_, announce) => announce("kept"));
  await eventually(() => kept[1].length > 0);
  expect([kept, lost]).toEqual([
    [["changed"], ["changed"]],
    [[], []],
  ]);
});

test("messages reach the other processes whole and in order, and not their sender", async () => {
  const [one, two] = await twoStores();
  const [own, heard] = [await listen(one, "moves"), await listen(two, "moves")];
  const messages = [...Array.from({ length: 200 }, (_, index) => `${index}`), "'é漢\\", "two\nlines", "x".repeat(6900)];
  for (const message of messages) one.bus.publish("moves", message);
  await eventually(() => heard.length >= messages.length);
  expect([heard, own]).toEqual([messages, []]);
});

test("a subscriber who has left hears no more, and the others still do", async () => {
  const [one, two] = await twoStores();
  const left = new AbortController();
  const [gone, staying] = [await listen(two, "news", left.signal), await listen(two, "news")];
  left.abort();
  await one.write(async (_, announce) => announce("news"));
  await eventually(() => staying.length > 0);
  expect(gone).toEqual([]);
});
