// A whole arcade inside the test's process: real sessions, services and database, with fake terminals and a fake clock.
//
//   const { open, clock } = useArcade();
//   test("…", async () => {
//     const arcade = await open();
//     const ada = arcade.ssh("snake", { name: "ada" });
//     await ada.choose("Classic");
//     await clock.advance(60_000);
//     await ada.sees("Game over");
//   });
//
// The clock is the whole process's, so real terminals and concurrent tests belong in another `describe`.

import { Command } from "commander";
import { pino } from "pino";
import { afterEach, beforeEach } from "vitest";
import { defineAdminCommands, defineOwnerCommands } from "../../src/app/admin.ts";
import { openArcade, withGames } from "../../src/app/arcade.ts";
import { localFiles } from "../../src/app/cli/files.ts";
import { GAMES } from "../../src/app/games.ts";
import { arcadeProgram } from "../../src/app/program.ts";
import { defineServeOptions } from "../../src/app/server/options.ts";
import { startServer } from "../../src/app/server/server.ts";
import { attendOncePlaying } from "../../src/app/session-wiring.ts";
import { parseRoute } from "../../src/base/route.ts";
import { TokenBucket } from "../../src/base/token-bucket.ts";
import { signIn } from "../../src/features/accounts/store/players.ts";
import { runProgram } from "../../src/features/commands/command-line.ts";
import { Quit } from "../../src/session/ending.ts";
import { runSession } from "../../src/session/run-session.ts";
import { createSession } from "../../src/session/session.ts";
import { Clock } from "./clock.ts";
import { FakeTerminal } from "./fake-terminal.ts";
import { botSandbox, gameSandbox } from "./sandboxes.ts";
import { seedDraws } from "./seeds.ts";
import { useStores } from "./stores.ts";

export { SIZES } from "./fake-terminal.ts";
export { KEYS } from "./tty.ts";

const ADDRESS = "192.0.2.1";

/** One process of an arcade. Options for a terminal are those of `FakeTerminal`, and `name`, `login`, `guest`, `address` and `tunnel`. */
class ArcadeNode {
  /** Bugs that nothing caught. Any that are left here fail the test. */
  faults = [];
  /** What the host was told at the start. */
  warnings;
  #clock;
  #terminals = [];
  /** The session of `arcade serve`, and the promise of the server's end. */
  #host;
  #running;
  #closing;
  #crashed = false;

  constructor(store, clock, games, examples) {
    this.store = store;
    this.games = games;
    this.#clock = clock;
    Object.assign(
      this,
      openArcade(store, games, () => examples),
    );
    this.services.bots.sandbox = botSandbox;
    this.services.sandbox = gameSandbox;
    this.services.onFault = (error) => this.faults.push(error);
    clock.follow(store);
  }

  async start(given, ladders) {
    const options = { ...defineServeOptions(new Command(), this.games).opts(), ...given };
    this.#host = this.session({ owner: true, interactive: false }).session;
    const { sessions, warnings, run } = await startServer(this.#host, options, pino({ level: "silent" }), ladders);
    this.sessions = Object.assign(sessions, { fault: (error) => this.faults.push(error) });
    Object.assign(this.services.hosting, { url: "http://arcade.test/", ssh: "ssh arcade.test" });
    this.warnings = warnings;
    this.#running = run();
    await this.#clock.settle();
  }

  /** A visit by SSH. The same name is the same key. Without a command, it opens the menu. */
  ssh(command, options = {}) {
    return this.#visit({ transport: "ssh", command }, "key", options);
  }

  /** A page at an address such as "connect4?room=ABCD". The same name is the same cookie. */
  web(address = "", options = {}) {
    return this.#visit({ transport: "web", route: parseRoute(address) }, "cookie", { page: true, ...options });
  }

  /** A command through pipes: a line is sent by SSH, and an array has the arguments of the machine's own `arcade`. */
  async run(command, { input = "", ...options } = {}) {
    const tty = this[Array.isArray(command) ? "local" : "ssh"](command, { interactive: false, ...options });
    tty.send(input);
    tty.terminal.endInput();
    return { status: await tty.exit(), stdout: tty.output, stderr: tty.errors };
  }

  async json(command, options) {
    const asJson = Array.isArray(command) ? [...command, "--json"] : `${command} --json`;
    const { stdout, stderr } = await this.run(asJson, options);
    if (stderr) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** The names of those who are online, in order. */
  async online() {
    return (await this.json(["admin", "players", "--online"])).map(({ name }) => name).sort();
  }

  /** `arcade` with these arguments at the machine's own terminal. */
  local(args = [], options = {}) {
    const tty = this.session({ owner: true, ...options });
    const { session } = tty;
    attendOncePlaying(session);
    const program = arcadeProgram(session, args);
    defineOwnerCommands(defineAdminCommands(program, session), session);
    tty.link.exited = runSession(session, () => runProgram(program, args), this.services.onFault);
    return tty;
  }

  /** A terminal with a `session` that runs nothing, for testing a session's parts or a screen of the test's own. */
  session({ name = "visitor", guest = false, owner = false, address = ADDRESS, ...options } = {}) {
    const tty = this.#terminal({ distant: !owner, ...options });
    const identity = guest ? undefined : { kind: owner ? "local" : "key", value: name };
    const limits = { address, guesses: new TokenBucket(500, 1 / 10), uploadBytes: new TokenBucket(1e6, 1) };
    const credentials = {
      identity,
      ...(owner ? { files: localFiles } : { limits }),
      signIn: () => signIn(this.store, identity, name),
    };
    tty.session = withGames(createSession(tty.terminal, this.services, credentials), this.catalog);
    return tty;
  }

  /** As if it had been killed: from now on it stores nothing, says nothing and hears nothing. */
  crash() {
    const never = () => new Promise(() => {});
    Object.assign(this.store, { read: never, snapshot: never, write: never });
    Object.assign(this.store.bus, { publish() {}, deliver() {}, deliverAll() {} });
    this.#clock.forget(this.store);
    this.#crashed = true;
  }

  /** Stops as a server does on SIGTERM. */
  close() {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close() {
    // Its screens would stay in what the process shares, such as the previews' frames, and reach into later tests.
    if (this.#crashed) return this.#hangUp();
    let closed = false;
    const closing = this.#running.finally(() => (closed = true));
    this.#host.end(new Quit(143));
    for (await this.#clock.settle(); !closed; ) await this.#clock.advance(300);
    await closing;
    this.#hangUp();
    await this.#clock.settle();
    this.#clock.forget(this.store);
    await this.services.close();
  }

  #hangUp() {
    for (const tty of this.#terminals) tty.hangUp();
  }

  #terminal(options) {
    const tty = new FakeTerminal(this.#clock, options);
    this.#terminals.push(tty);
    return tty;
  }

  #visit(
    visit,
    kind,
    { name = "visitor", guest = false, address = ADDRESS, login = name, joinCode, personalCode, tunnel, ...options },
  ) {
    const tty = this.#terminal(options);
    const identity = guest ? undefined : { kind, value: name };
    tty.link.exited = this.sessions.serveVisit({
      ...visit,
      terminal: tty.terminal,
      address,
      identity,
      name: login,
      joinCode,
      personalCode,
      tunnel,
    });
    return tty;
  }
}

/**
 * Gives a test file its arcades and its clock. `open()` starts a node on a new database, and `open({ beside: node })` one
 * on that node's. It also takes `games`, the gallery's `examples`, and the options of `arcade serve`. The clock stands while a ladder plays, so a file
 * about something else that has bots turns `ladders` off.
 */
export function useArcade({ ladders = true } = {}) {
  const openStore = useStores({ quick: true });
  const clock = new Clock();
  const nodes = [];
  beforeEach(seedDraws);
  beforeEach(() => clock.start());
  afterEach(async () => {
    const opened = nodes.splice(0);
    try {
      for (const node of opened) await node.close();
    } finally {
      clock.stop();
    }
    const [fault] = opened.flatMap((node) => node.faults);
    if (fault) throw fault;
  });
  const open = async ({ beside, games = GAMES, examples = [], ...options } = {}) => {
    const node = new ArcadeNode(await openStore(beside?.store), clock, games, examples);
    await node.start(options, ladders);
    nodes.push(node);
    return node;
  };
  /** Stops a node as that signal would, and starts another with its database and options. */
  const restart = async (node, signal = "SIGTERM") => {
    await (signal === "SIGKILL" ? node.crash() : node.close());
    return open({ ...node.services.hosting.options, games: node.games, beside: node });
  };
  return { open, restart, clock };
}

/** `arcade admin` with these words at the machine's own command line, without a terminal. */
export async function admin(arcade, ...words) {
  const tty = arcade.local(["admin", ...words], { interactive: false });
  return { status: await tty.exit(), stdout: tty.output, stderr: tty.errors.trim() };
}
