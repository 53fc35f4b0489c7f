import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { enterBySsh, hungrySnake, LEFTMOST_FILE, leftmost, newLogin, serveBot } from "../support/bots.ts";
import { environment, eventually, execute, fileWith, json, scratch } from "../support/commands.ts";
import { startPostgres } from "../support/postgres.ts";
import { closeServers, startServer } from "../support/server.ts";
import { closeTerminals, spawnInPty } from "../support/tty.ts";

afterEach(() => [closeServers(), closeTerminals()]);

async function botOf(move) {
  const bot = await serveBot(move);
  onTestFinished(bot.close);
  return bot;
}

async function enter(...entry) {
  const ssh = await enterBySsh(...entry);
  onTestFinished(() => ssh.child.kill());
  return ssh;
}

/** The local ports of all the TCP sockets that a process has. */
function portsOf(pid) {
  const links = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  const rows = ["tcp", "tcp6"].flatMap((table) => readFileSync(`/proc/${pid}/net/${table}`, "utf8").split("\n"));
  const own = rows.map((row) => row.trim().split(/ +/)).filter((row) => links.includes(`socket:[${row[9]}]`));
  return new Set(own.map((row) => Number.parseInt(row[1].split(":")[1], 16)));
}

test("OpenSSH enters a bot by any remote port, and the host opens no port and dials no address", async () => {
  const server = await startServer();
  const [login, bot] = await Promise.all([newLogin(server), botOf(hungrySnake(20))]);
  let connections = 0;
  bot.server.on("connection", () => connections++);
  for (const remote of ["80", "0", "*:8000", `127.0.0.1:${server.webPort}`]) {
    const ssh = await enter(login, "ada", `${remote}:127.0.0.1:${bot.port}`, "bot enter viper --game snake");
    const battle = "snake battle --bot viper --bot random --games 1 --timeout 5000 --json";
    const { stdout } = await execute("ssh", [...login, "127.0.0.1", battle]);
    expect(JSON.parse(stdout)[0]).toMatchObject({ name: "viper", faults: 0 });
    await eventually(() => ssh.stdout.includes(`Replay: ${server.url}snake?replay=`));
  }
  expect(connections).toBe(4);
  if (process.platform === "linux")
    expect(portsOf(server.child.pid)).toEqual(new Set([server.sshPort, server.webPort]));
  const local = ["arcade", "snake", "battle", "--bot", "viper", "--games", "1", "--timeout", "5000"];
  expect(await json(server.home, local)).toMatchObject([{ faults: 0 }]);
});

test("forgetting -R or the bot gets the line to type, and in a pty Ctrl+C takes the bot offline", async () => {
  const server = await startServer();
  const [login, bot] = await Promise.all([newLogin(server), botOf(leftmost)]);
  const words = ["127.0.0.1", "bot enter lefty --game connect4"];
  const forwarded = [...login, "-R", `80:127.0.0.1:${bot.port}`, ...words];
  const tty = spawnInPty("ssh", ["-t", ...forwarded], environment(scratch()));
  await tty.sees("lefty is entered");
  tty.send("\x03");
  expect(await tty.exit()).toBe(130);
  expect(await json(server.home, ["arcade", "bot", "list"])).toMatchObject([{ name: "lefty", online: false }]);
  bot.close();
  const line = `ssh -p ${server.sshPort} -R 80:127.0.0.1:8000 ${words.join(" ")}\n`;
  expect(await execute("ssh", [...login, ...words])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(line),
  });
  const { status, stderr } = await execute("ssh", forwarded);
  expect([status, stderr.includes("nothing is listening there"), stderr.includes(line)]).toEqual([1, true, true]);
});

test("a contest outlasts a restart, and bots that hang, flood, crash or fail lose", async () => {
  const server = await startServer();
  const flood = (_request, response) => void response.write("x".repeat(3_000_000));
  const brains = {
    // It closes each connection after its answer, as Python's own server does.
    good: (request, response) => response.setHeader("connection", "close") && leftmost(request),
    hangs: () => {},
    floods: flood,
    crashes: (_request, response) => void response.destroy(),
    fails: (_request, response) => void response.writeHead(500).end(),
  };
  const login = await newLogin(server);
  const bots = await Promise.all(Object.values(brains).map(botOf));
  const enterAll = async () => {
    const terminals = [];
    for (const [index, name] of Object.keys(brains).entries()) {
      const command = `bot enter ${name} --game connect4 --event cup`;
      terminals.push(await enter(login, "ada", `80:127.0.0.1:${bots[index].port}`, command));
    }
    return terminals;
  };
  const options = ["--format", "round-robin", "--break", "0", "--timeout", "1500"];
  await server.admin("event", "create", "cup", "--game", "connect4", "--bots", ...options);
  const before = await enterAll();
  await server.admin("event", "start", "cup");
  const again = await server.restart();
  await Promise.all(before.map(({ exited }) => exited));
  const after = await enterAll();
  const read = async () => (await fetch(`${again.url}events/cup.json`)).json();
  const said = (index) => before[index].stdout + after[index].stdout;
  await eventually(
    () => said(0).match(/You win/g)?.length === 8,
    () => said(0),
    60_000,
  );
  expect((await read()).standings[0]).toMatchObject({ name: "good", points: 4, played: 4 });
  const causes = ["no faults", "within 1500 ms", "longer than 64 KB", "the connection was cut", "status 500"];
  for (const [index, cause] of causes.entries())
    await eventually(
      () => said(index).includes(cause),
      () => said(index),
    );
});

test("a link that falls silent costs no game, in practice or in a contest", async () => {
  const server = await startServer();
  const login = await newLogin(server);
  let freezing = null;
  const bot = await botOf((request) => {
    freezing?.child.kill("SIGSTOP");
    freezing = null;
    return leftmost(request);
  });
  const enterFar = async () => {
    const ssh = await enter(login, "ada", `80:127.0.0.1:${bot.port}`, "bot enter far --game connect4 --event cup");
    onTestFinished(() => ssh.child.kill("SIGKILL"));
    return ssh;
  };
  const arcade = (...words) => json(server.home, ["arcade", ...words]);
  const isOffline = async () => !(await arcade("bot", "list")).find(({ name }) => name === "far").online;
  const options = ["--format", "round-robin", "--break", "0", "--timeout", "3000"];
  await server.admin("event", "create", "cup", "--game", "connect4", "--bots", ...options);

  freezing = await enterFar();
  const practice = await execute("ssh", [...login, "127.0.0.1", "bot play --game connect4 --bot far --bot random"]);
  expect(practice).toMatchObject({ status: 1, stderr: expect.stringContaining("lost its connection") });
  await eventually(isOffline);
  expect(await arcade("bot", "games", "far")).toEqual([]);

  await arcade(
    "bot",
    "submit",
    fileWith("a.mjs", LEFTMOST_FILE),
    "--name",
    "mini",
    "--game",
    "connect4",
    "--event",
    "cup",
  );
  freezing = await enterFar();
  await server.admin("event", "start", "cup");
  await eventually(isOffline);
  await enterFar();
  await eventually(async () => (await arcade("event", "list"))[0].status === "over");
  expect(await arcade("event", "standings", "cup")).toMatchObject([{ points: 0.5 }, { points: 0.5 }]);
  expect((await arcade("bot", "games", "far")).filter(({ fault }) => fault)).toEqual([]);
});

test("on PostgreSQL, eight snakes at two nodes play on the largest board, and one is erased", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const database = ["--database", await postgres.newDatabase()];
  const nodes = await Promise.all([startServer(database), startServer(database)]);
  const admin = (...words) => nodes[0].admin(...words, ...database);
  // The shout is noise, so that the answer does not fit one message of the bus, even compressed.
  const bot = await botOf((request) => ({ ...hungrySnake(3)(request), shout: randomBytes(9000).toString("base64") }));
  const options = ["--size", "25x25", "--timeout", "5000"];
  await admin("event", "create", "cup", "--game", "snake-battle", "--bots", ...options);
  const logins = await Promise.all(nodes.map(newLogin));
  const terminals = [];
  for (let number = 0; number < 8; number++) {
    const command = `bot enter snake${number} --game snake --event cup`;
    terminals.push(await enter(logins[number % 2], ["ada", "bob"][number % 2], `80:127.0.0.1:${bot.port}`, command));
  }
  await admin("event", "start", "cup");
  for (const ssh of terminals)
    await eventually(
      () => ssh.stdout.includes("no faults"),
      () => ssh.stdout,
      300_000,
    );
  await admin("erase", "bob", "--yes");
  await terminals[1].exited;
  const page = await (await fetch(`${nodes[1].url}events/cup.json`)).text();
  expect([page.includes("snake0"), page.includes("snake1"), page.includes("(erased bot 2)")]).toEqual([
    true,
    false,
    true,
  ]);
});
