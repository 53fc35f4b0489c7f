// Real servers are killed at seeded moments of an event, and the host touches nothing.
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { eventually, pause } from "../support/commands.ts";
import { Entrant } from "../support/entrant.ts";
import { startPostgres } from "../support/postgres.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../support/server.ts";

const ROUNDS = 3;
const LOGINS = [..."abcdefgh"].map((letter) => ({ name: `entrant-${letter}`, key: generateKey() }));
const GAMES_PER_ROUND = LOGINS.length / 2;
const MOVES_PER_ROUND = 7 * GAMES_PER_ROUND;

afterEach(closeServers);

/** After so many moves and milliseconds: within a game, among a round's last results, and about the next pairing. */
function momentsOf(seed) {
  const draws = fc.sample(fc.record({ move: fc.nat(20), delay: fc.nat(60) }), {
    seed,
    numRuns: ROUNDS,
    unbiased: true,
  });
  return [
    { moves: 1 + draws[0].move, delay: draws[0].delay },
    { moves: MOVES_PER_ROUND - 1, delay: draws[1].delay },
    { moves: 2 * MOVES_PER_ROUND, delay: 5 * draws[2].delay },
    { moves: 3 * MOVES_PER_ROUND - 2, delay: 0 },
  ];
}

async function playThroughKills(servers, seed) {
  const ask = async (command) => JSON.parse((await sshRun(servers[0], `${command} --json`)).stdout);
  const host = { name: "host", key: generateKey() };
  const options = servers[0].options;
  const admin = async (line) => {
    const { stdout, stderr } = await sshRun(servers[0], `admin ${line}`, host);
    expect(stderr).toBe("");
    return stdout;
  };
  await sshRun(servers[0], "connect4 history", host);
  await servers[0].admin("grant", "host", ...options);
  await admin(`event create cup --game connect4 --rounds ${ROUNDS} --break 0 --clock 0`);
  for (const login of LOGINS) await sshRun(servers[0], "event join cup", login);

  const terminals = [];
  const comeIn = async (node) => {
    for (const login of LOGINS.filter((_, index) => index % servers.length === node)) {
      const tty = new Entrant((text) => /entrant-./.exec(text)?.[0] === login.name);
      terminals.push({ node, tty });
      await sshPlay(servers[node], "event open cup", { ...login, tty });
      tty.link.exited.catch(() => {});
    }
  };
  const describe = () =>
    `the event to go on:\n${terminals.at(-1).tty.text}\n${servers.map(({ stderr }) => stderr).join("")}`;
  for (const node of servers.keys()) await comeIn(node);
  await admin("event start cup");

  const seen = [];
  for (const [turn, { moves, delay }] of momentsOf(seed).entries()) {
    await eventually(() => terminals.reduce((sum, { tty }) => sum + tty.moves, 0) >= moves, describe);
    await pause(delay);
    const node = turn % servers.length;
    const restarted = servers[node].restart("SIGKILL");
    // A move that was on its way may be lost. It is then counted twice, which only brings the next kill a little forward.
    for (const { tty } of terminals.filter((one) => one.node === node)) tty.stop();
    servers[node] = await restarted;
    seen.push(...(await ask("event matches cup")));
    await comeIn(node);
  }
  await eventually(async () => (await ask("event list"))[0].status === "over", describe);

  const games = await ask("event matches cup");
  expect(games.map(({ points }) => points)).toEqual(Array(ROUNDS * GAMES_PER_ROUND).fill([1, 0]));
  for (let round = 1; round <= ROUNDS; round++) {
    const seated = games.filter((game) => game.round === round).flatMap(({ players }) => players);
    expect(seated.sort()).toEqual(LOGINS.map(({ name }) => name));
  }
  for (const { points, replay, ...pairing } of seen)
    expect(games).toContainEqual(expect.objectContaining(points ? { ...pairing, replay } : pairing));
  const matches = JSON.parse(await admin("matches --json"));
  expect(matches.map(({ replay, ending }) => [replay, ending]).sort()).toEqual(
    games.map(({ replay }) => [replay, "four"]).sort(),
  );
  const byName = (rows, field) => Object.fromEntries(rows.map((row) => [row.name, row[field]]));
  expect(byName(await ask("connect4 ratings"), "wins")).toEqual(byName(await ask("event standings cup"), "points"));
}

const serve = async (...options) => Object.assign(await startServer(["--per-address", "0", ...options]), { options });

test("SIGKILL loses and doubles no result and no round, on SQLite", async () => {
  await playThroughKills([await serve()], 1);
});

test("SIGKILL of either node loses and doubles no result and no round, on PostgreSQL", async () => {
  const postgres = await startPostgres();
  try {
    const url = await postgres.newDatabase();
    await playThroughKills(await Promise.all([serve("--database", url), serve("--database", url)]), 2);
  } finally {
    closeServers();
    await postgres.remove();
  }
});
