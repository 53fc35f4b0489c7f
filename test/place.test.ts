import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { GifReader } from "omggif";
import { afterEach, describe, expect, test } from "vitest";
import { run, scratch } from "./support/commands.ts";
import { adminHere, jsonHere, runHere } from "./support/in-process.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { closeServers, sshRun, startServer } from "./support/server.ts";
import { KEYS } from "./support/tty.ts";

afterEach(() => {
  closeServers();
});

const place = (home, ...args) => runHere(home, ["arcade", "place", ...args]);

test("of several processes that place at once one does, and what cannot be placed uses no turn", async () => {
  const home = scratch();
  const refused = {
    漢: "two columns wide",
    ab: "not one character",
    "\x1b": "control",
    "\u202e": "control",
    "\u200b": "invisible",
    "x\u0301": "combining",
    "\ue000": "no shape",
  };
  await Promise.all(
    Object.entries(refused).map(async ([text, cause]) =>
      expect((await place(home, "put", "0", "0", text)).stderr).toContain(cause),
    ),
  );
  expect((await place(home, "put", "100", "0", "x")).stderr).toContain("x goes up to 99");
  const results = await Promise.all([1, 2, 3].map(() => run(home, ["arcade", "place", "put", "3", "4", "e\u0301"])));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 1, 1]);
  expect(results.find(({ status }) => status === 1).stderr).toMatch(/wait \d+ seconds/);
  const lines = (await place(home, "show")).stdout.split("\n");
  expect([lines.length, lines[4]]).toEqual([101, "   é".padEnd(100)]);
  const history = await jsonHere(home, ["arcade", "place", "history"]);
  expect(history).toEqual([{ x: 3, y: 4, char: "é", player: expect.any(String), time: expect.stringMatching(/Z$/) }]);
  const at = async (time) => (await place(home, "show", "--at", time)).stdout.trim();
  expect([await at("2001-01-01T00:00+01"), await at(history[0].time)]).toEqual(["", "é"]);
  expect((await place(home, "show", "--at", "2026-02-30")).status).toBe(2);
});

test("exports are real files in which players' text stays text", async () => {
  const server = await startServer(["--cooldown", "0"]);
  await adminHere(server, "place", "new", "4", "2");
  for (const words of ["0 0 '<'", "1 0 '&' --color red", "3 1 █ --color white"])
    await sshRun(server, `place put ${words}`);
  const get = async (path) => Buffer.from(await (await fetch(server.url + path)).arrayBuffer());
  expect(String(await get("place.txt"))).toBe("<&  \n   █\n");
  expect((await sshRun(server, "place export --format ans")).stdout).toBe(
    "<\x1b[0;31m&\x1b[0m  \n   \x1b[0;97m█\x1b[0m\n",
  );
  expect(String(await get("place.svg"))).toMatch(/>&#60;<\/text>.*>&#38;<\/text>/);
  expect(String(await get("place.svg"))).not.toMatch(/ [^<>]*<\/text>/);
  const file = join(scratch(), "place.png");
  await place(server.home, "export", "-o", file);
  const png = decode(readFileSync(file));
  expect([png.width, png.height, png.data[0], png.data.at(-1)]).toEqual([32, 32, 18, 255]);
  // Before the GIF, which uses up this address's requests for a while.
  const refused = await fetch(`${server.url}place.txt?at=noon`);
  const gif = new GifReader(await get("place.gif"));
  const pixels = new Uint8Array(4 * 32 * 32);
  for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  expect([gif.numFrames(), pixels.filter((_, index) => index % 4 < 3)]).toEqual([4, png.data]);
  expect(refused.status).toBe(400);
});

describe("with the test's clock", () => {
  const { open, restart, clock } = useArcade();

  test("local processes share the canvas live, with who placed what and how many people are here", async () => {
    const arcade = await open();
    const [one, two] = [arcade.local(["place"]), (await open({ beside: arcade })).local(["place"])];
    const visitor = (await open({ beside: arcade })).ssh("place", { guest: true, name: "kim" });
    for (const tty of [one, two, visitor]) await tty.sees("2 here");
    for (const tty of [one, two]) tty.send("\x0790 95\r");
    await one.sees("90, 95  empty");
    await one.sees("#");
    await one.loses("#");
    one.send("\t?");
    await two.sees(/90, 95 {2}\S+, just now/);
    await one.sees(/WAIT \d+ s/);
    two.send("x");
    await two.sees("You have just placed a character");
    visitor.send(KEYS.escape);
    await one.sees("1 here");
    expect(await arcade.json(["place", "history"])).toMatchObject([{ char: "?", color: "red" }]);
  });

  test("a placement and its cooldown survive a crash, for a key, a cookie and a guest", async () => {
    let arcade = await open({ cooldown: 600 });
    const browser = arcade.web("place");
    await browser.sees("READY");
    const twice = await Promise.all([1, 2].map(() => arcade.run("place put 52 50 Ж", { name: "ada" })));
    expect(twice.map(({ status }) => status).sort()).toEqual([0, 1]);
    await browser.sees("Ж");
    browser.send(`\x1b[<0;10;10Mb`);
    await browser.sees("WAIT");
    expect((await arcade.run("place put 1 1 g", { guest: true })).status).toBe(0);
    arcade = await restart(arcade, "SIGKILL");
    expect([
      (await arcade.run("place put 1 1 y", { name: "ada" })).status,
      (await arcade.run("place put 1 1 y", { guest: true })).status,
    ]).toEqual([1, 1]);
    await arcade.web("place").sees("WAIT");
    expect((await arcade.json(["place", "history"])).map(({ char }) => char)).toEqual(["Ж", "b", "g"]);
  });

  test("the host rolls back, freezes and starts anew, and players see it", async () => {
    const arcade = await open({ cooldown: 0 });
    const watcher = arcade.ssh("place");
    await arcade.run("place put 52 50 Ж", { name: "vandal" });
    await watcher.sees("Ж");
    expect((await admin(arcade, "place", "rollback", "vandal")).stdout).toContain("1 cell changed");
    await watcher.loses("Ж");
    watcher.send("\x12");
    await watcher.sees("2 of 2");
    watcher.send(KEYS.left);
    await watcher.sees("Ж");
    watcher.send(" ");
    await watcher.loses("Ж");
    watcher.send(KEYS.escape);
    await admin(arcade, "place", "freeze");
    await watcher.sees("FROZEN");
    expect((await arcade.run("place put 0 0 x")).stderr).toContain("frozen");
    await admin(arcade, "place", "new", "20", "5");
    await watcher.sees("19, 4");
    expect((await arcade.run(["place", "show"])).stdout).toBe(`${" ".repeat(20)}\n`.repeat(5));
    expect((await arcade.json(["place", "history", "--canvas", "1"])).map(({ player }) => player)).toEqual([
      "vandal",
      "(host)",
    ]);
  });

  test("the time machine's links and command give the step that it shows, also on a later canvas", async () => {
    const arcade = await open({ cooldown: 0 });
    await admin(arcade, "place", "new", "3", "1");
    const vandal = { name: "vandal" };
    for (const x of [0, 1, 2]) {
      await clock.advance(1000);
      await arcade.run(`place put ${x} 0 v`, vandal);
    }
    await admin(arcade, "place", "rollback", "vandal");
    const watcher = arcade.ssh("place", { width: 100 });
    await watcher.sees("READY");
    watcher.send("\x12");
    await watcher.sees("6 of 6");
    watcher.send(KEYS.left);
    await watcher.sees("5 of 6");
    watcher.send("e");
    await watcher.sees(`http://arcade.test/place.txt?canvas=2&step=5`);
    await watcher.sees("place export --format png --canvas 2 --step 5 >");
    expect(
      (await admin(arcade, "place", "restore", "0", "0", "3", "1", "--canvas", "2", "--step", "4")).stdout,
    ).toContain("2 cells");
    const [{ time }] = await arcade.json(["place", "history"]);
    await admin(arcade, "place", "new", "2", "1");
    const get = async (query) => (await pagesOf(arcade).get(`/place.txt?${query}`)).text;
    expect([
      await get("canvas=2&step=5"),
      (await arcade.run("place export --canvas 2 --step 5")).stdout,
      await get("canvas=2"),
      await get(`at=${time}`),
    ]).toEqual(["  v\n", "  v\n", " vv\n", "v  \n"]);
    const refusals = await Promise.all([
      arcade.run(["place", "show", "--step", "1"]),
      arcade.run(["place", "show", "--step", "0", "--at", time]),
      admin(arcade, "place", "restore", "0", "0", "1", "1"),
      admin(arcade, "place", "restore", "0", "0", "1", "1", "--canvas", "2", "--step", "1"),
    ]);
    expect(refusals.map(({ stderr }) => stderr).join("")).toMatch(
      /no step 1.*not both.*which moment.*Only the present/s,
    );
  });
});
