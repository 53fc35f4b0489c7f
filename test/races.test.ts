// Digits race and Coinfall's rush and race, as players meet them.
import { describe, expect, test } from "vitest";
import { watchScreen } from "./support/big-screen.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { fixSeeds } from "./support/seeds.ts";

const { open, clock } = useArcade({ ladders: false });

test.each([
  ["Snake", "Arena"],
  ["Digits", "Race"],
  ["Coinfall", "Rush"],
])("from the menu %s opens on %s, with the classic game a line away", async (game, mode) => {
  const ada = (await open()).ssh("", { name: "ada" });
  await ada.choose(game);
  await ada.sees(`▸ ${mode}`);
  await ada.press(KEYS.down);
  await ada.sees("▸ Classic");
});

async function idleUntilOut(arcade, game) {
  const ada = arcade.ssh(`${game} race --computer`, { name: "ada" });
  await ada.sees("GET READY");
  while (!/OUT|ada +out, #|You came #/.test(ada.text)) await clock.advance(300);
  return ada;
}

test("a racer who is out and leaves the bots to finish keeps the score", async () => {
  const arcade = await open();
  (await idleUntilOut(arcade, "digits")).hangUp();
  await clock.advance(12_000);
  expect(await arcade.json("scores digits")).toMatchObject([{ name: "ada" }]);
});

test("a race that a move ends, between two ticks, shows its podium", async () => {
  fixSeeds(6);
  const ada = await idleUntilOut(await open(), "coinfall");
  await clock.advance(7000);
  expect(ada.text).toContain("You came #6");
});

describe.each([
  ["digits", "DIGITS RACE", /Left \d/],
  ["coinfall", "COINFALL RACE", /YOU/],
])("a race of %s", (game, title, playing) => {
  test("bots fill it to six, who is out watches, and it has scores, ratings and a replay", async () => {
    // In some shafts, a player who does not steer gets no coin, and so no score.
    fixSeeds(1);
    const arcade = await open();
    const ada = arcade.ssh(`${game} race`, { name: "ada" });
    await ada.sees("Bot 5");
    const bob = arcade.web(`${game}?room=race`, { name: "bob" });
    await bob.sees("Bot 4");
    expect(bob.text).not.toContain("Bot 5");
    await clock.advance(11_500);
    await ada.sees(playing);
    for (const { text } of await bob.atSizes()) expect(text).toMatch(playing);
    let watched = false;
    while (!ada.text.includes("You came #")) {
      await clock.advance(3000);
      await ada.press("1");
      watched ||= /OUT|out, #/.test(ada.text) && !/Round over|not allowed/.test(ada.text);
    }
    expect(watched).toBe(true);
    const [best] = await arcade.json(`scores ${game}`);
    expect(best.setting).toBe("race");
    expect(await arcade.json(`${game} ratings`)).toHaveLength(2);
    await arcade.ssh(`replay ${best.replay}`).sees(title);
  });

  test("once every person is out, the bots finish in a hurry", async () => {
    const ada = await idleUntilOut(await open(), game);
    let waited = 0;
    for (; !ada.text.includes("You came #") && waited < 15_000; waited += 1000) await clock.advance(1000);
    expect(waited).toBeLessThanOrEqual(12_000);
  });

  test("a private one is joined by its code, and one against the computer starts at once", async () => {
    const arcade = await open();
    const ada = arcade.ssh(`${game} race --private`, { name: "ada" });
    const [, code] = await ada.sees(/Code: (\w+)/);
    await arcade.ssh(`${game} join ${code}`, { name: "bob" }).sees("Waiting for ada");
    await ada.choose("Start");
    await ada.sees("bob");
    await arcade.ssh(`${game} join ${code} --watch`, { name: "cy" }).sees(title);
    await arcade.ssh(`${game} race --computer`, { name: "dee" }).sees("GET READY");
  });

  test("the big screen shows a public one", async () => {
    const arcade = await open();
    await admin(arcade, "set", "games", game);
    const screen = watchScreen(arcade, clock);
    await screen.shows("welcome");
    arcade.ssh(`${game} race`, { name: "ada" });
    await screen.shows("showcase", "race");
    expect(JSON.stringify(screen.parts.picture0)).toContain("ada");
    screen.close();
  });

  test("as an event, twelve are in one heat without bots", async () => {
    const arcade = await open();
    const names = Array.from({ length: 12 }, (_, index) => `player${index}`);
    expect((await admin(arcade, "event", "create", "cup", "--game", `${game}-race`)).stdout).toContain("heats");
    for (const name of names) await arcade.run("event join cup", { name });
    const players = names.map((name) => arcade.ssh("event open cup", { name }));
    await admin(arcade, "event", "start", "cup");
    await clock.advance(4000);
    for (const player of players) await player.sees(title);
    expect(players[0].text).toContain("player7");
    expect(players[0].text).not.toContain("Bot");
  });
});

test("the daily rush is one shaft for all, has a table of its own, and its result shows the streak", async () => {
  clock.set("2030-03-09T12:00:00Z");
  const arcade = await open();
  const play = async (name) => {
    const tty = arcade.ssh("coinfall rush --daily", { name });
    await tty.sees("GET READY");
    while (!tty.text.includes("Play again")) await clock.advance(5000);
    const result = /Streak: \d+ days?|SCORE: \d+|You fell \d+/g;
    const lines = tty.text.match(result);
    tty.hangUp();
    return lines;
  };
  const first = await play("ada");
  expect([first.length, first[0], await play("bob")]).toEqual([3, "Streak: 1 day", first]);
  expect((await arcade.json("scores coinfall"))[0].setting).toBe("daily 2030-03-09, rush");
  clock.set("2030-03-10T12:00:00Z");
  expect((await play("ada"))[0]).toBe("Streak: 2 days");
  clock.set("2030-03-11T12:00:00Z");
  expect((await play("bob"))[0]).toBe("Streak: 1 day");
  expect((await arcade.json("profile bob")).streak).toEqual({ days: 1, today: true });
});
