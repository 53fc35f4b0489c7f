import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, expect, test } from "vitest";
import { eventually, fileWith, json, run, scratch, start } from "./support/commands.ts";
import { closeServers, sshPlay, startServer } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

const cleanups = [];
afterEach(() => {
  for (const cleanup of cleanups.splice(0)) cleanup();
  closeServers();
  closeTerminals();
});

/** A bot that keeps what it is sent. `move` gets the request and the response, and may return an answer. */
async function mockBot(move) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    requests.push({ path: `${request.method} ${request.url}`, ...body });
    const answer = request.url.endsWith("/move") ? await move(body, response) : { apiversion: "1" };
    if (answer) response.end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanups.push(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server };
}

const BOT = ["arcade", "snake", "bot"];

test("smart is measured repeatably, and its traces pass the check", async () => {
  const [home, traces] = [scratch(), join(scratch(), "traces.json")];
  const args = [...BOT, "--bot", "smart", "--size", "7x10", "--games", "6", "--seed", "3"];
  const result = await json(home, [...args, "--traces", traces]);
  expect(result).toMatchObject({
    games: 6,
    won: 6,
    meanScore: 69,
    meanSteps: expect.any(Number),
    standardError: expect.any(Number),
  });
  expect(await json(home, args)).toEqual(result);
  expect((await run(home, ["arcade", "snake", "check", traces])).stdout).toContain("6 passed, 0 failed");
  expect((await json(home, [...BOT, "--level", "portals", "--games", "1"])).meanScore).toBeGreaterThan(50);
  expect(await json(home, ["arcade", "scores"])).toEqual([]);
});

test("a bot is watched with its plan and a speed control", async () => {
  const home = scratch();
  const tty = play(home, ["arcade", "snake", "--bot", "smart", "--size", "8x12"]);
  await tty.sees("····");
  tty.send(KEYS.up.repeat(5));
  await tty.sees("Won with 95");
  expect(await json(home, ["arcade", "scores"])).toEqual([]);
});

test("the starter bot plays alone and in a tournament, over real HTTP", async () => {
  const starter = start(process.execPath, ["examples/bot.mjs"], { env: { PORT: "0" } });
  cleanups.push(() => starter.child.kill());
  const [url] = await eventually(() => /http:\S+/.exec(starter.stdout));
  const solo = await json(scratch(), [...BOT, "--bot", url, "--size", "10x10", "--games", "2", "--timeout", "5000"]);
  expect([solo.faults, solo.meanScore > 8]).toEqual([0, true]);
  const results = await json(scratch(), [
    "arcade",
    "snake",
    "arena",
    "--bot",
    url,
    "--bot",
    "random",
    "--games",
    "2",
    "--seconds",
    "30",
    "--timeout",
    "5000",
  ]);
  expect(results).toMatchObject([
    { name: url.replace("http://localhost", ""), wins: 2, faults: 0 },
    { name: "random" },
  ]);
});

test("requests are those of the Battlesnake API", async () => {
  const bot = await mockBot(({ turn }) => ({ move: turn === 0 ? "up" : "right", shout: "hi" }));
  await run(scratch(), [
    ...BOT,
    "--bot",
    `${bot.url}/v2/`,
    "--level",
    fileWith("l.txt", "WWWWW\nWEEWW\nWSEEW\nWWWWW"),
    "--games",
    "1",
    "--timeout",
    "4000",
    "--growth",
    "0",
  ]);
  expect(bot.requests.map(({ path, turn }) => [path, turn])).toEqual([
    ["GET /v2/", undefined],
    ["POST /v2/start", 0],
    ["POST /v2/move", 0],
    ["POST /v2/move", 1],
    ["POST /v2/move", 2],
    ["POST /v2/end", 3],
  ]);
  const { game, board, you } = bot.requests[3];
  const head = { x: 0, y: 1 };
  expect(you).toEqual({
    id: you.name,
    name: expect.any(String),
    health: 100,
    body: [head, head, head],
    head,
    length: 3,
    latency: expect.stringMatching(/^\d+$/),
    shout: "hi",
    squad: "",
    customizations: { color: "#888888", head: "default", tail: "default" },
  });
  expect(board).toEqual({ width: 3, height: 2, food: [expect.any(Object)], hazards: [{ x: 2, y: 1 }], snakes: [you] });
  expect(game).toMatchObject({
    id: bot.requests[1].game.id,
    timeout: 4000,
    map: "standard",
    source: "custom",
    ruleset: { name: "solo", settings: { hazardDamagePerTurn: 100 } },
  });
  expect(bot.requests.at(-1).board.snakes).toEqual([]);
});

test.each([
  ["did not answer within 300 ms", () => undefined],
  ["status 500", (_, response) => void response.writeHead(500).end()],
  ["longer than 64 KB", () => ({ move: "down", shout: "x".repeat(1e6) })],
  ['is not JSON with a "move"', () => ({ move: "\x1b[2Jsideways" })],
])("an answer that is bad (%s) repeats the last move, and is shown", async (cause, move) => {
  const { url } = await mockBot(move);
  const args = ["--bot", url, "--size", "2x3", "--timeout", "300"];
  const { stdout, stderr } = await run(scratch(), [...BOT, ...args, "--games", "1", "--json"]);
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ meanSteps: 3, faults: 3 }, expect.stringContaining(cause)]);
  await play(scratch(), ["arcade", "snake", ...args], { width: 140 }).sees(cause);
});

test("in an arena, the bots are asked at once, and the step waits for both", async () => {
  const waiting = [];
  const together = () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 2) for (const answer of waiting.splice(0)) answer({ move: "up" });
    });
  const [one, two] = [await mockBot(together), await mockBot(together)];
  const tty = play(scratch(), [
    "arcade",
    "snake",
    "arena",
    "--bot",
    one.url,
    "--bot",
    two.url,
    "--seconds",
    "2",
    "--timeout",
    "9000",
  ]);
  await tty.sees(/:\d+ \d+ ms · :\d+ \d+ ms/);
  await tty.sees("Round over");
  expect(one.requests.at(2).board).toMatchObject({ width: 60, height: 42, hazards: [], snakes: [{}, {}] });
});

test("a bot that cannot be reached is named, and a remote player can give no address", async () => {
  const [gone, live] = [await mockBot(), await mockBot()];
  gone.server.close();
  expect(await run(scratch(), [...BOT, "--bot", gone.url])).toMatchObject({
    status: 1,
    stderr: `Cannot use the bot at ${gone.url}/: nothing is listening there.\n`,
  });
  const server = await startServer();
  for (const command of ["snake", "snake arena", "snake bot"])
    expect(await (await sshPlay(server, `${command} --bot ${live.url}`)).exit()).toBeGreaterThan(0);
  await (await sshPlay(server, "snake --bot smart")).sees("smart · 10 a second");
  await fetch(`${live.url}/last`);
  expect(live.requests).toEqual([{ path: "GET /last" }]);
});

test("a seed repeats a tournament against the arena's own bots", async () => {
  const args = ["arcade", "snake", "arena", "--bot", "greedy", "--games", "1", "--seconds", "20", "--seed", "5"];
  expect(await json(scratch(), args)).toEqual(await json(scratch(), args));
});
