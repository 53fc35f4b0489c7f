import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Board, STANDARD } from "../src/games/connect4/board.ts";
import { chooseMove, perfectMove } from "../src/games/connect4/solver/connect4-worker.ts";
import { environment, execute, scratch, script } from "../test/support/commands.ts";
import { percentile, report } from "./measure.ts";

const SETS = { Test_L1_R1: 1000, Test_L2_R2: 1000, Test_L1_R2: 200, Test_L1_R3: 20 };

async function runTimed(command, input) {
  const { status, stdout, stderr } = await execute(
    "bash",
    ["-c", 'TIMEFORMAT="cpu %U %S"; time "$@"', "-", ...command],
    {
      input,
      env: environment(scratch()),
    },
  );
  if (status !== 0) throw new Error(`${command.join(" ")}: ${stderr}`);
  const [, user, system] = /cpu (\S+) (\S+)/.exec(stderr);
  return { stdout, seconds: Number(user) + Number(system) };
}

/** The CPU seconds of a whole process, which must give these answers. */
async function timed(command, lines) {
  const { stdout, seconds } = await runTimed(command, lines.map((line) => `${line.split(" ")[0]}\n`).join(""));
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => line.split(" ").slice(0, 2).join(" "));
  if (answers.join() !== lines.join()) throw new Error(`${command.join(" ")} gave other answers than the set has.`);
  return seconds;
}

/** Against a player who makes the medium level's moves, and one in five of the easy level's. */
function perfectMoves(games) {
  const times = [];
  for (let game = 0; game < games; game++) {
    const board = new Board(STANDARD);
    while (!board.won && board.empties > 0) {
      const perfect = board.turn === game % 2;
      const started = performance.now();
      const level = Math.random() < 0.2 ? "easy" : "medium";
      const position = { ...STANDARD, played: board.played };
      board.drop(perfect ? perfectMove({ ...position, budget: Infinity }) : chooseMove({ ...position, level }));
      if (perfect) times.push(performance.now() - started);
    }
    if (game % 2 === 0 && !(board.won && board.turn === 1)) throw new Error(`It did not win: ${board.played}`);
  }
  return times;
}

/** After the first, these are the hardest openings that a search of 400 found, played on by the moves that keep them hardest. */
const HARD_GAMES = ["14261573", "623551127", "6235511275", "62355112752", "6235511275215657", "6275511225315657"];

/** `folder` has Pascal Pons' test sets. Each peer is a program that answers lines as `arcade connect4 solve` does. */
export async function solver(folder, ...peers) {
  const times = perfectMoves(200);
  report(`The perfect level's move, 99th percentile of ${times.length}`, percentile(times, 0.99), "ms");
  report("Its slowest", Math.max(...times), "ms", "1000");
  const reviews = [];
  for (const game of HARD_GAMES)
    reviews.push((await runTimed([process.execPath, ...script(["arcade", "connect4", "review", game])])).seconds);
  report("The slowest review, CPU time of the whole process", Math.max(...reviews), "s", "3");
  for (const [set, count] of folder ? Object.entries(SETS) : []) {
    const lines = readFileSync(join(folder, set), "utf8").trim().split(/\r?\n/).slice(0, count);
    const ours = await timed([process.execPath, ...script(["arcade", "connect4", "solve", "--no-book"])], lines);
    report(`${set}, ${count} lines: CPU time`, ours, "s");
    for (const peer of peers)
      report(`  as a share of that of ${peer}`, ours / (await timed([resolve(peer)], lines)), "x");
  }
}
