import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../test/support/kit.ts";

const { open, clock } = useArcade();

const MINUTE = 60_000;
const ADA = { name: "ada" };
/** The snake eats on its way to the end of a corridor, where it dies. */
const CORRIDOR = "snake --board B1x30|S1E29 --seed 1";
/** The fruit is out of reach, and the snake goes round for ever. */
const ENDLESS = "snake --board B3x30|W30|S1E29|G30 --seed 3";

const headColumn = (tty) => tty.lines.find((line) => line.includes(" :"))?.indexOf(":");

async function scoring(arcade, options = ADA) {
  const tty = arcade.ssh(CORRIDOR, options);
  await tty.sees("GET READY");
  while (!/Score [1-9]/.test(tty.text)) await clock.advance(100);
  return { tty, score: Number(/Score (\d+)/.exec(tty.text)[1]) };
}

const scores = async (arcade) => (await arcade.json("scores snake")).map(({ name, score }) => [name, score]);

test.each([
  ["a pause", (tty) => tty.press("p"), (tty) => tty.press("p")],
  ["the help", (tty) => tty.press("?"), (tty) => tty.press(KEYS.escape)],
  ["a tiny window", (tty) => tty.resize(10, 3), (tty) => tty.resize(80, 24)],
  ["a hidden page", (tty) => tty.hide(), (tty) => tty.press("x")],
  ["a dropped link", (tty) => [tty.drop(), tty.reconnect()], (tty) => tty.press("x")],
])("%s hides the board and stops the game, which goes on after a moment to get ready", async (_, stop, resume) => {
  const tty = (await open()).ssh(ENDLESS);
  await clock.advance(1500);
  const column = headColumn(tty);
  expect(column).toBeGreaterThan(0);
  await stop(tty);
  await clock.advance(10_000);
  expect(tty.text).not.toContain("▓");
  await resume(tty);
  await clock.advance(800);
  expect([headColumn(tty), tty.text.includes("GET READY")]).toEqual([column, true]);
  await clock.advance(500);
  expect(headColumn(tty)).toBeGreaterThan(column);
});

test("a link that falls silent pauses the game within two seconds", async () => {
  const arcade = await open();
  const tty = arcade.ssh(ENDLESS);
  await clock.advance(1200);
  const watcher = arcade.ssh();
  await watcher.choose("Online");
  await watcher.choose("Watch visitor");
  await watcher.sees("Watching");
  tty.fallSilent();
  expect(watcher.text).not.toContain("PAUSED");
  await clock.advance(2000);
  expect(watcher.text).toContain("PAUSED");
  tty.reconnect();
  await tty.sees("PAUSED");
});

test("a game waits ten minutes for a player who was cut off, and for nobody else", async () => {
  const arcade = await open();
  const { tty, score } = await scoring(arcade);
  tty.hangUp();
  await clock.leap(10 * MINUTE - 5000);
  await arcade.ssh(undefined, { name: "bob" }).sees("Quit");
  const back = arcade.ssh(undefined, ADA);
  await back.sees(new RegExp(`PAUSED.*Score ${score}`, "s"));
  await clock.leap(20 * MINUTE);
  expect(await scores(arcade)).toEqual([]);
  await back.press("x");
  await clock.advance(MINUTE);
  await back.sees("Play again");
  expect(await scores(arcade)).toHaveLength(1);
});

test("after ten minutes its score is stored as it stands, once, with a replay", async () => {
  const arcade = await open();
  const { tty, score } = await scoring(arcade);
  tty.hangUp();
  await clock.leap(10 * MINUTE - 1000);
  expect(await scores(arcade)).toEqual([]);
  await clock.advance(1000);
  await clock.until(async () => (await scores(arcade)).length > 0);
  expect(await scores(arcade)).toEqual([["ada", score]]);
  await arcade.ssh("replay 1").sees("REPLAY");
  await arcade.ssh(CORRIDOR, ADA).sees(/Score 0.*GET READY/s);
  expect(await scores(arcade)).toHaveLength(1);
});

test("a game that waits is stored when the server stops", async () => {
  const arcade = await open();
  const other = await open({ beside: arcade });
  const { tty, score } = await scoring(arcade);
  tty.hangUp();
  await tty.exit();
  await arcade.close();
  expect(await scores(other)).toEqual([["ada", score]]);
});

test("a game that is left on purpose neither waits nor is stored", async () => {
  const arcade = await open();
  const { tty } = await scoring(arcade);
  await tty.press(KEYS.interrupt);
  await clock.advance(1000);
  await arcade.ssh(undefined, ADA).sees("Quit");
  await clock.leap(11 * MINUTE);
  expect(await scores(arcade)).toEqual([]);
});

test("a second terminal takes the game from one whose link is silent", async () => {
  const arcade = await open();
  const { tty } = await scoring(arcade);
  await tty.press("p");
  tty.fallSilent();
  await clock.advance(3000);
  await arcade.ssh(undefined, ADA).sees(/PAUSED.*Score [1-9]/s);
  await tty.exit();
  expect(await scores(arcade)).toEqual([]);
});

test("a key that is still held at game over chooses nothing, and the replay leads back there", async () => {
  const arcade = await open();
  const tty = arcade.ssh("snake --board B3x4|W4|W1S1E1W1|W4", ADA);
  await clock.advance(1000);
  await tty.sees(/YOU WIN.*SCORE: 1.*NEW HIGH SCORE/s);
  for (let repeats = 0; repeats < 31; repeats++) {
    await tty.press(KEYS.down);
    await clock.advance(30);
  }
  expect(tty.text).toContain("▸ Play again");
  await clock.advance(400);
  await tty.press(KEYS.down, KEYS.enter);
  await tty.sees("REPLAY");
  await tty.press(KEYS.escape);
  await tty.choose("Play again");
  await clock.advance(5000);
  await tty.sees("Rank 1 · your best is 1");
  await tty.choose("Leave");
  expect([await tty.exit(), await scores(arcade)]).toEqual([0, Array(2).fill(["ada", 1])]);
});
