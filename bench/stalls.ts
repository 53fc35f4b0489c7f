// The heaviest things that one player can ask for, and how long each keeps the server's thread from everybody else.

import { GAMES } from "../src/app/games.ts";
import { Store } from "../src/db/store.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { storagesOf } from "../src/features/catalog/game-entry.ts";
import { saveScore } from "../src/features/scores/store/scores.ts";
import { MAX_DURATION, replayDocument } from "../src/runtime/log.ts";
import { eventually, fileWith, pause } from "../test/support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../test/support/server.ts";
import { KEYS } from "../test/support/tty.ts";
import { report } from "./measure.ts";

/** Notes the most CPU time that the main thread took between two timers, which other processes do not lengthen. */
const PROBE = `
const { readFileSync } = require("node:fs");
const used = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8")) / 1e6;
if (require("node:worker_threads").isMainThread) {
  let last = used();
  let longest = 0;
  setInterval(() => { const now = used(); longest = Math.max(longest, now - last); last = now; }, 2).unref();
  process.on("SIGUSR2", () => { console.log("stall", longest); longest = 0; });
}`;

/** A snake that goes round in a square all day. */
async function storeLongReplay(home) {
  const store = new Store(home, undefined, storagesOf(GAMES));
  const moves = Array.from({ length: MAX_DURATION / 100 }, (_, step) => [100 * step + 1, "DLUR"[step % 4]]);
  const setup = { board: "B4x4|E4|E1S1E2|E4|E4", grows: false };
  const replay = replayDocument({ rules: "snake", version: 1, setup, seed: 1, duration: MAX_DURATION, moves });
  const { id } = await signIn(store, { kind: "key", value: "long" }, "long");
  await saveScore(store, { game: "snake", setting: "long", score: 1, playerId: id }, replay);
  await store.close();
}

function drawing(side) {
  const cell = (index) => `\x1b[38;5;${(index * 7) % 256};48;5;${(index * 13) % 256}m${"#%&@"[index % 4]}`;
  return Array.from(
    { length: side },
    (_, y) => `${Array.from({ length: side }, (_, x) => cell(y * side + x)).join("")}\x1b[0m\n`,
  ).join("");
}

export async function stalls() {
  const server = await startServer([], { nodeOptions: ["--require", fileWith("probe.cjs", PROBE)] });
  await storeLongReplay(server.home);
  const login = { name: "heavy", key: generateKey() };
  const longest = async () => {
    const from = server.stdout.length;
    server.child.kill("SIGUSR2");
    return Number((await eventually(() => /stall (.*)\n/.exec(server.stdout.slice(from))))[1]);
  };
  const command = (line, input) => async () => {
    const { status, stderr } = await sshRun(server, line, { ...login, input });
    if (status !== 0) throw new Error(`${line}: ${stderr}`);
  };
  const page = (path) => async () => {
    const response = await fetch(server.url + path);
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`/${path}: ${response.status}`);
  };
  /** Each step is a key and what then shows. */
  const screen = (line, steps, size) => async () => {
    const tty = await sshPlay(server, line, { ...login, ...size });
    for (const [keys, shown] of steps) {
      tty.send(keys);
      await tty.sees(shown);
      await pause(1000);
    }
    tty.link.close();
  };
  const cases = {
    "A 24-hour replay: opening, jumping and stepping back": screen("replay 1", [
      ["", "REPLAY"],
      ["9", /129\d:\d\d\//],
      [KEYS.left, "PAUSED"],
    ]),
    "Exporting that replay": command("replay export 1"),
    "Uploading a drawing of 40,000 colours": command("paint upload - --name large", drawing(200)),
    "Its SVG over SSH": command("paint export large --format svg"),
    "Its ANSI file": command("paint export large --format ans"),
    "Publishing it": command("paint publish large"),
    "Its SVG on the web": page("drawing.svg?name=large"),
    "Its PNG": page("drawing.png?name=large"),
    "Opening it in Paint": screen("paint large", [["", "large"]]),
    "The canvas as a GIF": page("place.gif"),
    "The autopilot on 198 x 198, at full speed": screen("snake --size 198x198 --bot smart", [
      ["", "a second"],
      [KEYS.up.repeat(5), "3000 a second"],
    ]),
    "Snake in a window of 400 x 150": screen("snake --size 198x198", [["", "Score"]], { width: 400, height: 150 }),
    "Uploading a map of 250,000 coins": command("coinfall upload - --name gold", `${"o".repeat(100)}\n`.repeat(2500)),
    "Reviewing a Connect 4 game": command("connect4 review 4444443265"),
  };
  // The first use of anything also loads and compiles it.
  await screen("snake arena", [["", "Esc"]])();
  for (const [name, work] of Object.entries(cases)) {
    await longest();
    await work();
    report(name, await longest(), "ms", "50");
  }
  closeServers();
}
