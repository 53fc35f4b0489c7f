import { eventually, pause } from "../test/support/commands.ts";
import { closeServers, sshPlay } from "../test/support/server.ts";
import { KEYS } from "../test/support/tty.ts";
import { measuredServer } from "./hosting.ts";
import { latenessFrom } from "./load.ts";
import { cpuTime, report } from "./measure.ts";

const PLAYERS = 60;
/** Digits is measured once it has sped up, and Coinfall before random steering has put many out. */
const WARM_UP = { digits: 40_000, coinfall: 7000 };
const SECONDS = 10;

/** What everybody presses next, by what one of them sees. All get the same digits. */
const NEXT_KEY = {
  digits: ({ text }) => /━ (\d) ━/.exec(text)?.[1],
  coinfall: () => (Math.random() < 0.5 ? KEYS.left : KEYS.right),
};

/** A terminal that counts frames instead of drawing them. */
function counter(counts) {
  const tty = {
    receive(text) {
      counts.frames++;
      counts.bytes += Buffer.byteLength(text);
      tty.seated ||= text.includes("waiting room");
      if (text.endsWith("\x1b[5n")) tty.link.send("\x1b[0n");
    },
  };
  return tty;
}

async function measure(game) {
  const server = await measuredServer("--metrics-port", "0");
  const counts = { frames: 0, bytes: 0, keys: 0 };
  const leader = await sshPlay(server, `${game} race --private`);
  const [, code] = await leader.sees(/Code: (\w+)/);
  const others = Array.from({ length: PLAYERS - 1 }, () => counter(counts));
  await Promise.all(others.map((tty, n) => sshPlay(server, `${game} join ${code}`, { tty, name: `player${n}` })));
  await eventually(() => others.every(({ seated }) => seated));
  leader.send(KEYS.enter);
  const press = () => {
    const key = NEXT_KEY[game](leader);
    if (!key) return;
    counts.keys++;
    leader.send(key);
    // The others are up to a second and a half behind, so some line changes at each tick.
    for (const [n, other] of others.entries()) setTimeout(() => other.link.send(key), 25 * n);
  };
  const typing = setInterval(press, 333);
  await pause(WARM_UP[game]);
  const lateness = await latenessFrom(server);
  const [before, cpu, started] = [{ ...counts }, cpuTime(server.child.pid), performance.now()];
  await pause(1000 * SECONDS);
  const seconds = (performance.now() - started) / 1000;
  const each = (name) => (counts[name] - before[name]) / others.length / seconds;
  console.log(` ${PLAYERS} players over SSH in one race of ${game}`);
  report("The server's CPU", (cpuTime(server.child.pid) - cpu) / seconds / 10, "%", "25");
  report("Frames for each player", each("frames"), "/s", "10");
  report("Keys of each player", others.length * each("keys"), "/s");
  report("Bytes for each player", each("bytes"), "B/s");
  if (game === "digits") report("Players who are still in", Number(/Left (\d+)/.exec(leader.text)?.[1]), "");
  report("Tick lateness, 99th percentile, at most", await lateness(), "ms", "50");
  clearInterval(typing);
  await pause(25 * PLAYERS);
  closeServers();
}

export async function race(game) {
  for (const one of game ? [game] : Object.keys(NEXT_KEY)) await measure(one);
}
