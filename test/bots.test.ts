import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import { afterEach, expect, test } from "vitest";
import { eventually, fileWith, json, run, scratch, start } from "./support/commands.ts";
import { hangUpHere, jsonHere, playHere, runHere } from "./support/in-process.ts";
import { closeServers, sshPlay, startServer } from "./support/server.ts";
import { KEYS } from "./support/tty.ts";

const cleanups = [];
afterEach(() => {
  for (const cleanup of cleanups.splice(0)) cleanup();
  closeServers();
  return hangUpHere();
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
  const args = [...BOT, "--bot", "smart", "--size", "7x10", "--games", "3", "--seed", "3"];
  const result = await jsonHere(home, [...args, "--traces", traces]);
  expect(result).toMatchObject({
    games: 3,
    won: 3,
    meanScore: 69,
    meanSteps: expect.any(Number),
    standardError: expect.any(Number),
  });
  expect(await jsonHere(home, args)).toEqual(result);
  expect((await runHere(home, ["arcade", "snake", "check", traces])).stdout).toContain("3 passed, 0 failed");
  expect((await jsonHere(home, [...BOT, "--level", "portals", "--games", "1"])).meanScore).toBeGreaterThan(50);
  expect(await jsonHere(home, ["arcade", "scores"])).toEqual([]);
});

test("a bot is watched with its plan and a speed control", async () => {
  const home = scratch();
  const tty = playHere(home, ["arcade", "snake", "--bot", "smart", "--size", "8x12"]);
  await tty.sees(/·· *··/);
  tty.send(KEYS.up.repeat(5));
  await tty.sees("Won with 95");
  expect(await jsonHere(home, ["arcade", "scores"])).toEqual([]);
});

test("the starter bot plays alone and in a tournament, over real HTTP", async () => {
  const starter = start(process.execPath, ["examples/bot.mjs"], { env: { PORT: "0" } });
  cleanups.push(() => starter.child.kill());
  const [url] = await eventually(() => /http:\S+/.exec(starter.stdout));
  const solo = await jsonHere(scratch(), [
    ...BOT,
    "--bot",
    url,
    "--size",
    "10x10",
    "--games",
    "2",
    "--timeout",
    "5000",
  ]);
  expect([solo.faults, solo.meanScore > 8]).toEqual([0, true]);
  const results = await jsonHere(scratch(), [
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
  await runHere(scratch(), [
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
  const { stdout, stderr } = await runHere(scratch(), [...BOT, ...args, "--games", "1", "--json"]);
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ meanSteps: 3, faults: 3 }, expect.stringContaining(cause)]);
  await playHere(scratch(), ["arcade", "snake", ...args], { width: 140 }).sees(cause);
});

test("in an arena, the bots are asked at once, and the step waits for both", async () => {
  const waiting = [];
  const together = () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 2) for (const answer of waiting.splice(0)) answer({ move: "up" });
    });
  const [one, two] = [await mockBot(together), await mockBot(together)];
  const tty = playHere(scratch(), [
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
  expect(await runHere(scratch(), [...BOT, "--bot", gone.url])).toMatchObject({
    status: 1,
    stderr: `Cannot use the bot at ${gone.url}/: nothing is listening there.\n`,
  });
  const server = await startServer();
  for (const command of ["snake", "snake arena", "snake bot", "snake battle"])
    expect(await (await sshPlay(server, `${command} --bot ${live.url}`)).exit()).toBeGreaterThan(0);
  await (await sshPlay(server, "snake --bot smart")).sees("smart · 10 a second");
  const battle = "snake battle --bot smart --bot random --size 7x7 --games";
  await (await sshPlay(server, `${battle} 1`)).sees(/smart +1 /);
  await (await sshPlay(server, `${battle} 21`)).sees("at most 20 games");
  await fetch(`${live.url}/last`);
  expect(live.requests).toEqual([{ path: "GET /last" }]);
});

test("a seed repeats a tournament against the arena's own bots", async () => {
  const args = ["arcade", "snake", "arena", "--bot", "greedy", "--games", "1", "--seconds", "20", "--seed", "5"];
  expect(await jsonHere(scratch(), args)).toEqual(await jsonHere(scratch(), args));
});

test("a battle is by Battlesnake's rules: health falls, a silent bot runs into the wall, and the replay is kept", async () => {
  const [home, silent] = [scratch(), await mockBot(() => ({ move: "sideways" }))];
  const battle = ["arcade", "snake", "battle", "--bot", silent.url, "--bot", "greedy"];
  const { stdout, stderr } = await runHere(home, [...battle, "--size", "9x9", "--games", "2", "--json"]);
  const [first, second] = JSON.parse(stdout);
  expect([first.wins, first.faults > 0, second.name, second.wins]).toEqual([0, true, "greedy", 2]);
  expect(stderr).toContain("sideways");
  const [start, , next] = silent.requests.slice(1);
  expect(start).toMatchObject({ path: "POST /start", turn: 0, board: { width: 9 }, you: { health: 100, length: 3 } });
  expect(start.board.food).toContainEqual({ x: 4, y: 4 });
  expect(next.you).toMatchObject({ health: 99, head: { x: start.you.head.x, y: start.you.head.y + 1 } });
  const replay = playHere(home, ["arcade", "replay", "1"]);
  await replay.sees(/greedy wins.*hit the wall/s);
  for (const wrong of [
    ["--size", "6x6"],
    ["--speed", "5"],
    ["--rules", "royale"],
  ])
    expect((await runHere(home, [...battle, "--games", "1", ...wrong])).status).toBe(2);
  expect((await runHere(home, ["arcade", "snake", "arena", "--size", "9x9"])).stderr).toContain("does not take --size");
});

const SMALL = ["arcade", "connect4", "--rows", "4", "--columns", "5"];

test("a Connect 4 review gives each move's outcome before and after, as the solver has them", async () => {
  const [home, game] = [scratch(), "1132454"];
  const positions = Array.from({ length: game.length + 1 }, (_, length) => game.slice(0, length));
  const solved = await runHere(home, [...SMALL, "solve"], { input: `${positions.join("\n")}\n` });
  const signs = solved.stdout
    .trimEnd()
    .split("\n")
    .map((line) => Math.sign(line.split(" ")[1]));
  const word = (sign) => ["loss", "draw", "win"][sign + 1];
  const review = await jsonHere(home, [...SMALL, "review", game]);
  expect(review).toEqual(
    [...game].map((column, ply) => ({
      move: ply + 1,
      column: Number(column),
      before: word(signs[ply]),
      after: word(-signs[ply + 1]),
    })),
  );
  expect(review.some(({ before, after }) => before !== after)).toBe(true);
  expect(await runHere(home, [...SMALL, "review", "19"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("move 2"),
  });
});

test("the Connect 4 starter is measured against each level, and a bot that names no column loses", async () => {
  const starter = start(process.execPath, ["examples/connect4-bot.mjs"], { env: { PORT: "0" } });
  cleanups.push(() => starter.child.kill());
  const [port] = await eventually(() => /\d+$/m.exec(starter.stdout));
  const measure = (url) =>
    runHere(scratch(), [...SMALL, "bot", "--bot", url, "--json"]).then(({ stdout }) => JSON.parse(stdout));
  const result = await measure(`http://127.0.0.1:${port}`);
  expect(result.levels.map(({ level, wins, draws, losses }) => `${level} ${wins + draws + losses}`)).toEqual([
    "easy 2",
    "medium 2",
    "hard 2",
    "perfect 2",
  ]);
  expect([result.faults, result.levels[3].wins]).toEqual([0, 0]);
  expect(result.kept).toBeCloseTo(1 - result.mistakes.length / result.moves, 2);
  const lost = await mockBot(() => ({ column: 6 }));
  expect(await measure(lost.url)).toMatchObject({ faults: 8, levels: Array(4).fill({ losses: 2 }) });
  const { board, moves, you } = lost.requests.find(({ path, you }) => path === "POST /move" && you === 2);
  expect([you, board.length, board[3][moves - 1], board.flat().filter(Boolean)]).toEqual([2, 4, 1, [1]]);
});

const BATTLE = ["arcade", "snake", "battle", "--games", "1", "--timeout", "3000"];

test("a server that takes one connection at a time plays itself, and may answer with a byte-order mark", async () => {
  const bot = await mockBot((_request, response) => void response.end('\uFEFF{"move":"left"}'));
  const inTurn = pLimit(1);
  const door = createTcpServer({ pauseOnConnect: true }, (socket) => {
    cleanups.push(() => socket.destroy());
    inTurn(() => bot.server.emit("connection", socket.resume()) && once(socket, "close"));
  });
  await once(door.listen(0, "127.0.0.1"), "listening");
  cleanups.push(() => door.close());
  const url = `http://127.0.0.1:${door.address().port}`;
  expect(await jsonHere(scratch(), [...BATTLE, "--bot", url, "--bot", url])).toMatchObject([
    { faults: 0 },
    { faults: 0 },
  ]);
});

test.each([
  ["left", { x: -1 }],
  ["down", { y: -1 }],
  ["right", { x: 11 }],
  ["nonsense", { y: 11 }],
])("the end of a battle has the whole body of a snake that went %s into the wall", async (move, head) => {
  const bot = await mockBot(() => ({ move }));
  await runHere(scratch(), [...BATTLE, "--bot", bot.url]);
  const [before, { you }] = bot.requests.slice(-2);
  expect(you.head).toEqual({ ...before.you.head, ...head });
  expect(you.body).toEqual([you.head, ...before.you.body.slice(0, -1)]);
});

test.each([
  [8, "7x7", 1],
  [4, "7x7", 5],
  [8, "11x11", 9],
])("%i snakes on %s start with %i foods", async (snakes, size, foods) => {
  const bot = await mockBot(() => ({ move: "up" }));
  await runHere(scratch(), [...BATTLE, "--size", size, ...Array(snakes).fill(["--bot", bot.url]).flat()]);
  expect(bot.requests.find(({ board }) => board).board.food).toHaveLength(foods);
});

test("the server starter for outside games plays", async () => {
  const arcade = ["arcade", "--plugin", "examples/reversi.mjs", "bot"];
  const { stdout } = await run(scratch(), [...arcade, "starter", "--game", "reversi"]);
  const starter = start(process.execPath, [fileWith("bot.mjs", stdout)], { env: { PORT: "0" } });
  cleanups.push(() => starter.child.kill());
  const [url] = await eventually(() => /http:\S+/.exec(starter.stdout));
  const play = ["play", "--game", "reversi", "--bot", url, "--bot", "random", "--games", "2", "--timeout", "5000"];
  expect(await json(scratch(), [...arcade, ...play])).toMatchObject([{ faults: 0 }, { name: "random" }]);
});
