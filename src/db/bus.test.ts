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

test("long messages arrive whole, although two processes send them at once", async () => {
  const [one, two] = await twoStores();
  const three = await open(one);
  await three.bus.ready();
  const heard = await listen(two, "boards");
  const messages = ["x".repeat(8000), "漢".repeat(3000), `a${"🐍\n".repeat(100_000)}`, "", "last"];
  for (const message of messages) {
    one.bus.publish("boards", message);
    three.bus.publish("boards", `3${message}`);
  }
  await eventually(() => heard.includes("last") && heard.includes("3last"));
  const [first, third] = [false, true].map((wanted) => heard.filter((message) => message.startsWith("3") === wanted));
  expect(first.map(({ length }) => length)).toEqual(messages.map(({ length }) => length));
  expect([first, third.map((message) => message.slice(1))]).toEqual([messages, messages]);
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
