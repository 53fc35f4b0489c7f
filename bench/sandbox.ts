import { spawnSync } from "node:child_process";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { peakMemory, sandboxProcesses } from "../test/support/sandbox.ts";
import { cpuTime, median, report } from "./measure.ts";

const board = Array.from({ length: 6 }, () => Array(7).fill(0));
const STATE = JSON.stringify({ game: { id: "1", timeout: 2000 }, rows: 6, columns: 7, moves: "", board, you: 1 });

const RANDOM = {
  python: `import random
def agent(obs, config):
    return random.choice([c for c in range(config.columns) if obs.board[c] == 0])`,
  javascript: "export const move = (state) => 1 + Math.floor(Math.random() * state.columns);",
};

/** A plain negamax, as a student would write it. */
const SEARCH = `
def wins(board, row, column, mark):
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        count = 1
        for sign in (1, -1):
            r, c = row + sign * down, column + sign * right
            while 0 <= r < len(board) and 0 <= c < 7 and board[r][c] == mark:
                count += 1
                r, c = r + sign * down, c + sign * right
        if count >= 4:
            return True
    return False

def search(board, mark, depth):
    if depth == 0:
        return sum(row.count(mark) - abs(row[3] - mark) for row in board)
    scores = []
    for column in range(7):
        if board[0][column] == 0:
            row = max(r for r in range(6) if board[r][column] == 0)
            board[row][column] = mark
            scores.append(1000 if wins(board, row, column, mark) else -search(board, 3 - mark, depth - 1))
            board[row][column] = 0
    return max(scores, default=0)

def move(state):
    return search(state["board"], 1, 5)
`;

const NATIVE = `${SEARCH}
import json, time
for _ in range(9):
    started = time.process_time()
    move(json.loads('${STATE}'))
    print((time.process_time() - started) * 1000)`;

async function move(bot) {
  const answer = await bot.call("move", STATE, 10_000);
  if (answer.fault) throw new Error(answer.fault.message);
  return answer.time;
}

export async function sandbox() {
  const closed = new AbortController();
  const box = new Sandbox(closed.signal);
  const total = (measure) => sandboxProcesses().reduce((sum, pid) => sum + measure(pid), 0);
  async function play(program, moves, count = 1, isBackground = () => false) {
    const games = Array.from({ length: count }, () => new AbortController());
    const bots = games.map(({ signal }, seed) =>
      box.open(program, { seed, owner: String(seed), background: isBackground(seed) }, signal),
    );
    const times = [];
    for (let turn = 0; turn < moves; turn++) times.push(...(await Promise.all(bots.map(move))));
    for (const game of games) game.abort();
    return times;
  }

  for (const [language, source] of Object.entries(RANDOM).reverse()) {
    let started = performance.now();
    await play({ language, source }, 1);
    report(`The first answer in ${language}, from cold`, performance.now() - started, "ms");
    started = performance.now();
    const before = total(cpuTime);
    for (let game = 0; game < 200; game++) await play({ language, source }, 11);
    const target = language === "python" ? "48 for a whole game" : "";
    report("  a fresh bot and 11 random moves", (performance.now() - started) / 200, "ms", target);
    report("  the sandbox's CPU time for that", (total(cpuTime) - before) / 200, "ms");
  }

  const times = await play({ language: "python", source: SEARCH }, 15);
  report("A Python search, the first time", times[0], "ms");
  report("  the median of 15", median(times), "ms");
  const native = spawnSync("python3", ["-c", NATIVE], { encoding: "utf8" });
  if (native.status === 0)
    report(
      "  as a share of python3's CPU time",
      median(times) / median(native.stdout.trim().split("\n").map(Number)),
      "x",
      "2.5",
    );

  for (const count of [60, 600]) {
    const started = performance.now();
    await play({ language: "python", source: RANDOM.python }, 3, count, (index) => index % 2 === 1);
    report(`${count} Python bots at once in both processes: peak memory`, total(peakMemory), "MB", "600");
    report("  a move", (performance.now() - started) / count / 3, "ms");
  }
  closed.abort();
}
