import { expect, test } from "vitest";
import { useArcade } from "../../../../test/support/kit.ts";
import { signIn } from "../../accounts/store/players.ts";
import { post, send } from "./inbox.ts";

const { open, clock } = useArcade();

const HOUR = 3_600_000;

async function twoNodes() {
  const one = await open();
  const ids = {};
  for (const name of ["ada", "bob"]) ids[name] = (await signIn(one.store, { kind: "key", value: name }, name)).id;
  const notice = (to, text, keep) => send(one.store, { to, kind: "notice", text, keep });
  return { one, two: await open({ beside: one }), ...ids, notice };
}

function mailbox({ services }, playerId, attentive = true) {
  const box = { texts: [], attentive };
  const recipient = { attentive: () => box.attentive, receive: ({ text }) => box.texts.push(text) };
  services.inbox.subscribe(playerId, recipient, new AbortController().signal);
  return box;
}

async function ready(...nodes) {
  for (const { store } of nodes) await store.bus.ready();
  await clock.settle();
}

test("a message goes to all of a player's present sessions, in order, and to no later one", async () => {
  const { one, two, ada, bob, notice } = await twoNodes();
  const boxes = [mailbox(one, ada), mailbox(two, ada), mailbox(two, bob)];
  await ready(one, two);
  await notice(ada, "for ada");
  await notice("everybody", "for all");
  await clock.until(() => boxes[2].texts.length > 0);
  const three = await open({ beside: one });
  const late = mailbox(three, ada);
  await ready(three);
  await notice(ada, "later");
  await clock.until(() => late.texts.length > 0 && boxes[1].texts.length > 2);
  const all = ["for ada", "for all", "later"];
  expect([...boxes, late].map(({ texts }) => texts)).toEqual([all, all, ["for all"], ["later"]]);
});

test("kept messages wait for a player who can see them, and two nodes deliver each once", async () => {
  const { one, two, ada, notice } = await twoNodes();
  const boxes = [mailbox(one, ada, false), mailbox(two, ada, false)];
  const texts = Array.from({ length: 20 }, (_, index) => `result ${index}`);
  const received = () => boxes.flatMap((box) => box.texts.join().match(/result \d+/g) ?? []).sort();
  const collect = () => Promise.all([one, two].map(({ services }) => services.inbox.collect(ada)));
  for (const text of texts.slice(0, 10)) await notice(ada, text, HOUR);
  clock.set(Date.now() + HOUR / 2);
  await collect();
  expect(received()).toEqual([]);
  for (const box of boxes) box.attentive = true;
  await Promise.all([collect(), ...texts.slice(10).map((text) => notice(ada, text, HOUR))]);
  await clock.advance(1000);
  await collect();
  expect(received()).toEqual(texts.sort());
});

test("a player finds what was kept when they come, but not what has lapsed or been read", async () => {
  const { one, two, ada, notice } = await twoNodes();
  await notice(ada, "You won.", 2 * HOUR);
  await notice(ada, "Bob is waiting.", HOUR / 2);
  clock.set(Date.now() + HOUR);
  await one.run("name", { name: "ada" });
  const first = two.ssh(undefined, { name: "ada" });
  await first.sees("You won.");
  const second = one.ssh(undefined, { name: "ada" });
  await clock.advance(1000);
  expect(second.text).toContain("Quit");
  expect([first.output.includes("waiting"), second.output.includes("won")]).toEqual([false, false]);
});

test("messages that were kept are shown together, so that none hides another", async () => {
  const { one, ada, notice } = await twoNodes();
  for (const text of ["You beat Bob.", "You lost to Cat."]) await notice(ada, text, HOUR);
  const tty = one.ssh(undefined, { name: "ada" });
  await tty.sees("You beat Bob. You lost to Cat.");
});

test("a message whose transaction fails is not sent", async () => {
  const { one, ada, notice } = await twoNodes();
  const box = mailbox(one, ada);
  await ready(one);
  const failing = one.store.write(async (database, announce) => {
    await post(database, announce, { to: ada, kind: "notice", text: "never" });
    throw new Error("refused");
  });
  await expect(failing).rejects.toThrow("refused");
  await notice(ada, "next");
  await clock.settle();
  expect(box.texts).toEqual(["next"]);
});

test("a message still arrives after all earlier ones have been cleared away", async () => {
  const { one, two, ada, notice } = await twoNodes();
  const boxes = [mailbox(one, ada), mailbox(two, ada)];
  await ready(one, two);
  for (const [index, text] of ["first", "second"].entries()) {
    await notice(ada, text);
    await clock.until(() => boxes.every(({ texts }) => texts[index] === text));
    clock.set(Date.now() + HOUR);
  }
});
