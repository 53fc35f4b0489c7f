// The built commands' work inside the test's process, in real time and with real files. A new process spends a third of a
// second on loading, so tests start one only where it matters: signals, pipes, variables, ptys.
import { commandNamed } from "../../src/app/cli/commands.ts";
import { ownerSession } from "../../src/app/cli/launch.ts";
import { Store } from "../../src/db/store.ts";
import { runSession } from "../../src/session/run-session.ts";
import { RemoteTerminal } from "../../src/transports/remote-terminal.ts";
import { STORAGES } from "./stores.ts";

/** As `run` in commands.ts. */
export async function runHere(home, [name, ...args], { input = "" } = {}) {
  const printed = { stdout: "", stderr: "" };
  const wire = {
    congested: false,
    send: (data) => (printed.stdout += data),
    sendError: (text) => (printed.stderr += text),
  };
  const terminal = Object.assign(new RemoteTerminal(wire, false, 8), { distant: false });
  terminal.receive(Buffer.from(input));
  terminal.endInput();
  const { session, games } = ownerSession(terminal, new Store(home, undefined, STORAGES));
  const status = await runSession(session, () => commandNamed(name)(session, args, games));
  await session.services.close();
  return { status, ...printed };
}

export async function jsonHere(home, command, options) {
  const { stdout, stderr } = await runHere(home, [...command, "--json"], options);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}
