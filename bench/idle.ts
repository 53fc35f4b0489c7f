import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { eventually, pause, scratch } from "../test/support/commands.ts";
import { sandboxProcesses } from "../test/support/sandbox.ts";
import { closeServers, generateKey, sshRun, startServer } from "../test/support/server.ts";
import { play } from "../test/support/tty.ts";
import { cpuShare, report } from "./measure.ts";

const SECONDS = 35;
/** Idle threads end a minute after their last work, and V8 then compacts its heap once. */
const CALMING_TIME = 75_000;

async function stillScreen() {
  const tty = play(scratch(), ["arcade"]);
  await tty.sees("Quit");
  await tty.choose("Settings");
  await tty.sees("Sample");
  return tty.link.child.pid;
}

/** It has an event that is open for entries, and a bot that has played until it was settled. */
async function settledServer() {
  const server = await startServer();
  const input = readFileSync("examples/bots/connect4.mjs", "utf8");
  for (const { stderr } of [
    await server.admin("event", "create", "cup", "--game", "connect4", "--format", "swiss"),
    await sshRun(server, "bot submit - --name one --game connect4 --language javascript", {
      key: generateKey(),
      input,
    }),
  ])
    if (stderr) throw new Error(stderr);
  const isSettled = async () => {
    await pause(1000);
    return JSON.parse((await sshRun(server, "ladder connect4 --json")).stdout).find(({ owner }) => owner).settled;
  };
  await eventually(isSettled, () => "the ladder to settle", 300_000);
  return server;
}

export async function idle() {
  const [screen, server, watched] = await Promise.all([
    stillScreen(),
    settledServer(),
    startServer(["--metrics-port", "0"]),
  ]);
  await pause(CALMING_TIME);
  const size = () => statSync(join(server.home, "arcade.db")).size;
  const before = size();
  const { pid } = server.child;
  const groups = [[screen], [pid], sandboxProcesses(pid), [watched.child.pid]];
  const [local, serving, sandbox, metrics] = await Promise.all(groups.map((pids) => cpuShare(pids, SECONDS)));
  report("CPU on a still screen", local, "%", "0.3");
  report("CPU of a server with nobody on it", serving, "%", "0.3");
  report("  and of its sandbox, which ends after five minutes", sandbox, "%");
  report("  its database's growth meanwhile", size() - before, "bytes", "0");
  report("CPU of an empty server with --metrics-port", metrics, "%");
  closeServers();
}
