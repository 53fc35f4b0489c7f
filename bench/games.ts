// Handed-in games on a real server, played by SSH clients in this process.

import { readFileSync } from "node:fs";
import { playOut } from "../src/runtime/agent-pace.ts";
import { trialMatch } from "../src/runtime/match.ts";
import { GameSandbox } from "../src/sandbox/sandbox.ts";
import { eventually, pause } from "../test/support/commands.ts";
import { processesOf } from "../test/support/lanes.ts";
import { closeServers, generateKey, sshPlay, sshRun } from "../test/support/server.ts";
import { measuredServer } from "./hosting.ts";
import { cpuTime, median, percentile, report } from "./measure.ts";

const PEOPLE = 60;
const GAMES = 20;
/** A game shows its count of moves and of ticks as one letter each, from alphabets that nothing else on the screen has. */
const MOVES = 0x430;
const TICKS = 0x3b1;
const TICK_LETTER = /[α-π]/;

/** A board of cells with walls and 20 movers, a map of 24 x 24 pixels and a status line, at ten ticks a second. */
export const sourceOf = (id, tick = "") => `
const [COLUMNS, ROWS] = [24, 20];
const COLORS = ["red", "yellow", "cyan", "purple"];
export default {
  kind: "solo", id: "${id}", title: "Swarm", version: 1, tagline: "For a benchmark.", hints: { "←→": "move" },
  start: (random) => {
    const spot = () => ({ x: random.int(COLUMNS), y: random.int(ROWS) });
    return { x: 0, moves: 0, ticks: 0, score: 0, walls: Array.from({ length: 30 }, spot), movers: Array.from({ length: 20 }, spot) };
  },
  key: (key) => ({ left: -1, right: 1 })[key],
  move(state, step) { state.x = (state.x + step + COLUMNS) % COLUMNS; state.moves++; },
  interval: () => 100,
  tick(state, random) {
    state.ticks++;
    for (const mover of state.movers) {
      const [x, y] = [(mover.x + random.int(3) - 1 + COLUMNS) % COLUMNS, (mover.y + 1) % ROWS];
      if (!state.walls.some((wall) => wall.x === x && wall.y === y)) Object.assign(mover, { x, y });
      if (mover.x === state.x && mover.y === ROWS - 1) state.score++;
    }
    ${tick}
  },
  isOver: () => false,
  score: (state) => state.score,
  draw(canvas, state, { best }) {
    canvas.status("SWARM", "green", { Score: state.score, Best: best });
    const board = canvas.part(0, 1, 52).cells(COLUMNS, ROWS, "faint");
    for (const { x, y } of state.walls) board.at(x, y).fill("muted");
    for (const [index, { x, y }] of state.movers.entries()) board.at(x, y).text(0, 0, "<>", { color: COLORS[index % 4] });
    board.at(state.x, ROWS - 1).fill("green");
    const side = canvas.part(53, 1, 26, 14).box("Map");
    const taken = new Set(state.movers.map(({ x, y }) => x + COLUMNS * y));
    side.pixels(24, 24, (x, y) => (taken.has(x + COLUMNS * y) ? "orange" : y > 20 ? "darkGreen" : undefined));
    canvas.text(53, 16, String.fromCharCode(${MOVES} + (state.moves % 32), 32, ${TICKS} + (state.ticks % 16)));
  },
};`;

const FAULTY = {
  looping: "if (state.ticks === 2) for (;;);",
  greedy: "if (state.ticks === 2) for (state.all = []; ; ) state.all.push(new Uint8Array(2 ** 20).fill(1));",
};

/** A terminal that answers status queries, and hands all else to `watch`. */
function listener(watch) {
  const tty = {
    receive(text) {
      if (text.includes("\x1b[5n")) tty.link.send("\x1b[0n");
      watch(text);
    },
  };
  return tty;
}

/** Presses about two keys a second, and times each until its letter comes. */
async function player(server, id, seen) {
  let [moves, arrived, started] = [0, undefined, false];
  const tty = listener((text) => {
    started = started || TICK_LETTER.test(text);
    if (TICK_LETTER.test(text)) seen.frames++;
    if (text.includes(String.fromCharCode(MOVES + (moves % 32)))) arrived?.();
  });
  await sshPlay(server, `${id} --seed 1`, { tty, readyTimeout: 120_000 });
  await eventually(() => started);
  const press = async () => {
    const sent = performance.now();
    moves++;
    tty.link.send("\x1b[C");
    await new Promise((resolve) => (arrived = resolve));
    seen.times.push(performance.now() - sent);
    setTimeout(press, 250 + 500 * Math.random());
  };
  setTimeout(press, 500 * Math.random());
}

const residentOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const memoryOf = ({ child: { pid } }) =>
  sum([pid, ...processesOf("quick", pid), ...processesOf("heavy", pid)].map(residentOf));

/** Returns a function that tells the CPU time since then, of the server and of its quick lane. */
function cpuMeter({ child: { pid } }) {
  const read = () => [cpuTime(pid), sum(processesOf("quick", pid).map(cpuTime))];
  const before = read();
  return () => read().map((time, index) => time - before[index]);
}

async function measure(server, seen, seconds, rate = 10) {
  const used = cpuMeter(server);
  Object.assign(seen, { frames: 0, times: [] });
  await pause(1000 * seconds);
  const [own, lane] = used();
  const { frames, times } = seen;
  report("Frames delivered", (100 * frames) / rate / PEOPLE / seconds, "%", "99");
  if (times.length > 0) {
    report("Key to screen, median", median(times), "ms");
    report("Key to screen, 99th percentile", percentile(times, 0.99), "ms", "50");
  }
  report("The server's CPU", own / seconds / 10, "%");
  report("The quick lane's CPU", lane / seconds / 10, "%");
  report("The server's CPU for each frame or key", (1000 * own) / (frames + times.length), "µs");
  report("The quick lane's", (1000 * lane) / (frames + times.length), "µs");
}

async function handIn(server, id, source) {
  const key = generateKey();
  for (const command of ["games submit -", `games publish ${id}`]) {
    const { status, stderr } = await sshRun(server, command, { key, name: `by-${id}`, input: source });
    if (status !== 0) throw new Error(`${command}: ${stderr}`);
  }
}

async function solo(seconds) {
  const server = await measuredServer();
  const ids = Array.from({ length: GAMES }, (_, index) => `swarm-${index}`);
  for (const id of ids) await handIn(server, id, sourceOf(id));
  for (const [id, tick] of Object.entries(FAULTY)) await handIn(server, id, sourceOf(id, tick));
  const before = memoryOf(server);
  const seen = { frames: 0, times: [] };
  for (let round = 0; round < PEOPLE / GAMES; round++) await Promise.all(ids.map((id) => player(server, id, seen)));
  await pause(5000);
  console.log(` ${PEOPLE} people in ${GAMES} games`);
  await measure(server, seen, seconds);
  report("Resident memory for each running game", (memoryOf(server) - before) / PEOPLE, "MB", "10");

  console.log(" The same, while one game loops and another fills its memory, again and again");
  let [faults, going] = [0, true];
  const restart = async (id) => {
    for (; going; faults++) await (await sshPlay(server, `${id} --seed 1`, { tty: listener(() => {}) })).link.exited;
  };
  for (const id of Object.keys(FAULTY)) restart(id).catch(() => {});
  await measure(server, seen, seconds);
  going = false;
  report("Matches that were ended", faults, "");
  closeServers();
}

/** All answer the first question within two seconds, and each answer changes everybody's picture. */
async function quiz() {
  const server = await measuredServer();
  const join = async () => {
    let asked = false;
    let answered = () => {};
    const tty = listener((text) => {
      asked ||= text.includes("Answer");
      if (text.includes("said")) answered();
    });
    await sshPlay(server, "quiz quick --seconds 60", { tty, readyTimeout: 120_000 });
    await eventually(() => asked);
    return async () => {
      await pause(2000 * Math.random());
      const sent = performance.now();
      tty.link.send("no idea\r");
      await new Promise((resolve) => (answered = resolve));
      return performance.now() - sent;
    };
  };
  const people = await Promise.all(Array.from({ length: PEOPLE }, join));
  await pause(3000);
  const used = cpuMeter(server);
  // One does not answer, so that the question stays.
  const times = await Promise.all(people.slice(1).map((answer) => answer()));
  const [own, lane] = used();
  console.log(` ${PEOPLE} people in one room of the quiz, who all answer within two seconds`);
  report("Answer to screen, median", median(times), "ms");
  report("Answer to screen, slowest", percentile(times, 1), "ms");
  report("The server's CPU time", own, "ms");
  report("The quick lane's", lane, "ms");
  closeServers();
}

/** The computer that any game with `legal` gets. Its first moves also pay for starting its process. */
async function computer(count) {
  const ended = new AbortController();
  const sandbox = new GameSandbox(ended.signal);
  const program = { language: "javascript", source: readFileSync("examples/reversi.mjs", "utf8") } as const;
  const use = { owner: "bench", fail: ({ message }) => new Error(message) };
  const game = sandbox.define(await sandbox.describe(program, use), { ...use, hash: "", load: async () => program });
  let [wins, moves] = [0, 0];
  for (let seed = 0; seed < count; seed++) {
    const match = trialMatch(game, seed);
    for (const seat of [0, 1]) match.seatBot(seat, seat === seed % 2 ? "smart" : "random", seed, ended.signal);
    await playOut(match);
    wins += Number(match.outcome.winner === seed % 2);
    moves += match.entries.length / 2;
  }
  console.log(` smart against random in ${count} games of Reversi`);
  report("Wins", wins, "");
  report("CPU time for a move", sum(processesOf("search").map(cpuTime)) / moves, "ms");
  ended.abort();
}

/** `size` is in seconds, or for the computer in games. */
export async function games(part, size) {
  if (!part || part === "solo") await solo(Number(size ?? 20));
  if (!part || part === "quiz") await quiz();
  if (part === "computer") await computer(Number(size ?? 6));
}
