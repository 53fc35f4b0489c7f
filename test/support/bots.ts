import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { environment, eventually, execute, scratch, start } from "./commands.ts";

const STEPS = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

/** Goes to the nearest food by a step that is safe, until that turn. Then it goes up until it dies. */
export function hungrySnake(lastTurn = Infinity) {
  return ({ board, you, turn }) => {
    const bodies = board.snakes.flatMap(({ body }) => body);
    const toFood = ({ x, y }) => Math.min(...board.food.map((food) => Math.abs(food.x - x) + Math.abs(food.y - y)));
    const [best] = Object.entries(STEPS)
      .map(([move, [right, up]]) => ({ move, x: you.head.x + right, y: you.head.y + up }))
      .filter(({ x, y }) => x >= 0 && y >= 0 && x < board.width && y < board.height)
      .filter(({ x, y }) => !bodies.some((cell) => cell.x === x && cell.y === y))
      .sort((one, other) => toFood(one) - toFood(other));
    return { move: (turn < lastTurn && best?.move) || "up" };
  };
}

/** Always plays the leftmost column that has room. */
export const leftmost = ({ board }) => ({ column: board[0].indexOf(0) + 1 });

/** Any bot passes the trial on entering with this, so that one which is to fail can do so in its games. */
const trialAnswer = ({ game, legal }) => game?.id === "trial" && { move: legal?.[0] ?? "up", column: 1 };

/** Enters a bot on a node of the kit. `move` gets each request for a move, and returns the answer or its text. */
export function enterBot(arcade, name, game, move, { event, owner = `${name}-owner`, ...options } = {}) {
  const requests = [];
  const tunnel = async (path, body = "{}", timeout = 0) => {
    const trial = trialAnswer(JSON.parse(body));
    if (trial) return JSON.stringify(trial);
    requests.push({ path, ...JSON.parse(body) });
    const answer = path === "move" ? await move(JSON.parse(body), timeout) : { apiversion: "1" };
    return typeof answer === "string" ? answer : JSON.stringify(answer);
  };
  const command = `bot enter ${name} --game ${game}${event ? ` --event ${event}` : ""}`;
  return Object.assign(arcade.ssh(command, { name: owner, interactive: false, tunnel, ...options }), { requests });
}

/** Like `enterBot`, and waits until it is in. */
export async function enteredBot(...entry) {
  const tty = enterBot(...entry);
  await printed(tty, "is entered");
  return tty;
}

export function printed(tty, wanted) {
  return tty.until(
    () => tty.output.includes(wanted),
    () => `"${wanted}" in:\n${tty.output}${tty.errors}`,
  );
}

/** A bot on a loopback port. `move` gets the request and the response, and may return an answer. */
export async function serveBot(move) {
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    const answer = request.url === "/move" ? trialAnswer(body) || (await move(body, response)) : { apiversion: "1" };
    if (answer) response.end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: server.address().port, close: () => server.close().closeAllConnections() };
}

/** The arguments for OpenSSH with a new key of its own, without the host. */
export async function newLogin(server) {
  const folder = scratch();
  await execute("ssh-keygen", ["-t", "ed25519", "-N", "", "-f", join(folder, "key")]);
  const settings = [
    `UserKnownHostsFile=${join(folder, "hosts")}`,
    "StrictHostKeyChecking=accept-new",
    "IdentityAgent=none",
    "LogLevel=error",
    `IdentityFile=${join(folder, "key")}`,
  ];
  return ["-F", "none", "-p", String(server.sshPort), ...settings.flatMap((setting) => ["-o", setting])];
}

/** Runs OpenSSH until it says that the bot is in. */
export async function enterBySsh(login, user, forward, command) {
  const ssh = start("ssh", [...login, "-R", forward, `${user}@127.0.0.1`, command], { env: environment(scratch()) });
  await eventually(
    () => ssh.stdout.includes("is entered"),
    () => `the bot to be entered:\n${ssh.stdout}${ssh.stderr}`,
  );
  return ssh;
}

/** Hands in that source over SSH, as `NAME-owner` unless `owner` says otherwise. */
export function submit(arcade, name, source, { game = "connect4", language = "javascript", event, owner } = {}) {
  const command = `bot submit - --name ${name} --game ${game} --language ${language}${event ? ` --event ${event}` : ""}`;
  return arcade.run(`${command} --json`, { name: owner ?? `${name}-owner`, input: source });
}

/** Like `submit`, for a file that must be taken. Returns its name and revision. */
export async function handIn(...submission) {
  const { stdout, stderr } = await submit(...submission);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** The file of a bot that plays as `leftmost` does. */
export const LEFTMOST_FILE = "export const move = ({ board }) => board[0].indexOf(0) + 1;\n";
