import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { GAMES } from "../src/app/games.ts";
import { Store } from "../src/db/store.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { storagesOf } from "../src/features/catalog/game-entry.ts";
import { LiveCanvas } from "../src/games/place/live-canvas.ts";
import { append, findCanvas, loadMoment } from "../src/games/place/store/canvases.ts";
import { Services } from "../src/session/services.ts";
import { environment, pause, scratch, script } from "../test/support/commands.ts";
import { closeServers, sshPlay, startServer, webPlay } from "../test/support/server.ts";
import { percentile, report } from "./measure.ts";

const WATCHERS = 500;
const random = (below) => Math.floor(Math.random() * below);
const anyMark = () => ({ x: random(100), y: random(100), glyph: 33 + random(90), color: random(16) });

async function placementRate(placers) {
  const store = new Store(scratch(), undefined, storagesOf(GAMES));
  const services = new Services(store, () => []);
  services.hosting = { url: "", options: { cooldown: 0, placePerAddress: 0 } };
  const live = new LiveCanvas(services);
  const players = await Promise.all(Array.from({ length: placers }, (_, n) => signIn(store, undefined, `p${n}`)));
  let placed = 0;
  const end = performance.now() + 3000;
  await Promise.all(
    players.map(async (player) => {
      for (; performance.now() < end; placed++) await live.place({ ...anyMark(), player, address: "" });
    }),
  );
  await services.close();
  return placed / 3;
}

async function delays(door) {
  const server = await startServer(["--per-address", "0", "--cooldown", "0"]);
  const delays = [];
  let wanted = "";
  let sent = 0;
  const watch = () =>
    new Promise((ready) => {
      const tty = {
        receive(text) {
          if (text.includes("READY")) ready(tty);
          if (wanted !== "" && text.includes(wanted)) delays.push(performance.now() - sent);
        },
      };
      void (door === "SSH" ? sshPlay(server, "place", { tty }) : webPlay(server, { game: "place", tty }));
    });
  for (let joined = 0; joined < WATCHERS; joined += 10) await Promise.all(Array.from({ length: 10 }, watch));
  const placer = await watch();
  for (let round = 0; round < 40; round++) {
    placer.link.send(round % 20 === 19 ? "\x1b[B\x1b[1;2D\x1b[1;2D" : "\x1b[C");
    await pause(20 + random(100));
    [wanted, sent] = [String.fromCodePoint(0x410 + round), performance.now()];
    placer.link.send(wanted);
    await pause(300);
  }
  closeServers();
  if (delays.length < 40 * WATCHERS) throw new Error(`Only ${delays.length} of the placements were seen.`);
  return delays;
}

/** The peak resident size in MB of a command whose output is thrown away. */
async function peakMemory(home, ...args) {
  const child = spawn(process.execPath, script(["arcade", "place", ...args]), {
    env: environment(home),
    stdio: ["ignore", "ignore", "inherit"],
  });
  let peak = 0;
  const timer = setInterval(() => {
    peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1] ?? peak);
  }, 20);
  const [status] = await once(child, "exit");
  clearInterval(timer);
  if (status !== 0) throw new Error(`place ${args.join(" ")} failed.`);
  return peak / 1024;
}

async function history(count) {
  const home = scratch();
  const filling = new Store(home, undefined, storagesOf(GAMES));
  const { id } = await signIn(filling, undefined, "artist");
  // One short of a snapshot is the slowest to open.
  for (let done = 0, size = 999; done < count + 4999; done += size, size = 1000) {
    const marks = Array.from({ length: size }, () => ({ ...anyMark(), player_id: id, origin: null }));
    await filling.write(async (database) => append(database, await findCanvas(database), marks, 1e12 + done));
  }
  await filling.close();
  const store = new Store(home, undefined, storagesOf(GAMES));
  const timed = async (time) => {
    const started = performance.now();
    await store.read(async (database) => loadMoment(database, await findCanvas(database), undefined, time));
    return performance.now() - started;
  };
  const name = count.toLocaleString("en");
  report(`${name} stored: opening the database and the canvas`, await timed(), "ms", "200");
  const times = [];
  for (let tries = 0; tries < 50; tries++) times.push(await timed(1e12 + random(count)));
  report(`${name} stored: the slowest of 50 past moments`, Math.max(...times), "ms", "200");
  await store.close();
  for (const format of ["json", "gif"])
    report(
      `${name} stored: peak memory of the ${format} export`,
      await peakMemory(home, "export", "--format", format),
      "MB",
    );
}

export async function place() {
  report("Durable placements, one at a time", await placementRate(1), "/s");
  report("Durable placements, from 100 players at once", await placementRate(100), "/s", "1000");
  for (const door of ["SSH", "WebSocket"])
    report(`${door}: key to ${WATCHERS} screens, 99th percentile`, percentile(await delays(door), 0.99), "ms", "100");
  for (const count of [100_000, 1_000_000]) await history(count);
}
