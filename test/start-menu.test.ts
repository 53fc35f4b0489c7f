// What a newcomer sees first: the menu, and the list of commands.
import { expect, test } from "vitest";
import { BROWSER_KEYS } from "../src/terminal/web-page.ts";
import { scratch } from "./support/commands.ts";
import { runHere } from "./support/in-process.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open } = useArcade();
const ADA = { name: "ada" };

test("a crowded menu fits 80 x 24, and every event can be reached from it", async () => {
  const arcade = await open();
  for (const name of ["first", "second", "third", "fourth", "fifth"])
    await admin(arcade, "event", "create", name, "--game", "connect4");
  await admin(arcade, "set", "welcome", "Welcome to the club.");
  const tty = arcade.ssh(undefined, ADA);
  await tty.sees(/★ fifth.*★ fourth.*More events +3.*Snake.*Quit/s);
  await tty.choose("More events");
  await tty.choose("★ first");
  await tty.sees("All the standings");
  expect(tty.text).toContain("FIRST");
});

test("Forward returns to an event's standings, but does not ask to leave the event again", async () => {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  const page = arcade.web("", ADA);
  const [back, forward] = [BROWSER_KEYS.back.bytes, BROWSER_KEYS.forward.bytes];
  for (const label of ["★ cup", "Join"]) await page.choose(label);
  await page.sees("Your name for the standings");
  await page.press(KEYS.enter);
  await page.sees("You are in.");
  await page.choose("All the standings");
  await page.sees("─ Standings");
  await page.press(back, back);
  await page.sees("You are ada");
  await page.press(forward, forward);
  await page.sees("─ Standings");
  await page.press(back);
  await page.choose("Leave the event");
  await page.sees("Leave cup?");
  await page.press(back, forward);
  expect(page.text).not.toContain("Leave cup?");
});

test("--help groups the commands by what people come for", async () => {
  const { stdout } = await runHere(scratch(), ["arcade", "--help"]);
  expect([...stdout.matchAll(/^(\w.*):\n +(\S+)/gm)].map(([, group, first]) => `${group}: ${first}`)).toEqual([
    "Options: --version",
    "Play: snake",
    "Make a bot or a game: bot",
    "Results and your account: scores",
    "Host: serve",
    "More: completion",
  ]);
});
