import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { environment, eventually, execute, fileWith, pause, scratch, script } from "../test/support/commands.ts";
import { peakMemory, sandboxProcesses } from "../test/support/sandbox.ts";
import { closeServers, generateKey, sshRun, startServer } from "../test/support/server.ts";
import { KEYS, spawnInPty } from "../test/support/tty.ts";
import { crowd, latenessFrom } from "./load.ts";
import { cpuTime, median, report, timeUntil } from "./measure.ts";

const GAMES = 500;
const BOTS = 60;
const PLACING_GAMES = 30;

const RANDOM_AGENT = `import random

def agent(obs, config):
    return random.choice([column for column in range(config.columns) if obs.board[column] == 0])
`;

/** The whole command, with its sandbox, is kept to one core. */
async function series() {
  const agent = fileWith("agent.py", RANDOM_AGENT);
  const play = ["arcade", "bot", "play", "--game", "connect4", "--bot", agent, "--bot", agent, "--games", `${GAMES}`];
  const started = performance.now();
  const { stdout, stderr } = await execute("taskset", ["-c", "0", process.execPath, ...script([...play, "--json"])], {
    env: environment(scratch()),
  });
  if (stderr || JSON.parse(stdout).some(({ faults }) => faults > 0)) throw new Error(stderr);
  report(`A game of two random Python agents, mean of ${GAMES}`, (performance.now() - started) / GAMES, "ms", "48");
}

/** The starter, which at each move only thinks with this chance, and otherwise takes any column. */
function gradedBot(language, care) {
  if (language === "python")
    return `${readFileSync("examples/bots/connect4.py", "utf8").replace("def move", "def think")}
import random
def move(state):
    free = [column + 1 for column, cell in enumerate(state["board"][0]) if cell == 0]
    return think(state) if random.random() < ${care} else random.choice(free)`;
  return `${readFileSync("examples/bots/connect4.mjs", "utf8").replace("export function move", "function think")}
export function move(state) {
  const free = state.board[0].flatMap((cell, column) => (cell === 0 ? column + 1 : []));
  return Math.random() < ${care} ? think(state) : free[Math.floor(Math.random() * free.length)];
}`;
}

async function ask(server, command, options) {
  const { stdout, stderr } = await sshRun(server, `${command} --json`, options);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

function submit(server, name, language, care, key = generateKey()) {
  const command = `bot submit - --name ${name} --game connect4 --language ${language}`;
  return ask(server, command, { key, input: gradedBot(language, care) });
}

/** From the start of handing in, over SSH, until the bot's first game is listed. */
async function firstResult(server, name) {
  const key = generateKey();
  const started = performance.now();
  await submit(server, name, "python", 1, key);
  while ((await ask(server, `bot games ${name}`)).length === 0) await pause(50);
  const time = performance.now() - started;
  await sshRun(server, `bot remove ${name}`, { key });
  return time;
}

/** Spearman's, of a list of different numbers with their places in it. */
function rankCorrelation(values) {
  const sorted = values.map((value, index) => ({ value, index })).sort((a, b) => a.value - b.value);
  const squares = sorted.reduce((sum, { index }, rank) => sum + (rank - index) ** 2, 0);
  return 1 - (6 * squares) / (values.length * (values.length ** 2 - 1));
}

function residentMemory(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

async function placing() {
  const server = await startServer(["--per-address", "0", "--metrics-port", "0"]);
  report("A bot's first result, with no sandbox started", await firstResult(server, "cold"), "ms");
  const warm = [];
  for (let round = 0; round < 5; round++) warm.push(await firstResult(server, `warm${round}`));
  report("  with the sandbox warm, worst of 5", Math.max(...warm), "ms", "3000");
  const players = await crowd(server, "SSH", 100, 5000);
  const lateness = await latenessFrom(server);
  const [started, cpu] = [performance.now(), cpuTime(server.child.pid)];
  const grades = Array.from({ length: BOTS }, (_, grade) => grade);
  // Neither the order of handing in nor that of the names gives away the true one.
  const nameOf = (grade) => `bot${(23 * grade) % BOTS}`;
  await pLimit(4).map(
    grades.toSorted(() => Math.random() - 0.5),
    (grade) => submit(server, nameOf(grade), grade % 2 ? "python" : "javascript", Math.sqrt(grade / (BOTS - 1))),
  );
  report(`  while ${BOTS} others are being placed`, await firstResult(server, "late"), "ms", "3000");
  // A settled bot plays on as the opponent of others, which must not count here.
  const ratings = new Map();
  const look = async () => {
    await pause(500);
    const standings = (await ask(server, "ladder connect4")).filter(({ owner }) => owner);
    for (const { name, rating, games } of standings) if (games <= PLACING_GAMES) ratings.set(name, rating);
    return standings.every(({ settled }) => settled) && standings;
  };
  const standings = await eventually(look, () => "the ladder to settle", 900_000);
  const seconds = (performance.now() - started) / 1000;
  report(`${BOTS} graded bots, from handing in until all are settled`, seconds, "s");
  const correlation = rankCorrelation(grades.map((grade) => ratings.get(nameOf(grade))));
  report(`  rank correlation after at most ${PLACING_GAMES} games each`, correlation, "", "0.9");
  report("  games of each in the end, median", median(standings.map(({ games }) => games)), "");
  report("  the most", Math.max(...standings.map(({ games }) => games)), "");
  report("  tick lateness of 100 in the arena, 99th percentile, at most", await lateness(), "ms", "50");
  report("  the server's CPU", (cpuTime(server.child.pid) - cpu) / seconds / 10, "%");
  const total = (measure) => sandboxProcesses(server.child.pid).reduce((sum, pid) => sum + measure(pid), 0);
  report("  the sum of the sandbox processes' peaks", total(peakMemory), "MB", "600");
  report("  and what they hold in the end", total(residentMemory), "MB");
  players.stop();
}

/** `other` is the built `arcade.js` of another release. Each has a database of its own, and they start by turns. */
async function menu(other) {
  const files = [script(["arcade"])[0], other];
  const homes = files.map(() => scratch());
  const pairs = [];
  for (let round = 0; round <= 30; round++) {
    const pair = [];
    for (const index of round % 2 ? [0, 1] : [1, 0]) {
      const tty = spawnInPty(process.execPath, [files[index]], environment(homes[index]));
      pair[index] = await timeUntil(tty, "Quit");
      tty.send(KEYS.interrupt);
      await tty.exit();
    }
    if (round > 0) pairs.push(pair);
  }
  report("The menu's first frame, median of 30", median(pairs.map(([ours]) => ours)), "ms");
  report("  as a ratio to the other release's", median(pairs.map(([ours, theirs]) => ours / theirs)), "x", "1");
}

/** `part` is series, placing, or menu with another release's folder. */
export async function ladder(part, folder) {
  try {
    if (part === "menu") await menu(join(folder, "dist/arcade.js"));
    if (!part || part === "series") await series();
    if (!part || part === "placing") await placing();
    report("The machine's load over the last minute", loadavg()[0], "");
  } finally {
    closeServers();
  }
}
