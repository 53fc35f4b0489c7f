// The manual's limits for a connection and an address, each met from both sides. The sockets are real, and the clock is not.
import { once } from "node:events";
import { Server as HttpServer } from "node:http";
import { connect } from "node:net";
import { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { Hono } from "hono";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { ConnectionLimits } from "../src/app/server/connection-limits.ts";
import { RemoteTerminal } from "../src/transports/remote-terminal.ts";
import { createSshServer } from "../src/transports/ssh/server.ts";
import { throttle } from "../src/transports/throttle.ts";
import { createWebServer } from "../src/transports/web/server.ts";
import { eventually } from "./support/commands.ts";
import { useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { closeServers, generateKey, sshConnect } from "./support/server.ts";

const { open, clock } = useArcade();
const KB = 1024;
const MB = 1024 * KB;
const HOST_KEY = generateKey();

afterEach(closeServers);

const ssh = (gateway) => createSshServer(HOST_KEY, gateway);
const web = (gateway) =>
  createWebServer({ games: [], pages: new Hono(), isProxy: () => false, socketsPerAddress: 0 }, gateway);

/** A transport on loopback, whose visits last until they hang up. `sockets` has its own ends of the connections. */
async function listen(create) {
  const visits = [];
  const sockets = [];
  const serveVisit = (visit) =>
    new Promise((resolve) => {
      visits.push(visit);
      visit.terminal.events.add((event) => {
        visit.lastEvent = event;
        if (event === "hangup") resolve(0);
      });
    });
  const server = create({ admit: () => ({ release() {} }), dropped() {}, serveVisit });
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const { port } = server.address();
  return { port, sshPort: port, visits, sockets };
}

async function openTab({ port }, options) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/play?tab=1`, options).on("error", () => {});
  await once(socket, "open");
  return socket;
}

const exec = (client) => new Promise((resolve) => client.exec("name", (error) => resolve(error ? "refused" : "open")));

/** Lets up to ten minutes pass. */
async function secondsUntil(check) {
  let seconds = 0;
  for (; !check() && seconds < 600; seconds++) await vi.advanceTimersByTimeAsync(1000);
  return seconds;
}

/** How many times in a row it says yes. */
async function countOf(attempt) {
  let count = 0;
  while (count < 10_000 && (await attempt(count))) count++;
  return count;
}

describe("over SSH", () => {
  test("a session must start within 60 seconds", async () => {
    const door = await listen(ssh);
    await sshConnect(door);
    expect(await secondsUntil(() => door.sockets[0].destroyed)).toBe(60);
  });

  test("a client that is silent for two minutes is cut off", async () => {
    const door = await listen(ssh);
    const client = await sshConnect(door);
    await exec(client);
    client._sock.pause();
    expect(await secondsUntil(() => door.sockets[0].destroyed)).toBe(120);
  });

  test("the thirtieth login attempt is the last", async () => {
    const door = await listen(ssh);
    const attempts = (count) => ({ authHandler: [...Array(count - 1).fill("none"), "keyboard-interactive"] });
    expect(await exec(await sshConnect(door, attempts(30)))).toBe("open");
    await expect(sshConnect(door, attempts(31))).rejects.toThrow();
  });

  test("a connection has four channels", async () => {
    const client = await sshConnect(await listen(ssh));
    expect(await countOf(async () => (await exec(client)) === "open")).toBe(4);
  });

  test("a bot can leave 32 connections open, and a request that gets none is told why", async () => {
    const door = await listen(ssh);
    const client = await sshConnect(door);
    let opened = 0;
    client.on("tcp connection", (_details, accept) => accept() && opened++);
    await new Promise((resolve) => client.forwardIn("localhost", 80, resolve));
    await exec(client);
    const ask = () => door.visits[0].tunnel("", undefined, 60_000);
    for (let count = 0; count < 32; count++) ask().catch(() => {});
    await expect(ask()).rejects.toThrow("too many connections");
    await eventually(() => opened === 32);
    client.end();
    await eventually(() => door.visits[0].lastEvent === "hangup");
    await expect(ask()).rejects.toThrow("it is not connected");
  });
});

describe("on the web", () => {
  test("headers must come within 15 seconds", async () => {
    // Node times these by a clock that no test can move. So the figure is read as the checks begin, and then shortened.
    let stated = 0;
    const { emit } = HttpServer.prototype;
    const spy = vi.spyOn(HttpServer.prototype, "emit").mockImplementation(function (event, ...rest) {
      if (event === "listening") {
        stated = this.headersTimeout;
        Object.assign(this, { headersTimeout: 500, connectionsCheckingInterval: 20 });
      }
      return emit.call(this, event, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
    const socket = connect((await listen(web)).port, "127.0.0.1");
    socket.write("GET / HTTP/1.1\r\n");
    expect([stated, await text(socket)]).toEqual([15_000, expect.stringContaining(" 408 ")]);
  });

  test("a page that is silent for two minutes is cut off, and its session waits two more", async () => {
    const door = await listen(web);
    await openTab(door, { autoPong: false });
    expect(await secondsUntil(() => door.sockets[0].destroyed)).toBe(120);
    await eventually(() => door.visits[0].lastEvent === "away");
    expect(await secondsUntil(() => door.visits[0].lastEvent === "hangup")).toBe(120);
  });

  test("a message can have 2 MB", async () => {
    const door = await listen(web);
    const taken = await openTab(door);
    taken.send(Buffer.alloc(2 * MB));
    await clock.until(() => door.visits[0].lastEvent === "flood");
    const refused = await openTab(door);
    refused.send(Buffer.alloc(2 * MB + 1));
    let code = 0;
    refused.on("close", (given) => (code = given));
    expect(await clock.until(() => code)).toBe(1009);
  });
});

describe("any connection", () => {
  /** Nothing that is written to it ever leaves. */
  function throttled() {
    const socket = new Duplex({ read() {}, write() {} }).on("error", () => {});
    throttle(socket);
    return socket;
  }

  test("is read for 2 MB at once, and then at 1 MB a second", async () => {
    const socket = throttled();
    socket.emit("data", Buffer.alloc(2 * MB));
    expect(socket.isPaused()).toBe(false);
    socket.emit("data", Buffer.alloc(3 * MB));
    expect(await secondsUntil(() => !socket.isPaused())).toBe(3);
  });

  test("can leave 16 MB unread", () => {
    const socket = throttled();
    const survives = (bytes) => {
      socket.write(Buffer.alloc(bytes));
      socket.emit("data", Buffer.alloc(1));
      return !socket.destroyed;
    };
    expect([survives(16 * MB), survives(1)]).toEqual([true, false]);
  });

  test("can type 512 KB at once, and then 16 KB a second", async () => {
    const terminal = new RemoteTerminal({}, true, 8);
    terminal.setRaw(true);
    const kilobyte = () => {
      terminal.receive(Buffer.alloc(KB));
      return terminal.input.read();
    };
    expect(await countOf(kilobyte)).toBe(512);
    await clock.advance(1000);
    expect(await countOf(kilobyte)).toBe(16);
  });

  test.each([
    ["input", 0.03],
    ["draw", 0.1],
  ])("gets a share of the server's time for its screen's %s", async (part, share) => {
    const tty = (await open()).session();
    const now = performance.now.bind(performance);
    let worked = 0;
    const spy = vi.spyOn(performance, "now").mockImplementation(() => now() + worked);
    onTestFinished(() => spy.mockRestore());
    tty.session.screens
      .show(() => ({ hints: [], input() {}, draw() {}, [part]: () => (worked += 50) }))
      .catch(() => {});
    const shareOver = async (presses) => {
      const started = performance.now();
      const before = worked;
      for (let press = 0; press < presses; press++) {
        tty.send("x");
        await vi.advanceTimersByTimeAsync(50);
      }
      return (worked - before) / (performance.now() - started);
    };
    await clock.settle();
    await shareOver(20);
    expect(await shareOver(300)).toBeCloseTo(share, 2);
  });

  test("has a window of up to 400 x 150", async () => {
    const { terminal } = (await open()).session();
    terminal.resize(401, 151);
    expect(terminal.size).toEqual({ width: 400, height: 150 });
  });

  test("has a line at a prompt shortened to 4 KB", async () => {
    const tty = (await open()).session({ interactive: false });
    tty.send(`${"x".repeat(5000)}\nnext\n`);
    const line = () => tty.session.console.readLine(tty.session.signal);
    expect([(await line()).length, await line()]).toEqual([4 * KB, "next"]);
  });

  test("has two minutes to give the join code", async () => {
    const tty = (await open({ joinCode: "sesame" })).ssh();
    await tty.sees("Join code");
    await clock.advance(110_000);
    expect(tty.text).not.toContain("in time");
    await clock.advance(10_000);
    expect(tty.text).toContain("No code was given in time.");
  });
});

describe("an address", () => {
  test.each([
    [1000, 2000, 50],
    [5, 100, 10],
  ])("with --per-address %i connects %i times at once, and then %i times a second", async (cap, atOnce, perSecond) => {
    const limits = new ConnectionLimits(cap, 5000);
    const visit = () => {
      const { release } = limits.admit("hall");
      release?.();
      return release;
    };
    expect(await countOf(visit)).toBe(atOnce);
    await clock.advance(1000);
    expect(await countOf(visit)).toBe(perSecond);
  });

  test.each([
    ["one browser", () => "ada", 400, 50],
    ["all its browsers", (count) => `cookie${count % 100}`, 6000, 200],
  ])("gets a number of pages for %s", async (_who, cookieOf, atOnce, perSecond) => {
    const { request } = pagesOf(await open());
    const page = async (count) => (await request("/nothing", cookieOf(count))).status !== 429;
    expect(await countOf(page)).toBe(atOnce);
    await clock.advance(1000);
    expect(await countOf(page)).toBe(perSecond);
  });
});
