import { loadavg } from "node:os";
import pLimit from "p-limit";
import { request } from "../src/app/cli/http-client.ts";
import { enterBySsh, hungrySnake, newLogin, serveBot } from "../test/support/bots.ts";
import { eventually, execute, pause } from "../test/support/commands.ts";
import { closeServers, sshPlay, startServer } from "../test/support/server.ts";
import { latenessFrom } from "./load.ts";
import { cpuTime, median, percentile, report } from "./measure.ts";

/** The contest's snakes give up after this many. */
const TURNS = 100;
const GAMES = 10;
const SIDE = 19;

/** Circles in its corner of four cells until it starves, so that every game is a hundred cheap turns. */
function circling({ turn }) {
  return { move: ["up", "right", "down", "left"][turn % 4] };
}

/**
 * A snake alone is asked for its next move as soon as it has answered. So the time from an answer to the next request is
 * all that is not the bot's: OpenSSH both ways, the host's HTTP and SSH, the rules, and making the request.
 */
async function addedTime(server, login) {
  const gaps = [];
  const last = { answeredAt: 0, body: "" };
  const bot = await serveBot((body) => {
    // The ladder's games have two snakes.
    if (body.game.ruleset.name !== "solo") return { move: "up" };
    if (body.turn > 0) gaps.push(performance.now() - last.answeredAt);
    Object.assign(last, { body: JSON.stringify(body), answeredAt: performance.now() });
    return circling(body);
  });
  const ssh = await enterBySsh(login, "ada", `80:127.0.0.1:${bot.port}`, "bot enter timed --game snake");
  const play = () => execute("ssh", [...login, "127.0.0.1", `snake battle --bot timed --games ${GAMES}`]);
  await play();
  gaps.length = 0;
  const cpu = cpuTime(server.child.pid);
  await play();
  const tunnelled = gaps.splice(0);
  report(`From an answer to the next request, median of ${tunnelled.length}`, median(tunnelled), "ms", "2");
  report("  99th percentile", percentile(tunnelled, 0.99), "ms");
  report("  the server's CPU for a move", (cpuTime(server.child.pid) - cpu) / tunnelled.length, "ms");
  for (let move = 0; move < 1000; move++) await request(new URL(`http://127.0.0.1:${bot.port}/move`), last.body, 5000);
  report("  the same for bare HTTP, without ssh or the arcade", median(gaps), "ms");
  ssh.child.kill();
  bot.close();
}

/** The bots answer at once, which is the most work for the host. Somebody in the arena keeps the ticks coming. */
async function contest(server, count) {
  let moves = 0;
  const think = hungrySnake(TURNS);
  let first = 0;
  const bot = await serveBot((body) => {
    // The ladder plays on a smaller board, until the contest starts.
    if (body.board.width !== SIDE) return { move: "up" };
    if (moves++ === 0) first = performance.now();
    return think(body);
  });
  await server.admin(
    "event",
    "create",
    "cup",
    "--game",
    "snake-battle",
    "--bots",
    "--break",
    "0",
    "--size",
    `${SIDE}x${SIDE}`,
  );
  const terminals = [];
  try {
    const enter = async (number) => {
      const command = `bot enter bot${number} --game snake --event cup`;
      terminals.push(await enterBySsh(await newLogin(server), `owner${number}`, `80:127.0.0.1:${bot.port}`, command));
    };
    await pLimit(6).map([...Array(count).keys()], enter);
    const arena = await sshPlay(server, "snake arena");
    await arena.sees("Esc");
    await pause(2000);
    const lateness = await latenessFrom(server);
    const cpu = cpuTime(server.child.pid);
    await server.admin("event", "start", "cup");
    const finalPlayed = () => terminals.some(({ stdout }) => stdout.includes("Watch it on the big screen"));
    await eventually(finalPlayed, () => "the final", 120_000);
    report(`A contest of ${count} bots, ${moves} moves, until its final is played`, performance.now() - first, "ms");
    report("  the server's CPU for a move", (cpuTime(server.child.pid) - cpu) / moves, "ms");
    report("  the worst tick lateness meanwhile, at most", await lateness(1), "ms", "50");
    const faulty = terminals.filter(({ stdout }) => /\d faults?,/.test(stdout));
    report("  bots that had a fault", faulty.length, "", "0");
  } finally {
    for (const { child } of terminals) child.kill();
    bot.close();
  }
}

export async function bots(count = 60) {
  const server = await startServer(["--per-address", "0", "--metrics-port", "0"]);
  try {
    await addedTime(server, await newLogin(server));
    await contest(server, Number(count));
    report("The machine's load over the last minute", loadavg()[0], "");
  } finally {
    closeServers();
  }
}
