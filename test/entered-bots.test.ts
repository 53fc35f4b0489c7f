import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { botNamed } from "../src/features/bots/store/records.ts";
import { loadReplay } from "../src/features/replays/store/replays.ts";
import { enterBot, enteredBot, hungrySnake, leftmost, printed } from "./support/bots.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade({ ladders: false });
const LINE = "ssh -R 80:127.0.0.1:8000 arcade.test bot enter viper --game snake";
const snake = hungrySnake(30);

async function refusal(tty) {
  expect(await tty.exit()).not.toBe(0);
  return tty.errors;
}

describe("entering", () => {
  test("somebody with nothing installed gets a starter from the arcade", async () => {
    const arcade = await open();
    for (const [game, file] of Object.entries({ snake: "bot.mjs", connect4: "connect4-bot.mjs" })) {
      const { stdout } = await arcade.run(`bot starter --game ${game}`, { guest: true });
      expect(stdout).toBe(readFileSync(`examples/${file}`, "utf8"));
    }
  });

  test("without -R, or without a running bot, it says what to type", async () => {
    const arcade = await open();
    expect(await arcade.run("bot enter viper --game snake")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(LINE),
    });
    const tunnel = () => Promise.reject(new Error("nothing is listening there"));
    const { stderr } = await arcade.run("bot enter viper --game snake", { tunnel });
    expect(stderr).toContain("nothing is listening there");
    expect(stderr).toContain(LINE);
    expect(await arcade.json("bot list")).toEqual([]);
  });

  test.each([
    ["connect4", { move: "up" }, 'is not JSON with a "column"'],
    ["snake", { column: 4 }, 'is not JSON with a "move"'],
  ])("a bot of another game fails its trial move of %s, and takes no name", async (game, answer, cause) => {
    const arcade = await open();
    const paths = [];
    const tunnel = async (path) => paths.push(path) && JSON.stringify({ apiversion: "1", ...answer });
    const errors = await refusal(enterBot(arcade, "viper", game, undefined, { tunnel }));
    expect(errors).toContain(cause);
    expect(errors).toContain("--game");
    expect(paths).toEqual(["", "start", "move", "end"]);
    expect(await arcade.json("bot list")).toEqual([]);
  });

  test("the list has one's own bots, then those that are online, up to its limit", async () => {
    const arcade = await open();
    for (const name of ["adder", "boa", "cobra"]) {
      const bot = await enteredBot(arcade, name, "snake", snake);
      if (name === "boa") continue;
      bot.hangUp();
      await bot.exit();
    }
    const names = async (line) =>
      JSON.parse((await arcade.run(`${line} --json`, { name: "cobra-owner" })).stdout).map(({ name }) => name);
    expect(await names("bot list")).toEqual(["cobra", "boa", "adder"]);
    expect(await names("bot list --limit 2")).toEqual(["cobra", "boa"]);
  });

  test("a name stays its owner's, and follows them to another terminal on another node", async () => {
    const arcade = await open();
    const first = await enteredBot(arcade, "viper", "snake", snake, { owner: "ada" });
    const listed = { name: "viper", owner: "ada", game: "snake" };
    expect(await arcade.json("bot list")).toEqual([{ ...listed, online: true }]);
    const second = await enteredBot(await open({ beside: arcade }), "VIPER", "snake", snake, { owner: "ada" });
    expect([await first.exit(), first.errors]).toEqual([0, '"viper" has moved to another terminal.\n']);
    await clock.advance(60_000);
    expect(await arcade.json("bot list")).toEqual([{ ...listed, online: true }]);
    second.hangUp();
    await second.exit();
    expect(await arcade.json("bot list")).toEqual([{ ...listed, online: false }]);
    expect(await refusal(enterBot(arcade, "viper", "snake", snake, { owner: "bob" }))).toContain("another player");
    expect(await refusal(enterBot(arcade, "viper", "connect4", snake, { owner: "ada" }))).toContain("plays snake");
    expect((await arcade.run("snake battle --bot viper --games 1")).stderr).toContain("is not connected");
    expect((await arcade.run("bot remove viper", { name: "bob" })).stderr).toContain('belongs to "ada"');
    await arcade.run("bot remove viper", { name: "ada" });
    await enteredBot(arcade, "viper", "snake", snake, { owner: "bob" });
  });

  test("in a class, the line to type has a place for the personal code", async () => {
    const arcade = await open();
    const [{ code }] = JSON.parse((await admin(arcade, "roster", "add", "Ada", "--json")).stdout);
    await admin(arcade, "set", "joining", "roster");
    await admin(arcade, "event", "create", "cup", "--game", "snake-battle", "--bots");
    const { stderr } = await arcade.run("event join cup", { login: code });
    expect(stderr).toContain("8000 CODE@arcade.test bot enter NAME");
  });

  test("a guest gets a code with which the bot comes back", async () => {
    const arcade = await open();
    const guest = await enteredBot(arcade, "viper", "snake", snake, { guest: true });
    const [, code] = /8000 (\S+)@arcade.test bot enter viper --game snake/.exec(guest.output);
    expect(guest.output).toContain(`ssh ${code}@arcade.test snake battle --bot viper`);
    guest.hangUp();
    expect(await refusal(enterBot(arcade, "viper", "snake", snake, { guest: true }))).toContain("personal code");
    const back = await enteredBot(arcade, "viper", "snake", snake, { guest: true, login: code });
    expect(back.output).not.toContain("personal code");
  });

  test("names and numbers have limits", async () => {
    const arcade = await open();
    await admin(arcade, "set", "names", "filtered");
    const refused = (name) => refusal(enterBot(arcade, name, "snake", snake, { owner: "ada" }));
    expect(await refused("Smart")).toContain("built-in");
    expect(await refused("fuck")).toContain("not allowed");
    for (let number = 0; number < 10; number++)
      await enteredBot(arcade, `v${number}`, "snake", snake, { owner: "ada" });
    expect(await refused("v10")).toContain("You have 10 bots");
    await enteredBot(arcade, "v0", "snake", snake, { owner: "ada" });
  });
});

describe("practice", () => {
  test("its owner sees each result, with latency, faults and a replay", async () => {
    const arcade = await open();
    const viper = await enteredBot(arcade, "viper", "snake", (request) =>
      request.turn === 1 ? "\x1b[2Joops" : snake(request),
    );
    const results = JSON.parse((await arcade.run("snake battle --bot viper --bot greedy --games 2 --json")).stdout);
    expect(results).toMatchObject([{ name: "viper", faults: 2 }, { name: "greedy" }]);
    expect(viper.output).toMatch(
      /Practice: Against greedy\. .*\. On turn \d+ it .*\n {2}\d+ moves, 0 ms each, 0 ms at most; 1 fault, on move 2: its answer "\ufffd\[2Joops" is not JSON.*\n {2}Replay: http:\/\/arcade.test\/snake\?replay=2\n/,
    );
    await arcade.web("snake?replay=2", { name: "bob" }).sees("viper");
  });

  test("one that takes its time is watched at its own pace", async () => {
    const arcade = await open();
    const slow = (request) => new Promise((resolve) => setTimeout(resolve, 200, snake(request)));
    await enteredBot(arcade, "viper", "snake", slow);
    const ada = arcade.ssh("snake battle --bot viper --seed 1");
    await ada.sees("Turn 1");
    const started = Date.now();
    await ada.sees("Turn 4");
    expect(Date.now() - started).toBeLessThan(1000);
  });

  test("another node reaches it with requests and answers of 40 KB", async () => {
    const arcade = await open();
    const other = await open({ beside: arcade });
    await enteredBot(arcade, "echo", "snake", ({ noise }) => noise);
    const noise = randomBytes(30_000).toString("base64");
    const line = other.services.bots.lineTo(await botNamed(other.store, "echo"), new AbortController().signal);
    const replies = [];
    line.ask({ path: "move", body: JSON.stringify({ noise }), timeout: 500 }).then((given) => replies.push(given));
    expect(await clock.until(() => replies[0])).toEqual({ text: noise, latency: 0 });
    const viper = await enteredBot(arcade, "viper", "snake", hungrySnake(0));
    expect(await other.json("snake battle --bot viper --games 1 --size 7x7")).toMatchObject([{ faults: 0 }]);
    await printed(viper, "Practice: Alone.");
  });

  test("Connect 4 bots meet each other, from both sides of varied openings", async () => {
    const arcade = await open();
    const lefty = await enteredBot(arcade, "lefty", "connect4", leftmost);
    const rude = await enteredBot(arcade, "rude", "connect4", () => ({ column: 9 }));
    const { stdout, stderr } = await arcade.run(
      "connect4 --rows 4 --columns 5 bot --bot lefty --bot rude --games 4 --json",
    );
    const { levels, faults, opponentFaults } = JSON.parse(stdout);
    expect([faults, opponentFaults, stderr]).toEqual([
      0,
      4,
      expect.stringContaining("rude lost 4 games by a bad answer"),
    ]);
    expect((await arcade.json(["admin", "matches"])).map(({ ending }) => ending)).toEqual(Array(4).fill("illegal"));
    expect(levels).toEqual([{ level: "rude", wins: 4, draws: 0, losses: 0 }]);
    const starts = lefty.requests.filter(({ path }) => path === "start");
    expect(starts.map(({ you }) => you)).toEqual([1, 2, 1, 2]);
    const [one, same, next] = starts.map(({ moves }) => moves);
    expect([one === same, one === next]).toEqual([true, false]);
    expect(rude.output).toContain('is not JSON with a "column" from 1 to 5');
    expect((await arcade.run("snake battle --bot lefty --games 1")).stderr).toContain("plays connect4");
  });

  async function challenge(tty) {
    await tty.choose("Challenge a bot");
    await tty.sees("by lefty-owner");
    await tty.press(KEYS.enter);
    await tty.sees("Your move");
  }

  async function beatLefty(tty) {
    await challenge(tty);
    for (let move = 0; move < 4; move++) {
      await tty.sees("Your move");
      await tty.press("4");
    }
    await tty.sees("You win");
  }

  test("a rematch does not reach one that has since gone into a contest", async () => {
    const arcade = await open();
    await admin(arcade, "event", "create", "cup", "--game", "connect4", "--bots");
    const lefty = await enteredBot(arcade, "lefty", "connect4", leftmost, { event: "cup" });
    const absent = await enteredBot(arcade, "absent", "connect4", leftmost, { event: "cup" });
    absent.hangUp();
    const ada = arcade.ssh("connect4", { name: "ada" });
    await clock.until(async () => !(await botNamed(arcade.store, "absent")).online);
    await beatLefty(ada);
    await printed(lefty, "Against ada");
    await admin(arcade, "event", "start", "cup");
    await clock.advance(1000);
    await ada.press("r");
    await ada.sees('is playing in "cup"');
    expect(lefty.requests.at(-1).path).toBe("end");
  });

  test("guests at one address have one share of its time, also from the lobby", async () => {
    const arcade = await open();
    const lefty = await enteredBot(arcade, "lefty", "connect4", leftmost);
    const visit = vi.spyOn(arcade.services.bots, "visit");
    const guest = arcade.ssh("connect4", { guest: true, address: "192.0.2.7" });
    await challenge(guest);
    await clock.advance(1000);
    await guest.press("4");
    await clock.until(() => lefty.requests.at(-1).path === "move");
    expect(visit.mock.lastCall[1]).toMatchObject({ guest: true, address: "192.0.2.7" });
  });

  test("a person challenges one from the lobby, and has a rematch", async () => {
    const arcade = await open();
    const lefty = await enteredBot(arcade, "lefty", "connect4", leftmost);
    const ada = arcade.ssh("connect4", { name: "ada" });
    await beatLefty(ada);
    expect((await arcade.json("profile ada")).replays).toMatchObject([{ title: "Connect 4 v lefty", result: "won" }]);
    await printed(lefty, "Against ada, moving second. You lose: four in a row.");
    expect(lefty.output).toContain("connect4?replay=1");
    await clock.advance(1000);
    await ada.press("r");
    await ada.sees("Your move");
    expect(lefty.requests.at(-1)).toMatchObject({ path: "move", moves: "", you: 1 });
    lefty.hangUp();
    await ada.press("4");
    await ada.sees("No result: the bot lost the connection");
    expect(await arcade.json("bot games lefty")).toMatchObject([{ result: "loss", fault: null }]);
  });

  test("a visitor's requests wait for each other, so its owner is never behind two of them", async () => {
    const arcade = await open();
    const asked = [];
    const slow = ({ game }) => new Promise((resolve) => setTimeout(resolve, 100, asked.push(game.id) && {}));
    await enteredBot(arcade, "viper", "snake", slow, { owner: "ada" });
    const bot = await botNamed(arcade.store, "viper");
    const { signal } = new AbortController();
    const ask = (line, id) => line.ask({ path: "move", body: JSON.stringify({ game: { id } }), timeout: 500 });
    const visitor = arcade.services.bots.visit(bot, { id: 0, guest: false }, signal);
    const replies = [ask(visitor, "first").then(() => ask(visitor, "third")), ask(visitor, "second")];
    await clock.advance(150);
    replies.push(ask(arcade.services.bots.lineTo(bot, signal), "owner"));
    await clock.advance(1000);
    await Promise.all(replies);
    expect(asked).toEqual(["first", "second", "owner", "third"]);
  });

  test("one visitor gets a share of its time, however many games they start, and its owner is not held back", async () => {
    const arcade = await open();
    let busy = 0;
    const slow = (request) => {
      busy += 4000;
      return new Promise((resolve) => setTimeout(resolve, 4000, hungrySnake()(request)));
    };
    await enteredBot(arcade, "viper", "snake", slow, { owner: "ada" });
    const battle = (name) =>
      arcade.ssh("snake battle --bot viper --games 20 --timeout 5000", { name, interactive: false });
    expect((await arcade.run("snake battle --bot viper --games 1 --timeout 1")).stderr).toContain("at least 500");
    for (let count = 0; count < 3; count++) battle("pest");
    const busyIn = async (time) => {
      busy = 0;
      for (let passed = 0; passed < time; passed += 50_000) await clock.advance(50_000);
      return busy / time;
    };
    expect(await busyIn(100_000)).toBeGreaterThan(0.6);
    await busyIn(100_000);
    expect(await busyIn(100_000)).toBeLessThan(0.25);
    battle("ada");
    expect(await busyIn(50_000)).toBeGreaterThan(0.6);
  });
});

describe("moderation", () => {
  test.each([
    [["kick", "ada"], "host"],
    [["ban", "ada"], "banned"],
    [["set", "games", "connect4"], "closed Snake"],
  ])("admin %s takes it offline", async (words, message) => {
    const arcade = await open();
    const viper = await enteredBot(arcade, "viper", "snake", snake, { owner: "ada" });
    await admin(arcade, ...words);
    expect(await refusal(viper)).toContain(message);
    expect(await arcade.json(["bot", "list"])).toMatchObject([{ online: false }]);
  });

  test("it is exported, hidden, shown and erased with its owner", async () => {
    const arcade = await open();
    await admin(arcade, "event", "create", "cup", "--game", "snake-battle", "--bots");
    await enteredBot(arcade, "viper", "snake", snake, { owner: "ada", event: "cup" });
    await enteredBot(arcade, "cobra", "snake", snake, { event: "cup" });
    await admin(arcade, "event", "start", "cup");
    await arcade.run("snake battle --bot viper --bot greedy --games 1", { name: "ada" });
    await clock.until(async () => (await arcade.json("event matches cup"))[0].replay);
    const everything = async () => {
      const lines = ["bot list", "event standings cup", "event matches cup", "replay export 1", "replay export 2"];
      const texts = [(await admin(arcade, "matches")).stdout];
      for (const line of lines) texts.push((await arcade.run(line)).stdout);
      return texts.map((text) => text.includes("viper"));
    };
    expect(await everything()).not.toContain(false);
    await admin(arcade, "ban", "--hide", "ada");
    expect(await everything()).not.toContain(true);
    expect(JSON.parse((await admin(arcade, "export", "ada")).stdout).bots).toEqual([{ name: "viper", game: "snake" }]);
    await admin(arcade, "unban", "ada");
    expect(await everything()).not.toContain(false);
    await admin(arcade, "erase", "ada", "--yes");
    expect(await everything()).not.toContain(true);
    const stored = [await loadReplay(arcade.store, 1), await loadReplay(arcade.store, 2)];
    stored.push(await arcade.store.read((database) => database.selectFrom("bots").selectAll().execute()));
    expect(JSON.stringify(stored)).not.toContain("viper");
  });
});

test("every game of a duel is counted as a win for one or a draw for both", async () => {
  const [one, other] = await (await open()).json("snake battle --bot greedy --bot greedy --games 6");
  expect(one.draws).toBeGreaterThan(0);
  expect([one.wins + other.wins + one.draws, other.draws]).toEqual([6, one.draws]);
});
