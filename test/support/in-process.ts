// The built commands' work inside the test's process, in real time and with real files. A new process spends a third of a
// second on loading, so tests start one only where it matters: signals, pipes, variables, ptys.

import { commandNamed } from "../../src/app/cli/commands.ts";
import { ownerSession } from "../../src/app/cli/launch.ts";
import { Store } from "../../src/db/store.ts";
import { runSession } from "../../src/session/run-session.ts";
import { RemoteTerminal } from "../../src/transports/remote-terminal.ts";
import { offerThisThread } from "./quick-sqlite.ts";
import { botSandbox, gameSandbox } from "./sandboxes.ts";
import { STORAGES } from "./stores.ts";
import { Tty } from "./tty.ts";

const running = new Set();

/** Ends the commands that still run, as a closed terminal does. */
export function hangUpHere() {
  return Promise.all(Array.from(running, (hangUp) => hangUp()));
}

function launch(home, [name, ...args], terminal) {
  terminal.distant = false;
  const session = ownerSession(terminal, new Store(home, undefined, STORAGES));
  session.services.bots.sandbox = botSandbox;
  session.services.sandbox = gameSandbox;
  const withdraw = offerThisThread();
  const exited = runSession(session, () => commandNamed(name)(session, args)).finally(async () => {
    await session.services.close();
    withdraw();
    running.delete(close);
  });
  const close = () => {
    terminal.events.emit("hangup");
    return exited;
  };
  running.add(close);
  return { exited, close };
}

/** As `start` in commands.ts, but with the command's `terminal` in place of a child. */
export function startHere(home, command) {
  const started = { stdout: "", stderr: "" };
  const wire = {
    congested: false,
    send: (data) => (started.stdout += data),
    sendError: (text) => (started.stderr += text),
  };
  const terminal = new RemoteTerminal(wire, false, 8);
  const { exited } = launch(home, command, terminal);
  return Object.assign(started, {
    terminal,
    exited: exited.then((status) => ({ status, stdout: started.stdout, stderr: started.stderr })),
  });
}

/** As `run` in commands.ts. */
export function runHere(home, command, { input = "" } = {}) {
  const { terminal, exited } = startHere(home, command);
  terminal.receive(Buffer.from(input));
  terminal.endInput();
  return exited;
}

/** As `play` in tty.ts. Call `hangUpHere` after the test. */
export function playHere(home, command, { width = 80, height = 24 } = {}) {
  const tty = new Tty(width, height);
  const show = (data) => tty.receive(String(data));
  const terminal = new RemoteTerminal({ congested: false, send: show, sendError: show }, true, 8);
  terminal.resize(width, height);
  tty.link = {
    send: (text) => terminal.receive(Buffer.from(text)),
    resize: (columns, rows) => terminal.resize(columns, rows),
    ...launch(home, command, terminal),
  };
  return tty;
}

/** `arcade admin` in a real server's folder. */
export function adminHere({ home }, ...words) {
  return runHere(home, ["arcade", "admin", ...words]);
}

export async function jsonHere(home, command, options) {
  const { stdout, stderr } = await runHere(home, [...command, "--json"], options);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}
