import { pause } from "../test/support/commands.ts";
import { startPostgres } from "../test/support/postgres.ts";
import { closeServers, sshPlay, startServer } from "../test/support/server.ts";
import { KEYS } from "../test/support/tty.ts";
import { median, percentile, report, timeUntil } from "./measure.ts";
import { ladder } from "./nodes-ladder.ts";
import { presence } from "./nodes-presence.ts";
import { writes } from "./nodes-writes.ts";

async function keyToScreen(postgres) {
  const options = ["--database", await postgres.newDatabase(), "--cooldown", "0"];
  const [placer, watcher] = await Promise.all([0, 1].map(async () => sshPlay(await startServer(options), "place")));
  await Promise.all([placer.sees("READY"), watcher.sees("READY")]);
  placer.send(KEYS.up);
  const times = [];
  for (let turn = 0; turn < 200; turn++) {
    const letter = String.fromCodePoint(0x410 + (turn % 32));
    const seen = timeUntil(watcher, letter);
    placer.send(letter);
    times.push(await seen);
    await pause(30);
  }
  report("A key on one node to a screen on another, median", median(times), "ms");
  report("The same, 99th percentile", percentile(times, 0.99), "ms", "250");
  closeServers();
}

export async function nodes(part) {
  const postgres = await startPostgres();
  try {
    if (!part || part === "keys") await keyToScreen(postgres);
    if (!part || part === "presence") await presence(postgres);
    if (!part || part === "writes") await writes(postgres);
    if (!part || part === "ladder") await ladder(postgres);
  } finally {
    closeServers();
    await postgres.remove();
  }
}
