import { execFileSync } from "node:child_process";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { eventually, json, pause, run, scratch } from "../support/commands.ts";
import { inOrder, takeTurns } from "../support/connect4.ts";
import { startPostgres } from "../support/postgres.ts";
import {
  closeServers,
  fetchCookie,
  generateKey,
  sshPlay,
  sshRun,
  startRelay,
  startServer,
  webPlay,
} from "../support/server.ts";
import { KEYS } from "../support/tty.ts";

const postgres = {};
beforeAll(async () => void Object.assign(postgres, await startPostgres()));
afterEach(closeServers);
afterAll(() => postgres.remove());

async function nodes(count, ...args) {
  const url = await postgres.newDatabase();
  const started = await Promise.all(Array.from({ length: count }, () => startServer(["--database", url, ...args])));
  return { url, started, ask: (...words) => json(scratch(), ["arcade", ...words, "--database", url]) };
}

const fingerprint = (server) => /SHA256:\S+/.exec(server.stdout)[0];
const health = (server, status) => eventually(async () => (await fetch(`${server.url}healthz`)).status === status);
const login = (name) => ({ name, key: generateKey() });

/** Places and uploads through these servers until told to stop, and notes what was confirmed. */
function keepBusy(servers) {
  const work = { placed: [], uploaded: [], refusals: [], running: true };
  const loops = [0, 1, 2, 3].map(async (worker) => {
    const [server, who] = [servers[worker % servers.length], login(`w${worker}`)];
    for (let turn = 0; work.running; turn++) {
      const [cell, uploading] = [
        `${turn % 100} ${25 * worker + Math.floor(turn / 100)}`,
        turn % 10 === 5 && turn < 200,
      ];
      const command = uploading ? `coinfall upload - --name '${cell}'` : `place put ${cell} x`;
      const result = await sshRun(server, command, { ...who, input: uploading ? "o\n".repeat(2000) : "" }).catch(() =>
        pause(50),
      );
      if (result?.status === 0) (uploading ? work.uploaded : work.placed).push(cell);
      else if (result?.stderr) work.refusals.push(result.stderr);
    }
  });
  work.more = async () => {
    const goal = work.placed.length + 30;
    await eventually(() => work.placed.length >= goal);
  };
  work.verify = async (ask) => {
    work.running = false;
    await Promise.all(loops);
    const [history, maps] = [
      (await ask("place", "history")).map(({ x, y }) => `${x} ${y}`),
      (await ask("coinfall", "list")).filter(({ name }) => /^\d/.test(name)),
    ];
    expect([work.placed.filter((cell) => !history.includes(cell)), new Set(history).size]).toEqual([
      [],
      history.length,
    ]);
    expect([
      work.uploaded.filter((cell) => !maps.some(({ name }) => name === cell)),
      maps.filter(({ coins }) => coins !== 2000),
    ]).toEqual([[], []]);
    expect(work.uploaded.length).toBeGreaterThan(0);
  };
  return work;
}

test("nodes that start together are one arcade", async () => {
  const { url, started, ask } = await nodes(3);
  const [one, two] = started;
  expect(new Set(started.map(fingerprint)).size).toBe(1);
  const ada = login("ada");
  const [menu, canvas] = [await sshPlay(one, undefined, login("bob")), await sshPlay(two, "place", ada)];
  await Promise.all([menu.sees("2 online: ada"), canvas.sees("READY")]);
  expect((await sshRun(one, "place put 52 50 Ж", ada)).status).toBe(0);
  await canvas.sees("Ж");
  expect((await sshRun(two, "place put 0 0 x", ada)).stderr).toContain("wait");
  await sshRun(one, "coinfall upload - --name cave", { ...ada, input: "o" });
  await sshRun(one, "paint upload - --name art", { ...ada, input: "hi" });
  expect((await sshRun(two, "paint export art", ada)).stdout).toBe("hi");
  await (await sshPlay(two, "coinfall play cave", ada)).sees("SCORE: 1");
  expect(await ask("scores")).toMatchObject([{ name: "ada", score: 1 }]);
  await run(scratch(), ["arcade", "admin", "ban", "ada"], { env: { ARCADE_DATABASE: url } });
  await canvas.sees("You are banned");
  expect((await sshRun(one, "name", ada)).stderr).toContain("banned");
});

test("a private arena's code works from another node, round after round", async () => {
  const { started } = await nodes(2);
  const ada = await sshPlay(started[0], "snake arena --seconds 6", login("ada"));
  const [, room] = await ada.sees(/Code: (\w+)/);
  await ada.sees(/ 0:0[1-4]/);
  const bob = await sshPlay(started[1], `snake join ${room}`, login("bob"));
  await Promise.all([ada.sees("bob"), bob.sees("YOU")]);
  bob.send(KEYS.up);
  await Promise.all([ada.sees("Round over"), bob.sees("You came")]);
  // Around the box, each has a label at their own snake.
  const podium = ({ lines }) =>
    lines.flatMap((line) => /│.*│/.exec(line) ?? []).filter((line) => !/You came/.test(line));
  expect(podium(ada).join()).toContain("(bot)");
  expect(podium(bob)).toEqual(podium(ada));
  await bob.loses("Round over");
  bob.send(KEYS.escape);
  await ada.loses("bob");
  expect(await (await sshPlay(started[1], "snake join BBBBB")).exit()).toBe(1);
});

test("a node is killed under load: nothing confirmed is lost, and a match goes on through the other", async () => {
  const { started, ask } = await nodes(2, "--cooldown", "0");
  const [one, two] = started;
  const [work, cookie] = [keepBusy(started), await fetchCookie(one)];
  const ada = await sshPlay(two, "connect4 quick", login("ada"));
  await ada.sees("Waiting for");
  const browser = await webPlay(one, { game: "connect4", cookie });
  await browser.choose("Quick match");
  const players = await inOrder(ada, browser);
  await takeTurns(players, "1212");
  await work.more();
  one.child.kill("SIGKILL");
  players[players.indexOf(browser)] = await webPlay(two, { game: "connect4", cookie });
  await takeTurns(players, "121");
  await players[0].sees("You win: four in a row.");
  await work.more();
  await work.verify(ask);
  expect((await ask("connect4", "ratings")).map(({ rating }) => rating)).toEqual([1216, 1184]);
});

test.each(["SIGINT", "SIGQUIT"])(
  "PostgreSQL gets %s: players are told, /healthz fails, and all goes on afterwards",
  async (signal) => {
    const { started, ask } = await nodes(2, "--cooldown", "0");
    const work = keepBusy(started);
    const [canvas, match] = [
      await sshPlay(started[0], "place", { width: 150 }),
      await sshPlay(started[1], "connect4 computer"),
    ];
    const solo = await sshPlay(started[1], "snake --board 'B1x4|W1S1E1W1'");
    await Promise.all([canvas.sees("READY"), match.sees("Your move"), work.more(), solo.sees("SCORE")]);
    await postgres.stop(signal);
    await Promise.all([health(started[0], 503), ...[canvas, match].map((tty) => tty.sees("The database is failing"))]);
    canvas.send("x");
    match.send("4");
    await Promise.all([canvas.sees("Cannot use the database"), match.sees("That was not saved")]);
    expect(canvas.output).not.toContain("secret");
    await postgres.start();
    await Promise.all(started.map((server) => health(server, 200)));
    await takeTurns([match], "4");
    await work.more();
    await sshRun(started[1], "place put 45 45 Ж");
    await canvas.sees("Ж");
    await work.verify(ask);
    expect(await ask("scores")).toHaveLength(1);
  },
);

test("a node that misses notifications catches up", async () => {
  const { url, started } = await nodes(1, "--cooldown", "0");
  const relay = await startRelay(postgres.port);
  const far = await startServer(["--database", url.replace(`:${postgres.port}/`, `:${relay.port}/`)]);
  const canvas = await sshPlay(far, "place");
  await canvas.sees("READY");
  const cut = "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'ttycade listener'";
  expect((await postgres.query(url, cut)).length).toBeGreaterThan(0);
  await sshRun(started[0], "place put 45 45 Ж");
  await canvas.sees("Ж");
  // A link that dies without a word.
  relay.stall();
  await sshRun(started[0], "place put 46 45 Щ");
  await canvas.sees("ЖЩ", 90_000);
});

test.each(["locked", "full"])(
  "SQLite's file is %s: players are told, /healthz fails, and nothing confirmed is lost",
  async (fault) => {
    const server = await startServer(["--cooldown", "0"]);
    const [work, canvas] = [keepBusy([server]), await sshPlay(server, "place", { width: 150 })];
    await Promise.all([work.more(), canvas.sees("READY")]);
    const rival = new Database(join(server.home, "arcade.db"));
    const limit = (bytes) => execFileSync("prlimit", ["--pid", String(server.child.pid), `--fsize=${bytes}:`]);
    if (fault === "locked") rival.exec("pragma busy_timeout = 20000; begin exclusive");
    else limit(1000);
    canvas.send("x");
    await Promise.all([health(server, 503), canvas.sees("Cannot use the database")]);
    if (fault === "locked") rival.exec("commit");
    else limit("unlimited");
    rival.close();
    await Promise.all([health(server, 200), work.more()]);
    await work.verify((...words) => json(server.home, ["arcade", ...words]));
  },
);

test("an arcade is copied to PostgreSQL whole, goes on there, and is backed up to a file", async () => {
  const server = await startServer();
  const ada = login("ada");
  for (const command of ["coinfall upload - --name é漢", "paint upload - --name art", "place put 1 2 x"])
    await sshRun(server, command, { ...ada, input: "o" });
  await (await sshPlay(server, "coinfall play é漢", ada)).sees("SCORE: 1");
  const url = await postgres.newDatabase();
  expect((await server.admin("copy", "--to", url)).stdout).toMatch(/^Copied and checked [\d,]+ rows/);
  expect((await server.admin("copy", "--to", url)).stderr).toContain("already holds an arcade");
  const [moved, backup] = [await startServer(["--database", url]), join(scratch(), "backup.db")];
  await run(scratch(), ["arcade", "admin", "backup", backup, "--database", url]);
  const restored = await startServer(["--database", `sqlite:${backup}`]);
  const everything = (node) =>
    Promise.all(
      ["name", "scores --json", "coinfall list", "paint export art", "place history", "replay export 1"].map(
        (command) => sshRun(node, command, ada),
      ),
    );
  const original = [fingerprint(server), await everything(server)];
  expect([
    [fingerprint(moved), await everything(moved)],
    [fingerprint(restored), await everything(restored)],
  ]).toEqual([original, original]);
  expect((await sshRun(moved, "coinfall upload - --name more", { ...login("new"), input: "o" })).status).toBe(0);
});

test("a database that cannot be used is named, without its password", async () => {
  const url = await postgres.newDatabase();
  const error = async (address) => (await run(scratch(), ["game", "list", "--database", address])).stderr;
  expect(await error(`${url}x`)).toMatch(
    /^Cannot use the database postgres:\/\/127.0.0.1:\d+\/arcade\d+x: database .* does not exist.\n$/,
  );
  expect(await error("mysql://x")).toContain("postgres://USER@HOST/NAME");
  await postgres.query(url, "create table theirs (id integer)");
  expect(await error(url)).toContain("belongs to another program");
});
