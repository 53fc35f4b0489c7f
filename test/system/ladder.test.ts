// The ladder with real servers, sandboxes and kills.
import { afterEach, expect, onTestFinished, test } from "vitest";
import { eventually, json, pause, scratch } from "../support/commands.ts";
import { startPostgres } from "../support/postgres.ts";
import { sandboxProcesses } from "../support/sandbox.ts";
import { closeServers, generateKey, sshRun, startServer } from "../support/server.ts";

afterEach(closeServers);

const PATIENCE = 300_000;
const keys = new Map();

/** Plays the leftmost column, after thinking for that many milliseconds in every game but its trial. */
async function submit(server, name, thinking = 0) {
  const input = `export function move({ game, board }) {
    for (const end = Date.now() + ${thinking}; game.id !== "trial" && Date.now() < end; );
    return board[0].indexOf(0) + 1;
  }`;
  keys.set(name, keys.get(name) ?? generateKey());
  const command = `bot submit - --name ${name} --game connect4 --language javascript`;
  expect((await sshRun(server, command, { key: keys.get(name), input })).stderr).toBe("");
}

const ask = async (server, command) => JSON.parse((await sshRun(server, `${command} --json`)).stdout);
const sum = (standings) => standings.reduce((total, { games }) => total + games, 0);

function ladderOnce(server, check) {
  const look = async () => {
    await pause(200);
    const standings = await ask(server, "ladder connect4");
    return check(standings, (name) => standings.find((one) => one.name === name)) && standings;
  };
  return eventually(look, () => String(check), PATIENCE);
}

const allSettled = (standings) => standings.every(({ settled }) => settled);

/** Each game is stored, is without a fault, and is counted once for each of its two sides. */
async function expectCountedOnce(standings, gamesOf) {
  const ids = new Set();
  for (const { name, games } of standings.filter(({ owner }) => owner)) {
    const played = await gamesOf(name);
    expect(played.filter(({ fault }) => fault)).toEqual([]);
    expect(played.length).toBeGreaterThanOrEqual(Math.min(50, games));
    for (const { id } of played) ids.add(id);
  }
  // The oldest games of a bot that has been much in demand are gone.
  if (standings.every(({ owner, games }) => !owner || games <= 50)) expect(sum(standings)).toBe(2 * ids.size);
  else expect(sum(standings)).toBe(2 * (Math.max(...ids) - Math.min(...ids) + 1));
}

test("the ladder outlasts kills of its sandbox and of its server, which are nobody's loss", async () => {
  let server = await startServer();
  await Promise.all(["ada", "bob"].map((name) => submit(server, name, 15)));
  for (const games of [4, 12]) {
    await ladderOnce(server, (standings) => sum(standings) >= games);
    for (const pid of sandboxProcesses(server.child.pid)) process.kill(pid, "SIGKILL");
  }
  const before = await ladderOnce(server, (standings) => sum(standings) >= 20);
  server = await server.restart("SIGKILL");
  expect(allSettled(before)).toBe(false);
  await expectCountedOnce(await ladderOnce(server, allSettled), (name) => ask(server, `bot games ${name} --limit 100`));
});

test("two nodes share the work, and count no game twice", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const database = ["--database", await postgres.newDatabase()];
  const nodes = [await startServer(database), await startServer(database)];
  await Promise.all(["ada", "bob", "cyd", "dee", "eve", "fay"].map((name) => submit(nodes[0], name, 2)));
  await ladderOnce(nodes[0], allSettled);
  // Nothing was handed in at the second, so its sandbox is the ladder's.
  expect(sandboxProcesses(nodes[1].child.pid)).toHaveLength(1);
  const gamesOf = (name) => json(scratch(), ["arcade", "bot", "games", name, "--limit", "100", ...database]);
  await expectCountedOnce(await ask(nodes[1], "ladder connect4"), gamesOf);
});

test("slow bots, and students who hand in again every second, starve nobody", async () => {
  const server = await startServer();
  const slow = ["slow1", "slow2"];
  for (const name of slow) await submit(server, name, 1800);
  let handing = true;
  const restless = Object.entries({ eager: 0, heavy: 1800 }).map(async ([name, thinking]) => {
    for (; handing; await pause(1000)) await submit(server, name, thinking);
  });
  await submit(server, "quick");
  const standings = await ladderOnce(server, (_all, named) => named("quick").settled);
  // It has had 30 games in the time of a few of theirs.
  for (const { name, games } of standings) if (slow.includes(name)) expect(games).toBeLessThan(5);
  await ladderOnce(server, (_all, named) => slow.some((name) => named(name).games > 0));
  handing = false;
  await Promise.all(restless);
  const opponents = (await ask(server, "bot games quick")).flatMap((game) => game.opponents);
  expect(opponents.filter((name) => name === "heavy" || slow.includes(name))).toEqual([]);
});
