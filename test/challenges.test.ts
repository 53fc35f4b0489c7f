// Reaching other people: the list of who is online, challenges, mutes and phrases.
import { expect, test } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { forgetChallenges } from "../src/features/people/store/retention.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { mouse, tap } from "./support/walk.ts";

const { open, clock } = useArcade();
const ANSWER = "\x0b";
const SAY = "\x10";
const MINUTE = 60_000;

async function comeIn(arcade, name, options = {}, command = undefined) {
  const tty = arcade.ssh(command, { name, ...options });
  await tty.sees(command ? /\w/ : "Quit");
  await clock.advance(400);
  return tty;
}

/** From the menu, or from Online. */
async function pick(tty, name) {
  if (!tty.text.includes("ONLINE")) await tty.choose("Online");
  await tty.sees("ONLINE");
  await tty.press("/", name, KEYS.enter);
  await tty.sees(`▸ ${name}`);
  await tty.press(KEYS.enter);
  await tty.sees("Profile");
}

async function challenge(tty, name) {
  await pick(tty, name);
  await tty.choose("Challenge to Connect 4");
}

async function refused(tty, name, words) {
  await challenge(tty, name);
  await tty.sees(words);
  await tty.press(KEYS.enter);
  await tty.sees("ONLINE");
}

async function answer(tty, choice) {
  await tty.sees("Ctrl+K answers");
  await tty.press(ANSWER);
  await tty.choose(choice);
}

async function declined(from, name, to, choice = "Decline") {
  await challenge(from, name);
  await answer(to, choice);
  await from.sees(`${name} has declined`);
  await from.press(KEYS.enter);
  await from.sees("ONLINE");
}

async function match(ada, bob) {
  await challenge(ada, "bob");
  await answer(bob, "Accept");
  const players = await inOrder(ada, bob);
  await clock.advance(700);
  return players;
}

test("a challenge from another node leaves a Snake game its keys and its board, and the game goes on after the match", async () => {
  const arcade = await open();
  const ada = await comeIn(await open({ beside: arcade }), "ada");
  const bob = await comeIn(arcade, "bob", {}, "snake --board B3x30|W30|S1E29|G30 --seed 3");
  await bob.sees("GET READY");
  const above = () =>
    bob.lines
      .slice(0, -1)
      .join("\n")
      .replace(/[^A-Za-z]/g, "");
  await clock.advance(1000);
  const before = above();
  await challenge(ada, "bob");
  await bob.sees("ada challenges you to Connect 4. Ctrl+K answers.");
  expect(above()).toBe(before);
  await bob.press("p");
  await bob.sees("PAUSED");
  await bob.press("p");
  await answer(bob, "Accept");
  const players = await inOrder(ada, bob);
  await clock.advance(700);
  await takeTurns(players, "1212121");
  for (const player of players) await player.sees("1216 (+16)");
  await bob.press(KEYS.escape);
  await bob.sees("PAUSED");
  await bob.press("p");
  await bob.sees(/SNAKE.*GET READY/s);
  expect(await arcade.json("scores snake")).toEqual([]);
});

test("a drawing is as it was after a challenge has been turned to, put off and declined", async () => {
  const arcade = await open();
  const ada = await comeIn(arcade, "ada");
  const bob = await comeIn(arcade, "bob", {}, "paint");
  await bob.sees("tool");
  await bob.press("%", KEYS.enter, KEYS.right, KEYS.right, KEYS.right, KEYS.enter);
  await bob.sees("%%%");
  await challenge(ada, "bob");
  await bob.sees("Ctrl+K answers");
  await bob.press(ANSWER);
  await bob.sees("Accept");
  await bob.press(KEYS.escape);
  await answer(bob, "Decline");
  await bob.sees(/%%%.*tool/s);
  await ada.sees("bob has declined.");
});

test("a game from outside can be challenged to and accepted by taps on a phone, and a closed game cannot", async () => {
  const race = {
    kind: "turn-based",
    id: "race",
    version: 3,
    title: "Race",
    tagline: "For a test.",
    key: () => 1,
    start: () => ({}),
    turn: () => 0,
    move() {},
    result() {},
    draw: (canvas) => canvas.centre(1, "On the track"),
  };
  const arcade = await open({ games: [...GAMES, outside(race)] });
  await admin(arcade, "set", "games", "race,snake");
  const [ada, bob] = ["ada", "bob"].map((name) => arcade.web("", { name, width: 40, height: 27 }));
  await clock.advance(1000);
  for (const label of ["Online", "bob"]) await tap(ada, label);
  await ada.sees("Challenge to Race");
  expect(ada.text).not.toContain("Connect 4");
  await tap(ada, "Challenge to Race");
  await bob.sees("ada challenges you.");
  expect(bob.pad.extras).toContainEqual(["Answer", ANSWER]);
  await bob.press(mouse(0, 5, 26) + mouse(0, 5, 26, "m"));
  await tap(bob, "Accept");
  for (const tty of [ada, bob]) await tty.sees("On the track");
});

test.each([
  ["is withdrawn", (ada) => ada.press(KEYS.escape), 1000],
  ["loses its sender", (ada) => ada.hangUp(), 1000],
  ["loses its sender's link", (ada) => ada.drop(), 1000],
  ["loses its sender's node", (_, node) => node.crash(), 16_000],
  ["is not answered", () => {}, 61_000],
])("a challenge that %s goes from every tab, and cannot be accepted", async (_, happen, time) => {
  const arcade = await open();
  const other = await open({ beside: arcade });
  const ada = await comeIn(other, "ada");
  const bob = await comeIn(arcade, "bob");
  await challenge(ada, "bob");
  const secondTab = await comeIn(arcade, "bob");
  await secondTab.sees("ada challenges you");
  await bob.press(ANSWER);
  await bob.sees("Accept");
  await happen(ada, other);
  await clock.advance(time);
  expect(secondTab.text).not.toContain("challenges you");
  expect(bob.text).not.toContain("Accept");
  expect(bob.output).toContain("ada is no longer waiting.");
});

test("the wait after a refusal grows, and no tab, node or new identity gets round it, while a classmate is free", async () => {
  const arcade = await open();
  const bob = await comeIn(arcade, "bob");
  const ada = await comeIn(arcade, "ada");
  const classmate = await comeIn(arcade, "cy");
  await declined(ada, "bob", bob);
  const other = await open({ beside: arcade });
  for (const [name, options] of [
    ["ada", { address: "192.0.2.9" }],
    ["stranger", { guest: true }],
    ["newkey", {}],
  ])
    await refused(await comeIn(other, name, options), "bob", "You can challenge bob again in 2 minutes.");
  await declined(classmate, "bob", bob);
  await clock.advance(2 * MINUTE);
  await declined(ada, "bob", bob);
  await refused(ada, "bob", "again in 10 minutes");
});

test("people from many addresses cannot take turns to pester one player, even by being erased", async () => {
  const arcade = await open();
  const bob = await comeIn(arcade, "bob");
  for (let n = 1; n <= 5; n++) await declined(await comeIn(arcade, `p${n}`, { address: `192.0.2.1${n}` }), "bob", bob);
  await admin(arcade, "erase", "p5", "--yes");
  await refused(await comeIn(arcade, "p6", { address: "192.0.2.16" }), "bob", "bob has had enough challenges");
  const addresses = () =>
    arcade.store.read((database) => database.selectFrom("challenges").select("address").execute());
  expect(await addresses()).toHaveLength(5);
  expect(await addresses()).not.toContainEqual({ address: "192.0.2.15" });
  clock.set(Date.now() + 61 * MINUTE);
  await forgetChallenges(arcade.store);
  expect(await addresses()).toEqual([]);
});

test("a mute holds for the next visit and for a guest at that address, until it is lifted", async () => {
  const arcade = await open();
  const first = await comeIn(arcade, "bob");
  const ada = await comeIn(arcade, "ada");
  const cy = await comeIn(arcade, "cy");
  await declined(ada, "bob", first, "Mute ada");
  first.hangUp();
  const bob = await comeIn(arcade, "bob");
  for (const tty of [ada, await comeIn(arcade, "x", { guest: true })]) await refused(tty, "bob", "not taking");
  await declined(cy, "bob", bob, "Mute all challenges");
  await clock.advance(2 * MINUTE);
  await refused(cy, "bob", "bob is not taking challenges.");
  for (const label of ["Online", "Mutes", "Challenges"]) await bob.choose(label);
  await bob.sees(/Challenges +allowed/);
  await bob.choose("Unmute ada");
  await bob.loses("Unmute ada");
  await challenge(ada, "bob");
  await bob.sees("ada challenges you");
});

test("nobody is challenged in an event's match, and nobody accepts in the middle of another match", async () => {
  const arcade = await open();
  const [ada, bob, cy] = [await comeIn(arcade, "ada"), await comeIn(arcade, "bob"), await comeIn(arcade, "cy")];
  await match(ada, bob);
  await challenge(cy, "ada");
  await answer(ada, "Accept");
  await ada.sees("Finish your match first.");
  await cy.press(KEYS.escape);
  await admin(arcade, "event", "create", "cup", "--game", "connect4", "--format", "round-robin");
  for (const name of ["dee", "eve"]) await arcade.run("event join cup", { name });
  const [dee] = [await comeIn(arcade, "dee"), await comeIn(arcade, "eve")];
  await challenge(cy, "dee");
  await dee.sees("cy challenges you");
  await admin(arcade, "event", "start", "cup");
  await clock.advance(12_000);
  await dee.sees(/Your move| to move/);
  expect(dee.text).not.toContain("challenges you");
  await cy.press(KEYS.escape);
  await refused(cy, "eve", "eve is playing in an event.");
});

test("phrases reach the opponent on another node, three at a time, unless they are muted", async () => {
  const arcade = await open();
  const ada = await comeIn(await open({ beside: arcade }), "ada");
  const bob = await comeIn(arcade, "bob");
  await match(ada, bob);
  const say = async (tty, choice) => {
    await tty.press(SAY);
    await tty.choose(choice);
    await tty.loses("╭─ Say");
  };
  for (const phrase of ["Hello!", "Oops!", "Good luck!"]) {
    await say(ada, phrase);
    await bob.sees(`ada: ${phrase}`);
  }
  await say(ada, "Good game!");
  await ada.sees("Wait a little");
  await say(bob, "Mute ada");
  await clock.advance(20_000);
  await say(ada, "Nice move!");
  await ada.sees("You: Nice move!");
  await clock.advance(1000);
  expect(bob.output).not.toMatch(/ada: (Good game|Nice move)/);
  await say(bob, "Thank you!");
  await ada.sees("bob: Thank you!");
});

test("Online pages through the people of all nodes, finds one, and watches their match", async () => {
  const arcade = await open();
  const other = await open({ beside: arcade });
  const watcher = await comeIn(arcade, "watcher");
  await comeIn(other, "watcher");
  for (let n = 10; n < 32; n++) await other.ssh(undefined, { name: `p${n}`, height: 18 }).sees("Snake");
  await match(await comeIn(other, "ada"), await comeIn(other, "bob"));
  await watcher.choose("Online");
  watcher.resize(100, 70);
  await watcher.sees("Next page");
  const names = () => watcher.text.match(/(?<=^ +(▸ )?)(p\d\d|watcher|ada|bob)\b/gm);
  const firstPage = names();
  await tap(watcher, "Next page");
  await watcher.sees(/bob +Connect 4.*Previous page/s);
  expect([firstPage.length, names().length, new Set([...firstPage, ...names()]).size]).toEqual([20, 5, 25]);
  await watcher.press("/", "%", KEYS.enter);
  await watcher.sees("Nobody online has");
  await watcher.press("/", "OB", KEYS.enter);
  await watcher.sees("▸ bob");
  await watcher.press(KEYS.enter);
  await watcher.choose("Watch");
  await watcher.sees(/(ada|bob) to move/);
});

test("an arena is watched from another node, and a solo game only from its own", async () => {
  const arcade = await open();
  await comeIn(arcade, "ada", {}, "snake arena");
  await comeIn(arcade, "bob", {}, "snake --board B3x30|W30|S1E29|G30 --seed 3");
  const [near, far] = [await comeIn(arcade, "near"), await comeIn(await open({ beside: arcade }), "far")];
  const watch = async (tty, name, shown) => {
    await pick(tty, name);
    await tty.choose("Watch");
    await tty.sees(shown);
  };
  await watch(near, "bob", "Watching bob");
  await watch(far, "bob", "bob's game runs on another server");
  await far.press(KEYS.enter);
  await watch(far, "ada", /ARENA.*ada/s);
  const before = far.text;
  await clock.until(() => far.text !== before && far.text.includes("ARENA"));
});

test.each([
  ["one player", 10, "ada"],
  ["one address", 60, "cy"],
])("in ten minutes, %s can have %i challenges go unaccepted", async (_who, most, earlierSender) => {
  const arcade = await open();
  const ada = await comeIn(arcade, "ada");
  const bob = await comeIn(arcade, "bob");
  await comeIn(arcade, "cy");
  await comeIn(arcade, "di");
  const ids = Object.fromEntries((await arcade.json(["admin", "players"])).map(({ name, id }) => [name, id]));
  const sides = { challenger_id: ids[earlierSender], address: "192.0.2.1", challenged_id: ids.di };
  const row = { ...sides, type: "connect4", terms: "{}", status: "declined", made_at: Date.now(), open_until: 0 };
  await arcade.store.write((database) =>
    database
      .insertInto("challenges")
      .values(Array(most - 1).fill(row))
      .execute(),
  );
  await declined(ada, "bob", bob);
  await refused(ada, "cy", "Too many challenges");
});
