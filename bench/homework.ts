import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import pLimit from "p-limit";
import { fileWith } from "../test/support/commands.ts";
import { closeServers, sshRun, startServer } from "../test/support/server.ts";
import { report } from "./measure.ts";

const GOALS = ["random:7/10=4", "easy:5/10=3", "medium:3/10=3"];

/** The starter with a search of that many moves in place of its last line. */
function searching(depth) {
  return `${readFileSync("examples/bots/connect4.py", "utf8").replace("return free[0] + 1", `return 1 + max(free, key=lambda column: after(board, column, you, ${depth}))`)}

def after(board, column, player, depth):
    if wins(board, column, player):
        return depth
    if depth == 1:
        return 0
    row = max(y for y in range(len(board)) if board[y][column] == 0)
    board[row][column] = player
    answers = [after(board, x, 3 - player, depth - 1) for x in range(len(board[0])) if board[0][x] == 0]
    board[row][column] = 0
    return -max(answers, default=0)
`;
}

const BOTS = [
  ["python", readFileSync("examples/bots/connect4.py", "utf8")],
  ["javascript", readFileSync("examples/bots/connect4.mjs", "utf8")],
  ["python", searching(2)],
  ["python", searching(3)],
];

async function succeeding(command) {
  const { status, stdout, stderr } = await command;
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** From the start of a server that was down at the deadline. Its ladder plays the same bots meanwhile. */
async function marking(students) {
  const first = await startServer();
  const admin = (...words) => succeeding(first.admin(...words));
  const list = ["Name,ID", ...Array.from({ length: students }, (_, index) => `Student Number${index},${1000 + index}`)];
  const cards = JSON.parse(await admin("roster", "import", fileWith("class.csv", list.join("\n")), "--json"));
  await admin("assignment", "create", "hw", "--game", "connect4", "--due", "2999-01-01", "--goal", ...GOALS);
  await pLimit(4).map(cards, ({ code }, index) => {
    const [language, input] = BOTS[index % BOTS.length];
    const command = `bot submit - --name bot${index} --game connect4 --language ${language} --assignment hw`;
    return succeeding(sshRun(first, command, { name: code, input: `${input}\n${"\n".repeat(index)}` }));
  });
  first.child.kill();
  await first.exited;
  const database = new Database(join(first.home, "arcade.db"));
  database.exec(`update assignments set due = ${Date.now()}`);
  database.close();
  const started = performance.now();
  await startServer([], { home: first.home });
  const marks = JSON.parse(await admin("assignment", "marks", "hw", "--wait", "--json"));
  const seconds = (performance.now() - started) / 1000;
  closeServers();
  if (marks.some(({ status }) => status !== "marked")) throw new Error("Not all are marked.");
  const results = marks.map(({ goals }, index) => `${index % BOTS.length}: ${goals.map(({ wins }) => wins)}`);
  report(`Marking ${students} students, three goals of ten games`, seconds, "s", String(10 * students));
  report(`  different results among the ${BOTS.length} programs`, new Set(results).size, "", String(BOTS.length));
  return seconds;
}

export async function homework(...sizes) {
  const times = [];
  for (const students of sizes.length > 0 ? sizes : [30, 300]) times.push(await marking(Number(students)));
  if (sizes.length === 0) report("300 as a multiple of 30", times[1] / times[0], "", "10");
}
