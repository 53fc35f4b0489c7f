// What only real processes can suffer: a ruined file, a reset connection, a race at the start, a changed plugin.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, test } from "vitest";
import { eventually, fileWith, json, ROOT, run, scratch } from "../support/commands.ts";
import { closeServers, generateKey, sshConnect, sshPlay, sshRun, startRelay, startServer } from "../support/server.ts";

afterEach(closeServers);

const REVERSI = join(ROOT, "examples", "reversi.mjs");

async function metric(server, name) {
  const text = await (await fetch(/http\S+metrics/.exec(server.stdout)[0])).text();
  return Number(new RegExp(`^ttycade_${name} (\\d+)`, "m").exec(text)[1]);
}

test.each([
  ["written over", (file) => writeFileSync(file, "x".repeat(8192), { flag: "r+" })],
  ["emptied", (file) => writeFileSync(file, "")],
])("a database that is %s is named in the log, and to no visitor", async (_how, ruin) => {
  const server = await startServer();
  // The lock keeps a write of the server's from putting the header back.
  const file = join(server.home, "arcade.db");
  const rival = new Database(file);
  rival.exec("pragma busy_timeout = 20000; begin exclusive");
  ruin(file);
  rival.close();
  for (const path of ["scores", "scores.json", "gallery", "place.png", "drawing.png?id=1"]) {
    const response = await fetch(server.url + path);
    expect([response.status, await response.text()]).toEqual([503, "The arcade cannot answer that right now.\n"]);
  }
  expect(await sshRun(server, "scores")).toMatchObject({ status: 1, stderr: "Cannot use the database just now.\n" });
  await eventually(() => server.stderr.includes("arcade.db is damaged"));
});

test("resets before the banner, in the login and in mid-game free everything", async () => {
  const server = await startServer(["--metrics-port", "0"]);
  expect((await fetch(`${server.url}metrics`)).status).toBe(404);
  for (const port of [server.sshPort, server.webPort]) {
    for (const words of [
      "",
      "SSH-2.0-x\r\n\0\0\0\x0c",
      "GET /play HTTP/1.1\r\nupgrade: websocket\r\nconnection: upgrade\r\n\r\n",
      "\xff".repeat(99_999),
    ]) {
      const socket = connect(port, "127.0.0.1").on("error", () => {});
      await once(socket, "connect");
      socket.write(words);
      // By the time of this answer, the server has read what came before the question.
      await fetch(`${server.url}healthz`);
      if (!socket.destroyed) socket.resetAndDestroy();
    }
  }
  const relay = await startRelay(server.sshPort);
  await (await sshPlay({ sshPort: relay.port }, "digits")).sees("DIGITS");
  const uploader = await sshConnect({ sshPort: relay.port }, { key: generateKey() });
  uploader.exec("coinfall upload - --name half", (_error, channel) => channel.write("o\n".repeat(999)));
  await eventually(async () => (await metric(server, "sessions")) === 2 && (await metric(server, "games")) === 1);
  relay.reset();
  await eventually(
    async () =>
      (await metric(server, "connections")) + (await metric(server, "sessions")) + (await metric(server, "games")) ===
      0,
  );
  expect([await metric(server, "errors_total"), (await json(server.home, ["game", "list"])).length]).toEqual([0, 5]);
});

test("a host is told when an event's game is missing, and a changed file does not keep it from going on", async () => {
  const home = scratch();
  const event = (...words) => run(home, ["arcade", "admin", "event", ...words]);
  expect((await event("create", "cup", "--game", "reversi")).stderr).toContain("needs --plugin");
  await event("create", "cup", "--game", "reversi", "--plugin", REVERSI);
  await run(home, ["arcade", "admin", "roster", "import", fileWith("class.txt", "Name\nada\nbob\n")]);
  expect(await event("add", "cup", "ada", "bob")).toMatchObject({ stderr: "" });
  expect(await event("start", "cup")).toMatchObject({ status: 0 });

  const without = await startServer([], { home });
  await eventually(() => without.stdout.includes('"cup" needs the game "reversi"'));
  without.child.kill();
  await without.exited;
  const changed = fileWith("reversi.mjs", readFileSync(REVERSI, "utf8").replace("version: 1", "version: 2"));
  const server = await startServer(["--plugin", changed], { home });
  expect(await json(home, ["arcade", "event", "list"])).toMatchObject([{ status: "running" }]);
  expect(server.stdout).not.toContain("cannot be played");
});

test("a rated match keeps its rules when its plugin is edited over a restart, with the same version", async () => {
  const race = (step) => `export default { kind: "turn-based", id: "race", version: 1, title: "Race", tagline: "Step.",
    start: () => ({ steps: 0, turn: 0 }), key: () => 1, turn: (state) => state.turn, result() {},
    move(state) { state.steps += ${step}; state.turn = 1 - state.turn; },
    draw: (canvas, state) => canvas.text(0, 0, "Steps " + state.steps + ".") };`;
  const file = fileWith("race.mjs", race(1));
  const people = ["ada", "bob"].map((name) => ({ name, key: generateKey() }));
  const step = async (server, before, after) => {
    const players = await Promise.all(people.map((person) => sshPlay(server, "race quick", person)));
    for (const player of players) await player.sees(before);
    (await eventually(() => players.find(({ text }) => text.includes("Your move")))).send("x");
    for (const player of players) await player.sees(after);
  };
  const server = await startServer(["--plugin", file]);
  await step(server, "Steps 0.", "Steps 1.");
  writeFileSync(file, race(10));
  await step(await server.restart(), "Steps 1.", "Steps 2.");
});

test("processes that start together on a new folder all get their maps in", async () => {
  const home = scratch();
  const upload = (_, n) => run(home, ["game", "upload", "-", "--name", `m${n}`], { input: "o o\n".repeat(500) });
  expect((await Promise.all(Array.from({ length: 6 }, upload))).map(({ stderr }) => stderr).join("")).toBe("");
  expect(await json(home, ["game", "list"])).toHaveLength(11);
});
