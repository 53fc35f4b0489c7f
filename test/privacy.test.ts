// Who may see what of a player, and what is left once they are erased.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Context } from "hono";
import { expect, test } from "vitest";
import { formatRoute } from "../src/base/route.ts";
import { passGate } from "../src/features/hosting/page-gate.ts";
import { changeSettings } from "../src/features/hosting/store/settings.ts";
import { replayRoute } from "../src/features/replays/store/replay-access.ts";
import { arenaGame } from "../src/games/snake/arena/definition.ts";
import { enteredBot, leftmost } from "./support/bots.ts";
import { scratch } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, restart, clock } = useArcade({ ladders: false });
const WRONG_CODE = "B2B2B-B2B2B-B2B2B";

async function openClass(options) {
  const arcade = await open(options);
  const input = "Name\nZelda Quirk\nYorick Vane\n";
  const [zelda, yorick] = await arcade.json(["admin", "roster", "import", "-"], { input });
  return { arcade, zelda: zelda.code, yorick: yorick.code };
}

async function playMatch(one, other) {
  const players = await inOrder(one, other);
  await takeTurns(players, "1212121");
  await clock.advance(1000);
  for (const player of players) player.hangUp();
}

const entrants = async (arcade, event) => (await arcade.json(`event standings ${event}`)).map(({ name }) => name);

test("a private match's replay opens for its players and with its link, and by no other way", async () => {
  const first = await open();
  const ada = first.ssh("connect4 private", { name: "ada" });
  const [, code] = await ada.sees(/Code: (\w+)/);
  await playMatch(ada, first.ssh(`connect4 join ${code}`, { name: "bob" }));
  const link = formatRoute(await replayRoute(first.store, "connect4", 1));
  const [, key] = /^connect4\?replay=1&key=(\w+)$/.exec(link);
  const arcade = await restart(first);

  for (const command of ["replay export 1", "replay export 1 --cast", `replay export 1 --key ${"0".repeat(20)}`])
    expect(await arcade.run(command)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/private/),
    });
  for (const tty of [
    arcade.web("connect4?replay=1", { name: "eve" }),
    arcade.web("snake?replay=1", { name: "eve" }),
    arcade.ssh("replay 1"),
  ]) {
    await tty.sees("private match");
    expect(tty.text).not.toContain("bob");
  }
  expect((await arcade.json("profile ada")).replays).toEqual([]);

  await arcade.web(link, { name: "friend" }).sees("bob");
  await arcade.ssh(`replay 1 --key ${key}`).sees("bob");
  expect((await arcade.run(`replay export 1 --key ${key}`)).stdout).toContain("bob");
  expect((await arcade.run("replay export 1", { name: "bob" })).stdout).toContain("ada");
  expect((await arcade.run(["replay", "export", "1"])).stdout).toContain("ada");

  await playMatch(...["cy", "di"].map((name) => arcade.ssh("connect4 quick", { name })));
  expect((await arcade.run("replay export 2")).stdout).toContain('"cy"');
  expect(formatRoute(await replayRoute(arcade.store, "connect4", 2))).toBe("connect4?replay=2");
});

test("a private arena's replay is closed too, though its scores are listed", async () => {
  const first = await open();
  const [, code] = await first.ssh("snake arena --seconds 20", { name: "ada" }).sees(/Code: (\w+)/);
  (await first.services.matches.rooms.find(arenaGame, code)).match.state.seats[0].score = 1;
  await clock.advance(100);
  const arcade = await restart(first);
  const [{ replay }] = await arcade.json("scores");
  expect((await arcade.run(`replay export ${replay}`)).stderr).toContain("private match");
  expect((await arcade.run(`replay export ${replay}`, { name: "ada" })).status).toBe(0);
});

test.skipIf(process.env.TEST_POSTGRES).each([
  ["0.1.0", 6, 1],
  ["0.2.0", 7, 11],
])("what release %s stored in private opens for its players alone", async (release, closed, everybodys) => {
  const folder = scratch();
  writeFileSync(join(folder, "arcade.db"), gunzipSync(readFileSync(`test/fixtures/${release}/arcade.db.gz`)));
  const arcade = await open({ beside: { store: { folder } } });
  const key = await arcade.store.read((database) =>
    database.selectFrom("identities").select("value").where("player_id", "=", 1).executeTakeFirstOrThrow(),
  );
  const statusOf = async (replay, name) => (await arcade.run(`replay export ${replay}`, { name, login: "ada" })).status;
  expect([await statusOf(closed, key.value), await statusOf(closed), await statusOf(everybodys)]).toEqual([0, 1, 0]);
});

test("a pupil who never came has no profile, in the words for an unknown name", async () => {
  const { arcade, zelda } = await openClass();
  const profile = async (name) => {
    const { status, text } = await pagesOf(arcade).get(`/profile?name=${name}`);
    return [status, text.replaceAll(name, ""), (await arcade.run(`profile '${name}'`)).stderr.replace(name, "")];
  };
  expect(await profile("Zelda Quirk")).toEqual(await profile("No Body"));
  await arcade.ssh(undefined, { name: "key", login: zelda }).sees("Snake");
  await clock.advance(2000);
  expect((await profile("Zelda Quirk"))[0]).toBe(200);
});

test("a login gives away no name that is on a closed class list", async () => {
  const arcade = await open();
  await arcade.run("name", { name: "zelda" });
  const standings = () => Promise.all(["zelda", "nobody"].map((name) => arcade.sessions.standingOf("new key", name)));
  expect(await standings()).toEqual(["name taken", "new"]);
  await admin(arcade, "set", "joining", "roster");
  expect(await standings()).toEqual(["name taken", "name taken"]);
});

test.skipIf(process.env.TEST_POSTGRES)("an erased pupil's name is nowhere in the database's file", async () => {
  const arcade = await open();
  const names = Array.from({ length: 120 }, (_, index) => `Pupil${index} Filler`).toSpliced(90, 0, "Zelda Quirk");
  const cards = await arcade.json(["admin", "roster", "import", "-"], { input: `Name\n${names.join("\n")}\n` });
  const zelda = { name: "key", login: cards[90].code };
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  for (const command of ["event join cup", "place put 0 0 x", "my-data erase --yes"]) await arcade.run(command, zelda);
  await playMatch(arcade.ssh("connect4 quick", zelda), arcade.ssh("connect4 quick", { name: "bob" }));
  const other = await open({ beside: arcade });
  const maker = arcade.ssh("snake arena --seconds 20", zelda);
  const joiner = other.ssh(`snake join ${(await maker.sees(/Code: (\w+)/))[1]}`, { name: "bob" });
  await joiner.sees("Zelda");
  await clock.advance(25_000);
  for (const tty of [maker, joiner]) tty.hangUp();
  await clock.advance(1000);
  const traces = () => readFileSync(arcade.store.sqlitePath, "latin1").match(/.{0,40}(zelda|quirk).{0,40}/gi);
  expect(traces()).not.toBeNull();
  expect((await admin(arcade, "erase", "Zelda Quirk", "--yes")).status).toBe(0);
  expect(traces()).toBeNull();
});

test("a pupil's erasing is a request to the host, and anybody else's is done and logged", async () => {
  const { arcade, zelda } = await openClass();
  const asked = await arcade.run("my-data erase --yes", { login: zelda });
  expect(asked).toMatchObject({ status: 0, stdout: expect.stringContaining("the host has been asked") });
  expect(await arcade.json(["admin", "roster", "list"])).toHaveLength(2);
  expect(await arcade.json(["admin", "reports"])).toMatchObject([{ kind: "request to erase", subject: "Zelda Quirk" }]);
  const erased = await arcade.run("my-data erase --yes", { name: "bob" });
  expect(erased).toMatchObject({ status: 0, stderr: expect.stringContaining("Your data has been erased.") });
  await admin(arcade, "erase", "Zelda Quirk", "--yes");
  expect(await arcade.json(["admin", "reports"])).toEqual([]);
  expect((await arcade.json(["admin", "log"])).slice(-3)).toMatchObject([
    { actor: "(erased 1)", action: "request to erase", subject: "(erased 1)" },
    { actor: "(erased 3)", action: "my-data erase", subject: "(erased 3)" },
    { actor: "(host)", action: "erase", subject: "(erased 1)" },
  ]);
});

test("somebody who is erased during a rated match gets no rating, and their opponent does", async () => {
  const arcade = await open();
  await takeTurns(await inOrder(...["ada", "bob"].map((name) => arcade.ssh("connect4 quick", { name }))), "1234");
  await arcade.run("my-data erase --yes", { name: "ada" });
  await clock.advance(180_000);
  expect((await arcade.json("connect4 ratings")).map(({ name }) => name)).toEqual(["bob"]);
});

test("a personal code entered in one tab ends the browser's other tabs, but no other holder of a shared key", async () => {
  const { arcade, zelda, yorick } = await openClass();
  const beside = await open({ beside: arcade });
  const tab = arcade.web("", { name: "laptop", personalCode: zelda });
  const shared = arcade.ssh(undefined, { name: "key", login: zelda });
  for (const tty of [tab, shared]) await tty.sees("Zelda Quirk");
  const second = beside.web("", { name: "laptop", personalCode: yorick });
  await beside.run("name", { name: "key", login: yorick });
  await tab.sees("another player in another tab");
  expect(await tab.exit()).toBe(1);

  const third = arcade.web("", { name: "laptop" });
  await third.sees("Yorick Vane");
  for (const choice of ["Settings", "Personal code"]) await second.choose(choice);
  second.send(`${zelda}\r`);
  await second.sees("You are now Zelda Quirk");
  expect(await third.exit()).toBe(1);
  await clock.advance(1000);
  expect([second.text, shared.text]).toEqual(Array(2).fill(expect.stringContaining("Zelda Quirk")));
});

test("an entry goes along when its made-up player opens their card, and a game that has begun does too", async () => {
  const { arcade, zelda, yorick } = await openClass();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  await arcade.run("event join cup", { name: "koala" });
  const other = arcade.web("event?room=cup", { name: "otter" });
  await other.sees("CUP");
  await admin(arcade, "event", "add", "cup", "otter");
  await arcade.run("name", { name: "koala", login: zelda });
  expect((await entrants(arcade, "cup")).sort()).toEqual(["Zelda Quirk", "otter"]);
  // Somebody who can still come keeps their entry.
  await arcade.run("name", { name: "koala", login: yorick });
  expect((await entrants(arcade, "cup")).sort()).toEqual(["Zelda Quirk", "otter"]);

  const one = arcade.web("event?room=cup", { name: "phone", personalCode: zelda });
  await one.sees("CUP");
  await admin(arcade, "event", "start", "cup");
  await inOrder(one, other);
  const card = arcade.web("event?room=cup", { name: "otter", personalCode: yorick });
  await one.sees("Yorick Vane");
  await takeTurns(await inOrder(one, card), "1212121");
  await clock.advance(1000);
  expect((await arcade.json("connect4 ratings")).map(({ name }) => name).sort()).toEqual([
    "Yorick Vane",
    "Zelda Quirk",
  ]);
});

test("a card takes nothing from an event that is over, which another person may have played", async () => {
  const { arcade, zelda } = await openClass();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  const players = ["koala", "otter"].map((name) => arcade.ssh(undefined, { name }));
  for (const name of ["koala", "otter"]) await arcade.run("event join cup", { name });
  await admin(arcade, "event", "start", "cup");
  await admin(arcade, "event", "end", "cup");
  for (const player of players) player.hangUp();
  await arcade.run("name", { name: "koala", login: zelda });
  expect((await entrants(arcade, "cup")).sort()).toEqual(["koala", "otter"]);
});

test("the export of a bot's owner has its matches", async () => {
  const arcade = await open();
  await enteredBot(arcade, "lefty", "connect4", leftmost);
  await arcade.run("connect4 bot --bot lefty --bot lefty --games 2", { name: "lefty-owner" });
  const { botMatches } = JSON.parse((await admin(arcade, "export", "lefty-owner")).stdout);
  expect(botMatches[0]).toMatchObject({ bot: "lefty", replay: 1, points: expect.any(Number) });
});

test("one client's wrong codes shut out nobody else at its address, and the log says who it is", async () => {
  const { arcade, zelda } = await openClass({ joinCode: "otter" });
  const warnings = [];
  arcade.sessions.log.warn = (fields, message) => warnings.push({ ...fields, message });
  const vandal = { name: "vandal", joinCode: "otter" };
  const tries = [
    () => arcade.run("name", { guest: true, login: WRONG_CODE }),
    () => arcade.run("name", { guest: true, joinCode: "wrong" }),
    () => arcade.run("connect4 join BBBBB", vandal),
  ];
  await arcade.run("name", vandal);
  for (const attempt of tries) {
    await Promise.all(Array.from({ length: 505 }, attempt));
    expect((await attempt()).stderr).toContain("Too many wrong codes");
  }
  expect((await arcade.run("name", { guest: true, login: zelda })).stdout).toBe("Zelda Quirk\n");
  const ada = arcade.ssh("connect4 private", { name: "ada", joinCode: "otter" });
  const [, code] = await ada.sees(/Code: (\w+)/);
  await inOrder(ada, arcade.ssh(`connect4 join ${code}`, { name: "bob", joinCode: "otter" }));
  expect(warnings[0]).toMatchObject({ message: "too many wrong codes", address: "192.0.2.1" });
  expect(warnings.length).toBeLessThan(5);
});

test("a class list's columns are exported to the host and the pupil, and not to a moderator", async () => {
  const arcade = await open();
  const input = "Name,Email\nZelda Quirk,zq@school.test\n";
  const [{ code }] = await arcade.json(["admin", "roster", "import", "-"], { input });
  await arcade.run("name", { name: "mod" });
  await admin(arcade, "grant", "mod");
  const exports = [
    await admin(arcade, "export", "Zelda Quirk"),
    await arcade.run("my-data export", { login: code }),
    await arcade.run("admin export 'Zelda Quirk'", { name: "mod" }),
  ];
  expect(exports.map(({ stdout }) => "columns" in JSON.parse(stdout).roster)).toEqual([true, true, false]);
});

/** Takes a stranger's endless stream through the gate. Nothing is read from it until the test asks. */
async function strangersStream(arcade) {
  async function* names() {
    for (;;) yield "Zelda Quirk";
  }
  const context = new Context(new Request("http://arcade.test/screen.events"), { path: "/screen.events" });
  context.set("stream", (chunks) => chunks);
  expect(await passGate(arcade.sessions, context)).toBeUndefined();
  return context.var.stream(names());
}

test("a stranger's stream is cut if the arcade is closed before its first frame", async () => {
  const arcade = await open();
  const stream = await strangersStream(arcade);
  await admin(arcade, "set", "joining", "roster");
  await expect(stream.next()).rejects.toThrow("no longer admitted");
});

test("a stranger's stream is cut before its node has heard that another has closed the arcade", async () => {
  const arcade = await open();
  const other = await open({ beside: arcade });
  const stream = await strangersStream(arcade);
  await stream.next();
  await changeSettings(other.store, { joining: "roster" });
  await expect(stream.next()).rejects.toThrow("no longer admitted");
});
