import { readFileSync } from "node:fs";
import { eventually, fileWith, pause } from "../test/support/commands.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, startServer, webPlay } from "../test/support/server.ts";
import { median, report } from "./measure.ts";

const PLAYERS = 500;

/** A terminal that only notes when the menu arrives, so that hundreds cost this process little. */
function listener() {
  const tty = {};
  tty.ready = new Promise((resolve) => {
    tty.receive = (text) => text.includes("Quit") && resolve(performance.now());
  });
  return tty;
}

/** Starts a server that collects its garbage on a signal, and returns it with a way to read its memory in KB. */
export async function measuredServer(...args) {
  const probe = fileWith(
    "probe.cjs",
    'process.on("SIGUSR2", () => { gc(); gc(); console.log("memory", JSON.stringify(process.memoryUsage())); });',
  );
  const server = await startServer(["--per-address", "0", ...args], {
    nodeOptions: ["--expose-gc", "--require", probe],
  });
  server.memory = async () => {
    const from = server.stdout.length;
    server.child.kill("SIGUSR2");
    const { heapUsed, external } = JSON.parse(
      (await eventually(() => /memory (.*)\n/.exec(server.stdout.slice(from))))[1],
    );
    await pause(500);
    return {
      live: (heapUsed + external) / 1024,
      resident: Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1]),
    };
  };
  return server;
}

export async function hosting() {
  for (const door of ["SSH", "WebSocket"]) {
    const server = await measuredServer();
    const join = async (n) => {
      const tty = listener();
      const key = generateKey();
      const started = performance.now();
      if (door === "SSH") await sshPlay(server, undefined, { tty, key, name: `p${n}` });
      else await webPlay(server, { tty, cookie: await fetchCookie(server) });
      return (await tty.ready) - started;
    };
    const times = [];
    for (let n = 0; n < 30; n++) times.push(await join(n));
    report(`${door}: first frame for a new player, median`, median(times), "ms", "150");
    const before = await server.memory();
    for (let n = 0; n < PLAYERS; n += 10)
      await Promise.all(Array.from({ length: 10 }, (_, more) => join(30 + n + more)));
    await pause(3000);
    const after = await server.memory();
    report(
      `${door}: resident memory for each of ${PLAYERS} in the menu`,
      (after.resident - before.resident) / PLAYERS,
      "KB",
      "200",
    );
    report(`${door}: of that, live after a collection`, (after.live - before.live) / PLAYERS, "KB");
    closeServers();
  }
}
