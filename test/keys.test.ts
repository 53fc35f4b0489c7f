import { expect, test } from "vitest";
import { arenaGame } from "../src/games/snake/arena/definition.ts";
import { keyMapOf, parseSettings } from "../src/session/settings.ts";
import { KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";

const { open, clock } = useArcade();

const ADA = { name: "ada" };

async function rebind(arcade, keys) {
  const tty = arcade.ssh(undefined, ADA);
  for (const label of ["Settings", "Keys"]) await tty.choose(label);
  await tty.sees("Reset");
  for (const [label, key] of Object.entries(keys)) {
    await tty.choose(label);
    await tty.sees("Press a letter");
    await tty.press(key);
  }
  return tty;
}

test("chosen keys steer and pause, for that player alone, and hints and help name them", async () => {
  const arcade = await open();
  await rebind(arcade, { Up: "I", Left: "j", Down: "k", Right: "l", Pause: "o" });
  const tty = arcade.ssh("snake --board B5x5|W5|W1E3W1|W1E1S1E1W1|W1E3W1|W5", ADA);
  await tty.sees("O pause");
  await tty.press("w", "p");
  expect(tty.text).toContain("GET READY");
  await tty.press("?");
  await tty.sees("I up, J or H left, K down, L right.");
  await tty.press(KEYS.escape, "o");
  await tty.sees("O resume");
  await tty.press(" ", "ш", "j", "k");
  await tty.sees("Play again");
  const { moves } = JSON.parse((await arcade.run("replay export 1", ADA)).stdout);
  expect(moves.map(([, move]) => move)).toEqual(["U", "L", "D"]);
  await arcade.ssh("snake --seed 1", { name: "bob" }).sees("P pause");
});

test("a key that is taken is swapped, the arcade's own are refused, and a reset undoes all", async () => {
  const arcade = await open();
  const tty = await rebind(arcade, { Up: "s" });
  await tty.sees(/S was Down, which is now W\..*Up +S.*Down +W/s);
  await tty.choose("Pause");
  await tty.sees("Press a letter");
  await tty.press(KEYS.enter, KEYS.up, "?", " ", "\t", "漢");
  await tty.sees("That key keeps its own use");
  await tty.press(KEYS.escape, "w");
  await tty.sees("▸ Reset");
  await tty.press(KEYS.enter);
  await tty.sees(/Up +W.*Down +S.*Pause +P/s);
});

test("a screen's own keys, typing and the pad are as before", async () => {
  const arcade = await open();
  const settings = await rebind(arcade, { Down: "t", Pause: "5" });
  await settings.press(KEYS.escape);
  await settings.choose("Name");
  await settings.press("t", "5", "s");
  await settings.sees("adat5s");
  const digits = arcade.ssh("digits", { ...ADA, page: true });
  await digits.sees("Space pause");
  await digits.press("5");
  await digits.sees("Guesses 1");
  expect(digits.pad).toEqual({ kind: "digits", extras: [["Pause", " "]] });
  const lobby = arcade.ssh(undefined, ADA);
  await lobby.choose("Snake");
  await lobby.sees("[all time]");
  await lobby.press("t");
  await lobby.sees(/▸ Arena.*\[today\]|\[today\].*▸ Arena/s);
});

test("an outside game gets the player's keys as arrows, but for those that it names", async () => {
  const game = {
    kind: "solo",
    id: "echo",
    version: 1,
    title: "Echo",
    tagline: "For a test.",
    hints: { "←→": "move", F: "fire" },
    start: () => ({ keys: [] }),
    key: (key) => key,
    move: (state, key) => void state.keys.push(key),
    isOver: () => false,
    score: () => 0,
    draw: (canvas, { keys }) => canvas.centre(1, `[${keys}]`),
  };
  const arcade = await open({ games: [outside(game)] });
  await rebind(arcade, { Left: "q", Right: "f" });
  const tty = arcade.ssh("echo", ADA);
  await tty.sees("[]");
  await tty.press("q", "a", "w", "f", KEYS.right);
  await clock.settle();
  await tty.sees("[left,a,up,f,right]");
});

test("whatever is stored, each action has a key of its own", () => {
  const keys = (stored) => Object.values(keyMapOf(parseSettings(JSON.stringify(stored)))).join("");
  expect(keys({ theme: "light" })).toBe("wasdp");
  expect(keys({ upKey: "i", pauseKey: "i" })).toBe("iasdp");
  expect(keys({ upKey: "a", downKey: "escape", rightKey: 7 })).toBe("awsdp");
});

test("in a private arena for two, the chosen keys are the second player's, and Tab invites in place of I", async () => {
  const arcade = await open();
  await rebind(arcade, { Up: "i" });
  const tty = arcade.ssh("snake arena --two --seconds 5", { ...ADA, width: 100 });
  await tty.sees(/I A S D player 2 +Tab invite/);
  const { rooms } = arcade.services.matches;
  const room = await rooms.find(arenaGame, (await tty.sees(/Code: (\w+)/))[1], AbortSignal.any([]));
  await tty.press("i");
  expect(room.match.entries.at(-1)[1]).toEqual([1, "U"]);
  await tty.press("\t");
  await tty.sees("http://arcade.test/");
});
