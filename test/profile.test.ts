// What a player has to show for coming back: their profile, their own best, and the way back to their last game.

import { expect, test } from "vitest";
import { signIn } from "../src/features/accounts/store/players.ts";
import { saveScore } from "../src/features/scores/store/scores.ts";
import { dailyTable, dayOf } from "../src/features/solo/daily.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { SHORT_REPLAY } from "./support/short-replay.ts";
import { tap } from "./support/walk.ts";

const { open, clock } = useArcade();
const CLASSIC = { game: "snake", setting: "classic" };

async function score(arcade, name, table, points, more = {}) {
  const { id } = await signIn(arcade.store, { kind: "key", value: name }, name);
  return saveScore(arcade.store, { ...table, score: points, playerId: id, ...more }, SHORT_REPLAY);
}

async function toMenu(tty) {
  while (!tty.text.includes("Quit")) {
    const before = tty.text;
    await tty.press(KEYS.escape);
    await clock.until(() => tty.text !== before);
  }
}

/** Whoever is named first wins. */
async function playOut(winner, loser) {
  const players = await inOrder(winner, loser);
  await clock.advance(700);
  await takeTurns(players, players[0] === winner ? "1212121" : "21314161");
  await winner.sees("You win");
}

async function rated(arcade, winner, loser, way = "quick") {
  const first = arcade.ssh(`connect4 ${way}`, { name: winner });
  await first.sees("Waiting");
  const command = way === "quick" ? way : `join ${(await first.sees(/room=(\w+)/))[1]}`;
  const second = arcade.ssh(`connect4 ${command}`, { name: loser });
  await playOut(first, second);
  for (const tty of [first, second]) tty.hangUp();
}

test("a profile has bests with ranks, the rating match by match, and replays that play, but no private match", async () => {
  const arcade = await open();
  await score(arcade, "bob", CLASSIC, 30);
  for (const points of [12, 30, 7]) await score(arcade, "ada", CLASSIC, points);
  await score(arcade, "ada", CLASSIC, 99, { name: "a friend" });
  await rated(arcade, "ada", "bob");
  await rated(arcade, "bob", "ada");
  await rated(arcade, "ada", "cy", "private");
  const { bests, ratings, replays } = await arcade.json("profile ADA");
  expect(bests).toMatchObject([{ ...CLASSIC, score: 30, rank: 3 }]);
  expect(ratings).toMatchObject([{ rating: 1215, rank: 1, wins: 2, losses: 1, history: [1200, 1216, 1199, 1215] }]);
  expect(replays.map(({ result }) => result)).toEqual(["lost", "won", "7", "30", "12"]);

  const ada = arcade.web("", { name: "x" });
  await clock.advance(1000);
  await ada.choose("Online");
  await ada.sees("ONLINE");
  await ada.press("/", "ada", KEYS.enter);
  await ada.sees(/Snake: classic +30 {2}#3/);
  await ada.sees(/1215 {2}#1.*1216│.*[▀▄].*1199│/s);
  expect((await ada.atSizes()).at(-1).text).toMatch(/BESTS.*Snake: classic.*REPLAYS.*Connect 4 v bob/s);
  await tap(ada, "Replays");
  await tap(ada, "Connect 4 v bob");
  await ada.sees("speed");
  expect(ada.address).toBe(`connect4?replay=${replays[0].replay}`);

  const { text } = await pagesOf(arcade).get("/profile?name=ada");
  expect(/<polyline points="([^"]*)"/.exec(text)[1].split(" ")).toHaveLength(4);
  expect(text).toContain(`href="connect4?replay=${replays[0].replay}"`);
});

test("the streak counts days in a row with any game's daily challenge, and lasts until a whole day is missed", async () => {
  const arcade = await open();
  const streak = async () => (await arcade.json("profile ada")).streak;
  const today = dayOf();
  await score(arcade, "ada", dailyTable("snake", today - 2), 1);
  await score(arcade, "ada", { game: "coinfall", setting: `${dailyTable("", today - 1).setting} #12345678` }, 1);
  expect(await streak()).toEqual({ days: 0, today: false });
  await score(arcade, "ada", dailyTable("connect4", today - 1), 1);
  await score(arcade, "ada", dailyTable("digits", today - 4), 1);
  expect(await streak()).toEqual({ days: 2, today: false });
  for (const game of ["digits", "coinfall"]) await score(arcade, "ada", dailyTable(game, today), 1);
  expect(await streak()).toEqual({ days: 3, today: true });
  await Promise.all(
    Array.from({ length: 220 }, (_, back) => score(arcade, "ada", dailyTable("snake", today - back), 1)),
  );
  expect(await streak()).toEqual({ days: 220, today: true });
});

test("medals come with an event's end, and follow a correction", async () => {
  const arcade = await open();
  const medals = async () => [(await arcade.json("profile ada")).medals, (await arcade.json("profile bob")).medals];
  await admin(arcade, "event", "create", "cup", "--game", "connect4", "--format", "round-robin");
  for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
  await admin(arcade, "event", "start", "cup");
  const { id, players } = await clock.until(async () => (await arcade.json("event matches cup"))[0]);
  expect(await medals()).toEqual([[], []]);
  for (const winner of ["ada", "bob"]) {
    const points = players.map((name) => String(Number(name === winner)));
    expect((await admin(arcade, "event", "result", "cup", String(id), ...points)).stderr).toBe("");
    expect(await medals()).toEqual(["ada", "bob"].map((name) => [{ event: "cup", rank: name === winner ? 1 : 2 }]));
  }
  await admin(arcade, "set", "games", "snake");
  expect(await medals()).toEqual([[], []]);
});

test("the pages link the names that have a profile, and show none of a hidden, banned or erased player or a closed game", async () => {
  const arcade = await open();
  const pages = pagesOf(arcade);
  const names = ["<b>&x", "hid", "ban", "era"];
  for (const name of names) await score(arcade, name, CLASSIC, 5);
  await score(arcade, "hid", CLASSIC, 6, { name: "<b>&x" });
  await rated(arcade, "<b>&x", "hid");
  await admin(arcade, "ban", "hid", "--hide");
  await admin(arcade, "ban", "ban");
  await admin(arcade, "erase", "era", "--yes");
  const link = "profile?name=%3Cb%3E%26x";
  for (const path of ["/scores", "/ratings"])
    expect((await pages.get(path)).text.match(/profile\?name=[^"]*/g)).toEqual([link]);
  for (const name of names.slice(1)) expect((await pages.get(`/profile?name=${name}`)).status).toBe(404);
  const { text } = await pages.get(`/${link}`);
  expect(text).toMatch(/Snake: classic.*Connect 4 v \(hidden \d+\)/s);
  expect(text).not.toMatch(/<b>&x|hid\b/);
  await admin(arcade, "set", "games", "digits");
  expect((await pages.get(`/${link}`)).text).not.toMatch(/Snake|Connect 4/);
});

test("the menu has one's own best, and a game over says what it has beaten", async () => {
  const arcade = await open();
  const table = { game: "coinfall", setting: "skydive" };
  await score(arcade, "bob", table, 500);
  await score(arcade, "ada", table, 0);
  const ada = arcade.ssh(undefined, { name: "ada" });
  await ada.choose("Coinfall");
  await ada.choose("Classic");
  await ada.choose("skydive");
  await clock.advance(60_000);
  const [, points] = await ada.sees(/SCORE: (\d+).*Rank 2 · new best, up from 0/s);
  await ada.press(KEYS.escape, KEYS.escape, KEYS.escape);
  await ada.sees(new RegExp(`500 by bob.*Your best: ${points}, rank 2`, "s"));
  ada.resize(46, 27);
  await ada.loses("by bob");
  expect(ada.text).toContain(`Your best: ${points}, rank 2`);
});

test.each([
  [
    "Snake",
    async (tty) => {
      await tty.choose("Classic");
      await tap(tty, "Snake grows");
      await tty.sees("◂ no ▸");
      await tap(tty, "Play");
    },
    /GAME OVER.*no growth/s,
  ],
  [
    "Coinfall",
    async (tty) => {
      await tty.choose("Classic");
      await tty.sees("skydive");
      await tty.press(KEYS.right);
      await tty.sees("fast");
      await tty.choose("reef");
    },
    /reef.*fast/s,
  ],
  [
    "Connect 4",
    async (tty) => {
      await tty.sees("Columns");
      await tap(tty, "Columns");
      await tap(tty, "Quick match");
    },
    /Waiting for an opponent.*8x6/s,
  ],
])("R plays %s as it was last chosen, on a later visit, unless the game is closed", async (title, start, playing) => {
  const arcade = await open();
  const first = arcade.ssh(undefined, { name: "ada" });
  await first.choose(title);
  await start(first);
  await first.sees(/Score|Waiting/);
  await toMenu(first);
  // Looking at another game is not playing it.
  await first.choose("Digits");
  await first.sees("DIGITS");
  await first.press(KEYS.interrupt);
  await first.exit();
  // Until the departure is stored, a new visit is taken for a return after a lost link.
  await clock.advance(1000);
  const ada = (await open({ beside: arcade })).ssh(undefined, { name: "ada" });
  await ada.sees(`R ${title} again`);
  await ada.press("r");
  await ada.sees(playing);
  await toMenu(ada);
  await ada.sees(`R ${title} again`);
  await admin(arcade, "set", "games", "digits");
  await ada.loses(title);
  expect(ada.text).toContain("Quit");
});
