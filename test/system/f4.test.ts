import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { environment, eventually, execute, ROOT, scratch, script, start } from "../support/commands.ts";
import { hangUpHere, runHere, startHere } from "../support/in-process.ts";
import { closeTerminals, KEYS, play } from "../support/tty.ts";

const children = [];
afterEach(async () => {
  for (const child of children.splice(0)) child.kill("SIGKILL");
  closeTerminals();
  await hangUpHere();
  // The commands go into the data folder, since a socket's path must be short.
  process.chdir(ROOT);
});

/** A process of its own, for tests of signals. */
function spawned(home, command) {
  const running = start(process.execPath, script(command), { env: environment(home) });
  children.push(running.child);
  const { stdin } = running.child;
  return Object.assign(running, { type: (text) => stdin.write(text), end: () => stdin.end() });
}

function here(home, command) {
  const running = startHere(home, command);
  const { terminal } = running;
  return Object.assign(running, {
    type: (text) => terminal.receive(Buffer.from(text)),
    end: () => terminal.endInput(),
  });
}

function launch(home, command, input, where = here) {
  const running = where(home, command);
  if (input !== undefined) {
    running.type(input);
    running.end();
  }
  return Object.assign(running, {
    says: (text, times = 1) =>
      eventually(
        () => running.stdout.split(text).length > times,
        () => `${text} in:\n${running.stdout}${running.stderr}`,
      ),
  });
}

async function server(home, timer = "0", size = ["5", "5"], where = here) {
  const running = launch(home, ["F4Server", ...size, "X", "O"], `${timer}\n`, where);
  await running.says("Waiting for players");
  return running;
}

async function pair(home, first, second, where = here) {
  const ada = launch(home, ["F4Client", "ada"], first);
  await ada.says("Waiting for an opponent");
  return [ada, launch(home, ["F4Client", "bob"], second, where)];
}

test("a match and a rematch through pipes, with bad answers asked again", async () => {
  const home = scratch();
  const referee = await server(home, "0", ["5", "5"], spawned);
  const [ada, bob] = await pair(
    home,
    "\ufeff1\r\n9\nx\n\n1\n1\n1\nmaybe\nY\n2\n2\n2\nn\n",
    "2\n2\n2\ny\n1\n1\n1\n1\nN\n",
    spawned,
  );
  expect([(await ada.exited).status, (await bob.exited).status]).toEqual([0, 0]);
  expect(ada.stdout.match(/You (win|lose).*|Draw.*/g)).toEqual(["You win: four in a row.", "You lose: four in a row."]);
  expect(ada.stdout).toContain('"9" is not a column from 1 to 5.');
  expect(bob.stdout).toContain(
    "| X |   |   |   |   |\n| X | O |   |   |   |\n| X | O |   |   |   |\n| X | O |   |   |   |\n+---+",
  );
  expect(ada.stdout + bob.stdout + referee.stdout).not.toContain("\x1b");
  await referee.says("Waiting for players", 2);
});

test("a third client is refused, a full column is asked again, and whoever says yes alone waits for a new opponent", async () => {
  const home = scratch();
  await server(home, "0", ["4", "4"]);
  const [ada, bob] = await pair(home, undefined, undefined, spawned);
  await ada.says("Column");
  expect(await runHere(home, ["F4Client", "cy"])).toMatchObject({ status: 1, stderr: expect.stringContaining("busy") });
  ada.type("1\n1\n1\n");
  bob.type("1\n1\n");
  await ada.says("That column is full");
  bob.child.kill("SIGINT");
  await ada.says("You win: bob left.");
  ada.type("y\n");
  await ada.says("Waiting for an opponent", 2);
  expect(await runHere(home, ["F4Client", "cy", "*"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nobody on it"),
  });
  const cy = launch(home, ["F4Client", "cy"], "");
  await ada.says("against cy, and move first");
  ada.type("2\n");
  await ada.says("You win: cy left.");
  expect((await cy.exited).stderr).toContain("input has ended");
});

test("running out of time loses, however often a bad answer is given", async () => {
  const home = scratch();
  await server(home, "soon\n1");
  const [ada, bob] = await pair(home);
  const nagging = setInterval(() => ada.type("0\n"), 200);
  await bob.says("You win: ada ran out of time.").finally(() => clearInterval(nagging));
  await ada.says("You lose: you ran out of time.");
});

test("the computer plays, keeps others out, and starts the rematch", async () => {
  const home = scratch();
  await server(home, "0", ["6", "7"]);
  const ada = launch(home, ["F4Client", "ada", "*", "--level", "perfect"]);
  await ada.says("Column");
  expect((await runHere(home, ["F4Client", "bob"])).status).toBe(1);
  ada.type(`${"1\n7\n2\n6\n3\n".repeat(6)}y\n`);
  await ada.says("You lose: four in a row.");
  await ada.says("the computer (perfect) played 4.\n", 1);
  await ada.says("and move second");
});

test("at a terminal: the first Ctrl+C warns, the second tells the clients, and a closed terminal forfeits", async () => {
  const home = scratch();
  const referee = play(home, ["F4Server", "5", "5", "漢", "O"]);
  await referee.sees("Time limit");
  referee.send("0\r");
  await referee.sees("Waiting for players");
  const ada = play(home, ["F4Client", "ada"]);
  await ada.sees("Waiting for an opponent");
  const bob = play(home, ["F4Client", "bob"]);
  await ada.sees("Column");
  referee.send(KEYS.interrupt);
  await referee.sees("Ctrl+C again");
  ada.send("3\r");
  await bob.sees("|    |    | 漢 |    |    |");
  ada.link.child.kill("SIGHUP");
  await bob.sees("You win: ada left.");
  referee.send(KEYS.interrupt);
  await bob.sees("The server has been stopped.");
  expect([await referee.exit(), await bob.exit(), existsSync(join(home, "f4.sock"))]).toEqual([0, 1, false]);
});

test.each(["SIGKILL", "SIGHUP", "SIGTERM"])(
  "after %s the clients are told, and of two new servers one starts",
  async (signal) => {
    const home = join(scratch(), "long".repeat(40));
    const first = await server(home, "0", ["5", "5"], spawned);
    const ada = launch(home, ["F4Client", "ada"]);
    await ada.says("Waiting");
    first.child.kill(signal);
    expect(await ada.exited).toMatchObject({ status: 1, stderr: expect.stringContaining("The server has") });
    await first.exited;
    expect((await runHere(home, ["F4Client", "ada"])).stderr).toContain("No server is running");
    const rivals = [1, 2].map(() => launch(home, ["F4Server", "4", "4", "a", "b", "--timer", "0"], undefined, spawned));
    expect(await Promise.race(rivals.map(({ exited }) => exited))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("already running"),
    });
    await eventually(() => rivals.some(({ stdout }) => stdout.includes("Waiting for players")));
  },
);

test("junk on the socket ends only that connection", async () => {
  const home = scratch();
  await server(home);
  const [ada, bob] = await pair(home);
  const hello = (name) => `${JSON.stringify({ type: "hello", name })}\n`;
  for (const junk of [
    "\0\xff\n",
    "null\n",
    '{"type":"answer","question":1,"text":"1"}\n',
    hello("\x1b[2J"),
    "x".repeat(1e6),
  ]) {
    const socket = connect(join(home, "f4.sock"))
      .on("error", () => {})
      .resume();
    socket.write(junk);
    await once(socket, "close").catch(() => {});
  }
  ada.type("1\n1\n1\n1\n");
  bob.type("2\n2\n2\n");
  await ada.says("You win");
});

test.each([
  [["3", "5", "X", "O"], "4 to 20"],
  [["5", "21", "X", "O"], "4 to 20"],
  [["5", "5", "X", "X"], "must differ"],
  [["5", "5", "XX", "O"], "one visible character"],
  [["5", "5", " ", "O"], "one visible character"],
  [["5", "5", "X"], "Symbol2"],
])("F4Server %j is wrong usage", async (args, cause) => {
  expect(await runHere(scratch(), ["F4Server", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test.each([1, 3])("a bare * that the shell turned into %i names gets the advice to quote it", async (files) => {
  const cwd = join(scratch(), "here");
  mkdirSync(cwd);
  for (let file = 0; file < files; file++) writeFileSync(join(cwd, `file${file}`), "");
  const result = await execute("sh", ["-c", '"$0" "$1" ada *', process.execPath, ...script(["F4Client"])], {
    cwd,
    env: environment(scratch()),
  });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/file names.*quote it/) });
});
