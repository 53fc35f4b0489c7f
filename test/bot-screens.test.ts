import { describe, expect, test } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { readExample } from "../src/base/assets.ts";
import { findBot } from "../src/features/bots/store/records.ts";
import { ladderTopic } from "../src/features/ladder/store/standings.ts";
import { connect4Game } from "../src/games/connect4/definition.ts";
import { watchScreen } from "./support/big-screen.ts";
import { CRASHING, LEFTMOST, linkBrowser, openBrowser, playOnce, submitBot } from "./support/handed-in.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { OUTSIDE_GAMES } from "./support/side-walks.ts";

const { open, clock } = useArcade({ ladders: false });

describe("the ladder", () => {
  test("opens from the menu and the lobbies at an address, marks rungs and one's own, and follows new bots", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const ada = arcade.ssh(undefined, { name: "ada", depth: 0 });
    await ada.choose("Bot ladder");
    await ada.sees("◂ Snake ▸");
    await ada.press(KEYS.right);
    await ada.sees("★ lefty");
    expect(ada.text).toContain("══ random ══");
    await submitBot(arcade, "bob", "newcomer", LEFTMOST);
    await clock.advance(1500);
    await ada.sees(/\d {3}newcomer/);
    for (const game of ["snake", "connect4"]) {
      const page = arcade.web(game, { name: "cy" });
      await page.choose("Bot ladder");
      await page.until(
        () => page.address === `bots?room=${game}`,
        () => page.address,
      );
      await page.press(KEYS.escape);
      await page.until(
        () => page.address === game,
        () => page.address,
      );
    }
  });

  test("leaves a game that the host closes, as do its page and its bots' screens", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const [ladder, bot] = [arcade.web("bots?room=connect4"), arcade.ssh("bot show lefty")];
    await ladder.sees("lefty");
    await bot.sees("Challenge it");
    await admin(arcade, "set", "games", "snake");
    await ladder.sees("◂ Snake ▸");
    expect(await bot.exit()).toBe(1);
    const { get } = pagesOf(arcade);
    for (const path of ["/ladder?game=connect4", "/bot?name=lefty", "/bot/starter?game=connect4"])
      expect((await get(path)).status).toBe(404);
    expect((await get("/ladder")).text).not.toContain("lefty");
  });

  test("has a row in the lobby of an outside game", async () => {
    const arcade = await open({ games: [...GAMES, ...OUTSIDE_GAMES] });
    const ada = arcade.ssh("reversi");
    await ada.choose("Bot ladder");
    await ada.sees("◂ Reversi ▸");
  });

  test("shows a rating as it comes, marked until it has settled", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const ada = arcade.web("bots?room=connect4", { name: "cy" });
    await ada.sees(/lefty +new/);
    const { claim } = await findBot(arcade.store, "lefty");
    const bot = { game: "connect4", version: connect4Game.version, competitor: "bot 1", claim, mu: 25, sigma: 2 };
    for (const [due, wanted] of [
      [1, /lefty[ ━]+\d+\?/],
      [0, /lefty[ ━]+\d+ /],
    ]) {
      await arcade.store.write(async (database, announce) => {
        await database.deleteFrom("ladder_ratings").execute();
        await database
          .insertInto("ladder_ratings")
          .values({ ...bot, games: 30 - due, due, meetings: "{}", pace: 0 })
          .execute();
        announce(ladderTopic("connect4"));
      });
      await clock.advance(1500);
      await ada.sees(wanted);
    }
  });

  test("is on the big screen only where a player's bot is on it", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const screen = watchScreen(arcade, clock);
    expect(await screen.shows("bots")).toMatch(/Connect 4 bot ladder.*lefty ada/);
    screen.close();
  });
});

describe("a bot's code, output and faults", () => {
  async function crashed() {
    const arcade = await open();
    await submitBot(arcade, "ada", "crashy", CRASHING);
    await arcade.run("name", { name: "mod" });
    await admin(arcade, "grant", "mod");
    return { arcade, game: await playOnce(arcade, "ada", "crashy") };
  }

  test.each([
    ["ada", true],
    ["mod", true],
    ["eve", false],
  ])("reach %s: %s", async (name, allowed) => {
    const { arcade, game } = await crashed();
    await linkBrowser(arcade, name);
    const { get } = pagesOf(arcade);
    const screen = arcade.ssh("bot show crashy", { name });
    await screen.sees("On move 3");
    expect(screen.text.includes("Read the source")).toBe(allowed);
    const replay = arcade.ssh(`replay ${game.replay}`, { name });
    await replay.sees("crashy failed with an error on its move 3.");
    await clock.advance(10_000);
    await replay.sees("END");
    const seen = [
      screen.output,
      replay.output,
      (await arcade.run("bot show crashy", { name })).stdout,
      (await arcade.run("bot show crashy --json", { name })).stdout,
      (await get("/bot?name=crashy", name)).text,
      (await get("/bot/source?name=crashy", name)).text,
    ];
    expect(seen.map((text) => /SECRET|line 8|"line": 8/.test(text))).toEqual(seen.map(() => allowed));
    expect((await get("/bot/source?name=crashy")).status).toBe(404);
  });

  test("stand beside each move of its owner's replay, with their own line, at every size", async () => {
    const { arcade, game } = await crashed();
    const ada = arcade.ssh(`replay ${game.replay}`, { name: "ada" });
    await ada.sees("SECRET-output 1");
    await ada.press(" ", KEYS.right);
    expect(ada.text).not.toContain("SECRET-output 2");
    await ada.press(KEYS.right);
    await ada.sees("SECRET-output 2");
    await clock.advance(100);
    for (let presses = 0; presses < 2 && !ada.text.includes("Fault on"); presses++) await ada.press("m");
    await ada.sees("8 │ raise");
    for (const { text } of await ada.atSizes()) expect(text).toMatch(/Fault on move 3[\s\S]*SECRET-fault/);
    ada.resize(40, 18);
    await ada.press("o");
    await ada.sees("Traceback");
  });

  test("stay text, however they look", async () => {
    const arcade = await open();
    const noisy = `export function move({ board }) {
\tconsole.log("a\\tb\\x1b]0;title\\x07\\r" + "界".repeat(9000));
\treturn board[0].indexOf(0) + 1;
} // \x1b[31m <script>`;
    await submitBot(arcade, "ada", "noisy", noisy);
    const ada = arcade.ssh(`replay ${(await playOnce(arcade, "ada", "noisy")).replay}`, { name: "ada" });
    await ada.sees("b\ufffd]0;title");
    await ada.press("o", KEYS.right);
    await ada.sees("界界");
    const screen = arcade.ssh("bot show noisy", { name: "ada" });
    await screen.choose("Read the source");
    await screen.sees("4 │ } // \ufffd[31m <script>");
    expect(screen.text).toContain("3 │     return board");
    expect(ada.output).not.toContain("\x1b]0;title");
  });

  test("include the move that threw a game of Connect 4 away", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const { replay, result } = await playOnce(arcade, "ada", "lefty", "perfect");
    expect(result).toBe("loss");
    const ada = arcade.web(`connect4?replay=${replay}`, { name: "stranger" });
    await ada.sees("REPLAY");
    const owner = arcade.ssh(`replay ${replay}`, { name: "ada" });
    await owner.sees("lefty threw the game away with its move 1.");
    await owner.press("m");
    await owner.sees("Column 1 turns a win into a");
    expect(ada.output).not.toContain("threw");
    await admin(arcade, "event", "create", "cup", "--game", "connect4");
    for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
    const rival = arcade.ssh("event open cup", { name: "bob" });
    await admin(arcade, "event", "start", "cup");
    await clock.advance(3000);
    await rival.sees(/to move|your turn|your move/i);
    const during = arcade.ssh(`replay ${replay}`, { name: "ada" });
    await during.until(
      () => during.output.includes("There is no help") || during.output.includes("threw"),
      () => during.text,
    );
    expect(during.output).not.toContain("threw");
  });
});

describe("without a command", () => {
  test("a student hands in a file, mends it, measures it, downloads it and removes it", async () => {
    const arcade = await open();
    const ada = openBrowser(arcade, "bots?room=connect4", { name: "ada" });
    await ada.choose("Get a starter");
    await ada.sees("Python: bot.py");
    const { get } = pagesOf(arcade);
    const starters = await Promise.all(ada.handouts.map(async ({ path }) => (await get(`/${path}`)).text));
    expect(starters).toEqual(["bots/connect4.py", "bots/connect4.mjs", "connect4-bot.mjs"].map(readExample));
    await ada.press(KEYS.escape);
    await ada.press(KEYS.up, KEYS.enter);
    for (const [file, content, refusal] of [
      ["essay.docx", "words", "does not end in"],
      ["big.py", "#".repeat(256 * 1024 + 1), "larger than the limit"],
    ]) {
      await ada.upload(file, content);
      await ada.sees(refusal);
      await ada.press(KEYS.enter);
    }
    await ada.upload("mini.js", "export function move() {\n  return missing;\n}");
    await ada.sees("Name your bot");
    await ada.press(KEYS.enter);
    await ada.sees(/line 2:[\s\S]*missing/);
    await ada.press(KEYS.enter);
    await ada.upload("mini.js", Buffer.from(`\ufeff${LEFTMOST}`, "utf16le"));
    await ada.sees("Name your bot");
    await ada.press(KEYS.enter);
    await ada.choose("Play 10 games");
    await ada.choose("random");
    await ada.sees(/mini won \d+, drew \d+ and lost \d+/);
    await ada.press(KEYS.enter);
    await ada.choose("Read the source");
    await ada.sees("1 │ export function");
    expect(await get(`/${ada.handouts[0].path}`, "ada")).toEqual({ status: 200, text: LEFTMOST });
    await ada.press(KEYS.escape);
    await ada.choose("Remove it");
    await ada.sees("Remove mini?");
    await ada.press(KEYS.down, KEYS.enter);
    await ada.sees("Get a starter");
    expect(await arcade.json("bot list")).toEqual([]);
  });

  test("the host's own terminal asks for the path of a file", async () => {
    const host = (await open()).local();
    await host.choose("Bot ladder");
    await host.choose("Hand in a bot");
    await host.sees("Its file:");
    await host.press("\x15", "examples/bots/snake.mjs", KEYS.enter);
    await host.sees("Name your bot");
    await host.press(KEYS.enter);
    await host.sees("revision 1, javascript");
  });

  test("a guest who hands in a bot gets a personal code", async () => {
    const guest = openBrowser(await open(), "bots?room=connect4", { guest: true });
    await guest.choose("Hand in a bot");
    await guest.upload("mini.js", LEFTMOST);
    await guest.sees("Name your bot");
    await guest.press(KEYS.enter);
    await guest.sees("Your personal code is");
  });

  test("a bot can be challenged from its screen", async () => {
    const arcade = await open();
    await submitBot(arcade, "ada", "lefty", LEFTMOST);
    const [, address] = /href="(bots\?room=\d+)"/.exec((await pagesOf(arcade).get("/bot?name=lefty")).text);
    const bob = arcade.web(address, { name: "bob" });
    await bob.choose("Challenge it");
    await bob.loses("Challenge it");
    await bob.sees("lefty");
    await bob.until(
      () => bob.address.startsWith("connect4?room="),
      () => bob.address,
    );
  });
});

test("a bot that is handed in joins a contest by command or from its screen, but only its owner's", async () => {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", "--game", "connect4", "--bots");
  await submitBot(arcade, "ada", "lefty", LEFTMOST);
  await submitBot(arcade, "ada", "second", LEFTMOST);
  await submitBot(arcade, "ada", "viper", readExample("bots/snake.mjs"), "snake");
  const join = (bot, name) => arcade.run(`event join cup --bot ${bot}`, { name });
  expect((await join("lefty", "eve")).stderr).toContain('belongs to "ada"');
  expect((await join("viper", "ada")).stderr).toContain("--game connect4");
  expect((await join("lefty", "ada")).status).toBe(0);
  const ada = arcade.ssh("event open cup", { name: "ada" });
  await ada.choose("Enter a bot");
  await ada.choose("★ second");
  await ada.sees('second is in "cup"');
  const bob = openBrowser(arcade, "event?room=cup", { name: "bob" });
  await bob.choose("Enter a bot");
  await bob.choose("Hand in a file");
  await bob.upload("third.js", LEFTMOST);
  await bob.sees("Name your bot");
  await bob.press(KEYS.enter);
  await bob.sees("3 entrants");
  await ada.choose("Enter a bot");
  await ada.choose("Withdraw lefty");
  await ada.sees("Withdraw lefty?");
  await ada.press(KEYS.down, KEYS.enter);
  await bob.sees("2 entrants");
  expect((await arcade.json("event standings cup")).map(({ name }) => name).sort()).toEqual(["second", "third"]);
});
