import { resolve } from "node:path";
import { STATUS_QUERY } from "../src/terminal/modes.ts";
import { environment, eventually, pause, start } from "../test/support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun, webPlay } from "../test/support/server.ts";
import { KEYS } from "../test/support/tty.ts";
import { measuredServer } from "./hosting.ts";
import { cpuTime, median, percentile, report } from "./measure.ts";

const SECONDS = 15;
/** Time for V8 to compile what the server now spends its time in. */
const WARM_UP = 10_000;
/** So many join at once, so that all are seated and measured within the first round, before a podium stops the frames. */
const JOINING = 32;
const MOST_PLAYERS = 5000;
const ARROWS = [KEYS.up, KEYS.left, KEYS.down, KEYS.right];
const random = (below) => Math.floor(Math.random() * below);

/** A player who has a seat in the arena, counts frames instead of drawing them, and answers status queries. */
async function join(server, door, counts) {
  const tty = {
    seated: false,
    last: "",
    receive(text) {
      if (text !== STATUS_QUERY) counts.frames++;
      if (!tty.seated) tty.last = text;
      // The floor's frames are all x.
      tty.seated ||= /ARENA|^xxx/.test(text);
      counts.bytes += Buffer.byteLength(text);
      if (text.endsWith(STATUS_QUERY)) tty.link.send("\x1b[0n");
      tty.watch?.(text);
    },
  };
  if (door === "SSH")
    await sshPlay(server, "snake arena", { tty, name: `player${random(1e6)}`, readyTimeout: 120_000 });
  else await webPlay(server, { tty, game: "snake", room: "arena" });
  await eventually(
    () => tty.seated,
    () => `a seat, after ${JSON.stringify(tty.last.slice(-300))}`,
    120_000,
  );
  return tty;
}

/** They turn twice a second, at random. */
export async function crowd(server, door, count, warmUp = WARM_UP) {
  const counts = { frames: 0, bytes: 0 };
  const players = [];
  const steering = setInterval(() => {
    for (let keys = players.length / 50; Math.random() < keys; keys--)
      players[random(players.length)].link.send(ARROWS[random(4)]);
  }, 10);
  while (players.length < count) {
    const length = Math.min(JOINING, count - players.length);
    players.push(...(await Promise.all(Array.from({ length }, () => join(server, door, counts)))));
  }
  await pause(warmUp);
  return { counts, players, stop: () => clearInterval(steering) };
}

async function during(server, { counts }, work) {
  const before = { ...counts };
  const cpu = cpuTime(server.child.pid);
  const clientCpu = cpuTime(process.pid);
  const started = performance.now();
  await work();
  const frames = counts.frames - before.frames;
  const seconds = (performance.now() - started) / 1000;
  return {
    frames,
    seconds,
    bytes: counts.bytes - before.bytes,
    cpu: cpuTime(server.child.pid) - cpu,
    clientCpu: cpuTime(process.pid) - clientCpu,
  };
}

/** Returns a function that gives the 99th percentile of the ticks' lateness since now: the bound of its bucket. */
export async function latenessFrom(server) {
  const read = async () => {
    const text = await (await fetch(/http:\S+metrics/.exec(server.stdout)[0])).text();
    return Array.from(text.matchAll(/lateness_seconds_bucket\{le="(.*)"\} (\d+)/g), ([, bound, count]) => [
      1000 * Number(bound.replace("+Inf", "Infinity")),
      Number(count),
    ]);
  };
  const before = await read();
  return async (share = 0.99) => {
    const buckets = (await read()).map(([bound, count], index) => [bound, count - before[index][1]]);
    return buckets.find(([, count]) => count >= share * buckets.at(-1)[1])[0];
  };
}

/** A turn waits for the next tick, so this times a key that does not: the one for the help. */
async function keyTimes(tty, seconds) {
  const times = [];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; await pause(100)) {
    const started = performance.now();
    await new Promise((answered) => {
      tty.watch = (text) => text.includes("Help") && answered();
      tty.link.send("?");
      // An answer that does not come counts as a second.
      setTimeout(answered, 1000);
    });
    times.push(performance.now() - started);
    tty.link.send("\r");
  }
  return times;
}

function cipherOf({ players }) {
  return players[0].link.client._protocol._kex.negotiated.sc.cipher;
}

async function floorCost(door, count, size, ssh2Folder) {
  const args = [door, String(Math.round(size)), ssh2Folder ? resolve(ssh2Folder) : "ssh2"];
  const floor = start(process.execPath, ["scripts/run.js", "bench/floor.ts", ...args], { env: environment("") });
  try {
    const [, port, native] = await eventually(
      () => /port (\d+), native (\w+)/.exec(floor.stdout),
      () => `the floor to open:\n${floor.stderr}`,
    );
    const players = await crowd({ sshPort: Number(port), url: `http://127.0.0.1:${port}/` }, door, count);
    const { cpu, frames, seconds } = await during(floor, players, () => pause(1000 * SECONDS));
    players.stop();
    if (door === "SSH") {
      const binding = native === "true" ? "ssh2's native binding" : "node:crypto; ssh2's faster binding is not built";
      console.log(`  The floor's cipher: ${cipherOf(players)}, by ${binding}`);
    }
    report("Frames that the floor delivered", (10 * frames) / count / seconds, "%");
    return (1000 * cpu) / frames;
  } finally {
    floor.child.kill("SIGKILL");
    closeServers();
  }
}

/** Commits, an export, a 100,000-line upload and the solver, all at once. */
export async function disturb(server) {
  const key = generateKey();
  const ask = async (command, input) => {
    const { status, stderr } = await sshRun(server, command, { key, input });
    if (status !== 0) throw new Error(`${command}: ${stderr}`);
  };
  const placing = async () => {
    for (let turn = 0; turn < 40; turn++) await ask(`place put ${random(100)} ${random(100)} x`);
    await ask("place export --format gif");
  };
  const uploading = () =>
    ask("coinfall upload - --name big", "  o   |  scenery  |    o\n".repeat(100_000)).then(() =>
      ask("coinfall export big"),
    );
  await Promise.all([placing(), uploading(), ask("connect4 solve --no-book", "4444432\n44444326\n1234567123\n")]);
}

function arcade() {
  return measuredServer("--metrics-port", "0", "--cooldown", "0");
}

async function measure(door, count, ssh2Folder) {
  console.log(` ${count} players over ${door}`);
  const server = await arcade();
  (await crowd(server, door, 16, 5000)).stop();
  const before = await server.memory();
  const players = await crowd(server, door, count - 16);
  const lateness = await latenessFrom(server);
  const { frames, seconds, bytes, cpu, clientCpu } = await during(server, players, () => pause(1000 * SECONDS));
  const counted = players.players.length;
  const delivered = (10 * frames) / counted / seconds;
  if (door === "SSH") console.log(`  The arcade's cipher: ${cipherOf(players)}, by node:crypto`);
  report("Frames delivered", delivered, "%", "99");
  report("Tick lateness, 99th percentile, at most", await lateness(), "ms", "50");
  report("Bytes for each player", bytes / counted / seconds, "B/s");
  report("The server's CPU", cpu / seconds / 10, "%");
  report("The clients' CPU, which is all in one process", clientCpu / seconds / 10, "%");
  const ours = (1000 * cpu * counted) / frames / (counted + 16);
  report("CPU for each frame", ours, "µs");
  const times = await keyTimes(players.players[0], 5);
  report("Key to screen, median", median(times), "ms");
  report("Key to screen, 99th percentile", percentile(times, 0.99), "ms");
  report(
    "Resident memory for each player",
    ((await server.memory()).resident - before.resident) / counted,
    "KB",
    "300",
  );
  // Where the machine is already full, heavy work shows nothing more, and may not finish.
  if (delivered >= 90) {
    const disturbed = await latenessFrom(server);
    await disturb(server);
    report("Lateness during heavy work, 99th percentile, at most", await disturbed(), "ms", "100");
  }
  players.stop();
  closeServers();
  const floor = await floorCost(door, count, bytes / frames, ssh2Folder);
  report("The floor's CPU for each frame", floor, "µs");
  report("Ratio", ours / floor, "x", door === "SSH" ? "1.6" : "1.4");
}

/** `ssh2Folder` is another copy of ssh2 for the floor, such as one whose native binding is built. */
export async function load(door, count, ssh2Folder) {
  const runs = door
    ? [[door, Number(count ?? 1000), ssh2Folder]]
    : [
        ["SSH", 100],
        ["SSH", 1000],
        ["WebSocket", 100],
        ["WebSocket", 1000],
        ["WebSocket", 2000],
      ];
  for (const run of runs) await measure(...run);
}

/** Fills one new server after another, each with 250 more, until one falls behind. */
export async function capacity(door = "WebSocket", first = 1000) {
  let held = 0;
  for (let count = Number(first); count <= MOST_PLAYERS; count += 250) {
    console.log(` ${count} players over ${door}`);
    const server = await arcade();
    const players = await crowd(server, door, count);
    const lateness = await latenessFrom(server);
    const { frames, seconds, cpu, clientCpu } = await during(server, players, () => pause(1000 * SECONDS));
    const [delivered, late] = [(10 * frames) / count / seconds, await lateness()];
    players.stop();
    closeServers();
    report("Frames delivered", delivered, "%", "99");
    report("Tick lateness, 99th percentile, at most", late, "ms", "100");
    report("The server's CPU", cpu / seconds / 10, "%");
    report("The clients' CPU, which is all in one process", clientCpu / seconds / 10, "%");
    if (delivered < 99 || late > 100) break;
    held = count;
  }
  console.log(held ? ` One process held ${held} players.` : ` One process did not hold ${first} players.`);
}

/** 400 players. Every tenth of a second one leaves and another comes, and one in ten of them stops reading. */
export async function soak(minutes = 10) {
  const server = await arcade();
  const { counts, players, stop } = await crowd(server, "SSH", 400);
  for (let minute = 1; minute <= minutes; minute++) {
    for (const end = performance.now() + 60_000; performance.now() < end; await pause(100)) {
      const index = random(players.length);
      const door = random(2) ? "SSH" : "WebSocket";
      const newcomer = await join(server, door, counts);
      players.splice(index, 1, newcomer)[0].link.close();
      if (random(10) === 0) (newcomer.link.socket ?? newcomer.link.client._sock).pause();
    }
    const { live, resident } = await server.memory();
    report(`After minute ${minute}: ${Math.round(resident / 1024)} MB resident, and live`, live / 1024, "MB");
  }
  stop();
}
