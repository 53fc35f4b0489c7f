import { expect, test } from "vitest";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

const ADA = { name: "ada" };
const BOB = { name: "bob" };

async function openRoom(arcade, flags = "") {
  const maker = arcade.ssh(`snake arena --private ${flags}`, ADA);
  const [, code] = await maker.sees(/Code: (\w+)/);
  await maker.sees("▸ Start");
  return { maker, code };
}

/** Half a minute with one bot. Each change is awaited, since it may go by way of another node. */
async function shorten(leader) {
  await leader.press(KEYS.down);
  for (const length of ["1:00", "0:30"]) {
    await leader.press(KEYS.left);
    await leader.sees(`◂ ${length} ▸`);
  }
  await leader.press(KEYS.down);
  for (const bots of ["none", "up to 1"]) {
    await leader.press(KEYS.right);
    await leader.sees(`◂ ${bots} ▸`);
  }
}

test("a private arena waits until its maker starts it, with the chosen length and bots, and then waits again", async () => {
  const arcade = await open();
  const { maker, code } = await openRoom(arcade);
  const bob = arcade.web(`snake?room=${code}`, BOB);
  await bob.sees("Waiting for ada to start");
  await shorten(maker);
  await bob.press("\r");
  await clock.advance(5000);
  for (const { text } of await bob.atSizes()) expect(text).toMatch(/● ada.*Length: 0:30 · Bots: up to 1/s);
  await maker.choose("Start");
  await bob.sees(/ARENA.*0:30/);
  expect(bob.text.match(/\(bot\)/g)).toHaveLength(1);

  const late = arcade.ssh(`snake join ${code}`, { name: "late" });
  await late.sees("YOU");
  await maker.sees(/█ late +0/);
  await late.press(KEYS.escape);
  await maker.loses("█ late");
  expect(maker.text.match(/\(bot\)/g)).toHaveLength(1);

  await clock.advance(30_000);
  await bob.sees("Round over");
  await bob.press("r");
  await clock.advance(8000);
  await maker.sees("▸ Start");
  expect(bob.text).toContain("REPLAY");
  await bob.press(KEYS.escape);
  await bob.sees("Waiting for ada to start");
});

test("while the maker is away another player leads, and the choices outlast an empty room", async () => {
  const arcade = await open();
  const { maker, code } = await openRoom(arcade);
  const watcher = arcade.ssh(`snake join ${code} --watch`);
  const bob = arcade.ssh(`snake join ${code}`, BOB);
  await maker.sees("● bob");
  maker.hangUp();
  await watcher.sees("Waiting for bob to start");
  await shorten(bob);
  const back = arcade.web(`snake?room=${code}`, { ...ADA, name: "other" });
  await back.sees("Waiting for bob to start");
  const again = arcade.ssh(`snake join ${code}`, ADA);
  await again.sees("▸ Start");
  await bob.sees("Waiting for ada to start");
  for (const tty of [watcher, bob, back, again]) tty.hangUp();
  await clock.advance(1000);
  await arcade.ssh(`snake join ${code}`, ADA).sees(/▸ Start.*◂ 0:30 ▸.*◂ up to 1 ▸/s);
});

test("a leader on another node chooses and starts, and a maker may only watch", async () => {
  const first = await open();
  const second = await open({ beside: first });
  const { maker, code } = await openRoom(first, "--watch");
  const bob = second.ssh(`snake join ${code}`, BOB);
  await bob.sees("Waiting for ada to start");
  const watcher = first.ssh(`snake join ${code} --watch`);
  await watcher.sees("● bob");
  maker.hangUp();
  await bob.sees("▸ Start");
  await shorten(bob);
  await watcher.sees("Length: 0:30 · Bots: up to 1");
  await bob.choose("Start");
  for (const tty of [bob, watcher]) await tty.sees(/ARENA.*█ Viper \(bot\)/s);
  expect(bob.text.match(/\(bot\)/g)).toHaveLength(1);
  await clock.advance(38_000);
  await bob.sees("▸ Start");
});
