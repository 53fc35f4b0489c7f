import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { GifReader } from "omggif";
import { afterEach, expect, test } from "vitest";
import { eventually, run, scratch } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, sshRun, startServer, webPlay } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

afterEach(() => {
  closeServers();
  closeTerminals();
});

const place = (home, ...args) => runHere(home, ["arcade", "place", ...args]);
const admin = (home, ...args) => runHere(home, ["arcade", "admin", "place", ...args]);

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
  const results = await Promise.all([1, 2, 3, 4].map(() => run(home, ["arcade", "place", "put", "3", "4", "e\u0301"])));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1]);
  expect(results.find(({ status }) => status === 1).stderr).toMatch(/wait \d+ seconds/);
  const lines = (await place(home, "show")).stdout.split("\n");
  expect([lines.length, lines[4]]).toEqual([101, "   é".padEnd(100)]);
  const history = await jsonHere(home, ["arcade", "place", "history"]);
  expect(history).toEqual([{ x: 3, y: 4, char: "é", player: expect.any(String), time: expect.stringMatching(/Z$/) }]);
  const at = async (time) => (await place(home, "show", "--at", time)).stdout.trim();
  expect([await at("2001-01-01T00:00+01"), await at(history[0].time)]).toEqual(["", "é"]);
  expect((await place(home, "show", "--at", "2026-02-30")).status).toBe(2);
});

test("local processes share the canvas live, with who placed what and how many people are here", async () => {
  const home = scratch();
  const [one, two] = [play(home, ["arcade", "place"]), play(home, ["arcade", "place"])];
  const visitor = await sshPlay(await startServer([], { home }), "place");
  await Promise.all([one.sees("2 here"), two.sees("2 here"), visitor.sees("2 here")]);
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
  expect(await jsonHere(home, ["arcade", "place", "history"])).toMatchObject([{ char: "?", color: "red" }]);
});

test("a placement and its cooldown survive SIGKILL, for a key, a cookie and a guest", async () => {
  let server = await startServer(["--cooldown", "600"]);
  const [key, cookie] = [generateKey(), await fetchCookie(server)];
  const browser = await webPlay(server, { game: "place", cookie });
  await browser.sees("READY");
  const twice = await Promise.all([1, 2].map(() => sshRun(server, "place put 52 50 Ж", { key })));
  expect(twice.map(({ status }) => status).sort()).toEqual([0, 1]);
  await browser.sees("Ж");
  browser.send(`\x1b[<0;10;10Mb`);
  await browser.sees("WAIT");
  expect((await sshRun(server, "place put 1 1 g")).status).toBe(0);
  server = await server.restart("SIGKILL");
  expect([
    (await sshRun(server, "place put 1 1 y", { key })).status,
    (await sshRun(server, "place put 1 1 y")).status,
  ]).toEqual([1, 1]);
  await (await webPlay(server, { game: "place", cookie })).sees("WAIT");
  expect((await jsonHere(server.home, ["arcade", "place", "history"])).map(({ char }) => char)).toEqual([
    "Ж",
    "b",
    "g",
  ]);
});

test("the host rolls back, freezes and starts anew, and players see it", async () => {
  const server = await startServer(["--cooldown", "0"]);
  const { home } = server;
  const watcher = await sshPlay(server, "place");
  await sshRun(server, "place put 52 50 Ж", { name: "vandal", key: generateKey() });
  await watcher.sees("Ж");
  expect((await admin(home, "rollback", "vandal")).stdout).toContain("1 cell changed");
  await watcher.loses("Ж");
  watcher.send("\x12");
  await watcher.sees("2 of 2");
  watcher.send(KEYS.left);
  await watcher.sees("Ж");
  watcher.send(" ");
  await watcher.loses("Ж");
  watcher.send(KEYS.escape);
  await admin(home, "freeze");
  await watcher.sees("FROZEN");
  expect((await sshRun(server, "place put 0 0 x")).stderr).toContain("frozen");
  await admin(home, "new", "20", "5");
  await watcher.sees("19, 4");
  expect((await place(home, "show")).stdout).toBe(`${" ".repeat(20)}\n`.repeat(5));
  expect((await jsonHere(home, ["arcade", "place", "history", "--canvas", "1"])).map(({ player }) => player)).toEqual([
    "vandal",
    "(host)",
  ]);
});

test("the time machine's links and command give the step that it shows, also on a later canvas", async () => {
  const server = await startServer(["--cooldown", "0"]);
  await admin(server.home, "new", "3", "1");
  const vandal = { name: "vandal", key: generateKey() };
  for (const x of [0, 1, 2]) await sshRun(server, `place put ${x} 0 v`, vandal);
  await admin(server.home, "rollback", "vandal");
  const watcher = await sshPlay(server, "place", { width: 100 });
  await watcher.sees("READY");
  watcher.send("\x12");
  await watcher.sees("6 of 6");
  watcher.send(KEYS.left);
  await watcher.sees("5 of 6");
  watcher.send("e");
  await watcher.sees(`${server.url}place.txt?canvas=2&step=5`);
  await watcher.sees("place export --format png --canvas 2 --step 5 >");
  expect((await admin(server.home, "restore", "0", "0", "3", "1", "--canvas", "2", "--step", "4")).stdout).toContain(
    "2 cells",
  );
  const [{ time }] = await jsonHere(server.home, ["arcade", "place", "history"]);
  await admin(server.home, "new", "2", "1");
  const get = async (query) => (await fetch(`${server.url}place.txt?${query}`)).text();
  expect([
    await get("canvas=2&step=5"),
    (await sshRun(server, "place export --canvas 2 --step 5")).stdout,
    await get("canvas=2"),
    await get(`at=${time}`),
  ]).toEqual(["  v\n", "  v\n", " vv\n", "v  \n"]);
  const refusals = await Promise.all([
    place(server.home, "show", "--step", "1"),
    place(server.home, "show", "--step", "0", "--at", time),
    admin(server.home, "restore", "0", "0", "1", "1"),
    admin(server.home, "restore", "0", "0", "1", "1", "--canvas", "2", "--step", "1"),
  ]);
  expect(refusals.map(({ stderr }) => stderr).join("")).toMatch(/no step 1.*not both.*which moment.*Only the present/s);
});

test("exports are real files in which players' text stays text", async () => {
  const server = await startServer(["--cooldown", "0"]);
  await admin(server.home, "new", "4", "2");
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
  const gif = new GifReader(await get("place.gif"));
  const pixels = new Uint8Array(4 * 32 * 32);
  for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  expect([gif.numFrames(), pixels.filter((_, index) => index % 4 < 3)]).toEqual([4, png.data]);
  // The GIF has used up this address's requests for a moment.
  const unthrottled = async () => {
    const { status } = await fetch(`${server.url}place.txt?at=noon`);
    return status !== 429 && status;
  };
  expect(await eventually(unthrottled)).toBe(400);
});
