import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually } from "./support/commands.ts";
import { jsonHere } from "./support/in-process.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, sshRun, startServer, webPlay } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

let server = {};
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => [closeServers(), closeTerminals()]);

const interrupt = (tty) => tty.send(KEYS.interrupt);

/** In a browser, Ctrl+C copies. */
async function quitFromMenu(tty) {
  await tty.choose("Leave");
  await tty.sees("Snake grows");
  tty.send(KEYS.escape);
  await tty.sees("Daily challenge");
  tty.send(KEYS.escape);
  await tty.choose("Quit");
}

describe.concurrent("the doors", () => {
  test.each([
    ["a local pty", () => play(server.home, ["arcade"]), interrupt],
    ["SSH", () => sshPlay(server, undefined, { key: generateKey() }), interrupt],
    ["a WebSocket", async () => webPlay(server, { cookie: await fetchCookie(server) }), quitFromMenu],
  ])("through %s, a player takes a name, resizes, plays and is scored", async (door, open, quit) => {
    const tty = await open();
    await tty.choose("Settings");
    await tty.choose("Name");
    await tty.sees("score tables");
    tty.send(`\x15${door}\r`);
    await tty.loses("score tables");
    tty.send(KEYS.escape);
    await tty.choose("Snake");
    await tty.choose("Classic");
    await tty.choose("Play");
    tty.resize(120, 40);
    await eventually(() => tty.lines[39].includes("steer"));
    await tty.sees("GAME OVER");
    await quit(tty);
    await tty.exit();
    expect(tty.restored).toBe(true);
    expect((await jsonHere(server.home, ["arcade", "scores", "snake"])).map(({ name }) => name)).toContain(door);
  });

  test("each SSH client gets its own colours, though the server has no TERM", async () => {
    const clients = [{ term: "xterm-256color" }, { term: "xterm" }, { term: "vt100" }, { env: { NO_COLOR: "1" } }];
    const ttys = await Promise.all(clients.map((client) => sshPlay(server, undefined, client)));
    await Promise.all(ttys.map((tty) => tty.sees("Quit")));
    expect(ttys.map(({ output }) => [/38;5;/.test(output), /\[3[1-7]m/.test(output)])).toEqual([
      [true, false],
      [false, true],
      [false, false],
      [false, false],
    ]);
  });

  test("a pty of 0 x 0 gets a default, and a huge one is clamped", async () => {
    const none = await sshPlay(server, undefined, { pty: { cols: 0, rows: 0 } });
    await eventually(() => none.lines[23].includes("choose"));
    const huge = await sshPlay(server, undefined, { width: 400, height: 150, pty: { cols: 65535, rows: 65535 } });
    await eventually(() => huge.lines[149].includes("choose"));
    expect(huge.output.length).toBeLessThan(100_000);
  });

  test.each([
    ["locally", () => play(server.home, ["arcade"], { env: { TERM: "dumb" } })],
    ["over SSH", () => sshPlay(server, undefined, { key: generateKey(), term: "dumb" })],
  ])("TERM=dumb is named as the cause %s, without an escape code", async (_, open) => {
    const tty = await open();
    expect(await tty.exit()).toBe(1);
    expect(tty.output).toContain('TERM is "dumb"');
    expect(tty.output).not.toContain("\x1b");
  });

  test("commands get stdin, stderr and an exit status", async () => {
    const key = generateKey();
    expect(await sshRun(server, "coinfall upload - --name 'my cave'", { key, input: "o\r\n o" })).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(await sshRun(server, 'arcade coinfall export "my cave"')).toEqual({
      status: 0,
      stdout: "o\n o\n",
      stderr: "",
    });
    expect(await sshRun(server, "coinfall export 'oops")).toMatchObject({ status: 2, stdout: "" });
    expect(await sshRun(server, undefined)).toMatchObject({ status: 1, stderr: expect.stringContaining("ssh -t") });
  });

  test("a game can be watched from the menu, which shows who is online", async () => {
    // This game goes on for as long as its player stands still, however slow the watcher is.
    const player = await sshPlay(server, "coinfall", { name: "runner" });
    await player.choose("reef");
    await player.sees("Score 0/70");
    const watcher = await webPlay(server);
    await watcher.sees(/\d+ online/);
    await watcher.choose("Online");
    await watcher.sees(/runner \(guest\) +Coinfall/);
    await watcher.choose("Watch runner");
    await watcher.sees(/Score \d+\/70.*Watching runner/s);
    player.send("p");
    await watcher.sees("PAUSED");
    player.link.close();
    await watcher.sees("game is over");
  });

  test("a browser that loses its link finds its game waiting, and nobody else can take it", async () => {
    const cookie = await fetchCookie(server);
    const first = await webPlay(server, { cookie, tab: "t", game: "coinfall" });
    await first.choose("Classic");
    await first.choose("reef");
    await first.sees("Score 0/70");
    first.link.close();
    const stranger = await webPlay(server, { cookie: await fetchCookie(server), tab: "t", game: "coinfall" });
    await stranger.sees("▸ Rush");
    const second = await webPlay(server, { cookie, tab: "t", game: "coinfall" });
    await second.sees("PAUSED");
    second.send("x");
    await second.sees(/Score 0\/70.*GET READY/s);
    second.link.socket.send(JSON.stringify({ type: "hidden" }));
    await second.sees("PAUSED");
    await webPlay(server, { cookie, tab: "t", game: "coinfall" });
    expect(await second.exit()).toContain("another tab");
  });
});
