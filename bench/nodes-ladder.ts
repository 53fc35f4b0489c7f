import { Store } from "../src/db/store.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { handInBot } from "../src/features/bots/store/ownership.ts";
import { SETTLING_GAMES } from "../src/features/ladder/store/standings.ts";
import { eventually, pause, scratch } from "../test/support/commands.ts";
import { sandboxProcesses } from "../test/support/sandbox.ts";
import { closeServers, startServer } from "../test/support/server.ts";
import { cpuTime, report } from "./measure.ts";

const BOTS = 8;

/** It works for some milliseconds, as a small search would, and then takes any column. */
const sourceOf = (steps) => `export function move(state) {
  let sum = 0;
  for (let step = 0; step < ${steps}; step++) sum = (sum + step) % 7;
  const free = state.board[0].flatMap((cell, column) => (cell === 0 ? column + 1 : []));
  return free[(sum + Math.floor(Math.random() * free.length)) % free.length];
}`;

/** From handing in until all are settled. With `kills`, the first node is killed once half the games are played. */
async function settle(postgres, count, kills = false) {
  const url = await postgres.newDatabase();
  const servers = await Promise.all(Array.from({ length: count }, () => startServer(["--database", url])));
  const store = new Store(scratch(), url);
  const owners = [];
  for (let n = 0; n < BOTS; n++) owners.push(await signIn(store, { kind: "key", value: `p${n}` }, `p${n}`));
  const started = performance.now();
  const program = { language: "javascript", source: sourceOf(kills ? 50_000 : 450_000) };
  for (const { id } of owners) await handInBot(store, { ownerId: id, name: `bot${id}`, game: "connect4" }, program);
  const isSettled = async () => {
    await pause(200);
    const rows = await store.read((database) => database.selectFrom("ladder_ratings").selectAll().execute());
    const done = rows.reduce(
      (sum, { due, competitor }) => sum + (competitor.startsWith("bot") ? SETTLING_GAMES - due : 0),
      0,
    );
    if (kills && servers.length === count && done >= (BOTS * SETTLING_GAMES) / 2) servers.shift().child.kill("SIGKILL");
    return done === BOTS * SETTLING_GAMES;
  };
  await eventually(isSettled, () => "the ladder to settle", 600_000);
  const seconds = (performance.now() - started) / 1000;
  const sandboxes = servers.map(({ child }) => sandboxProcesses(child.pid));
  if (sandboxes.some((pids) => pids.length !== 1)) throw new Error("A node has not exactly one sandbox process.");
  const busiest = Math.max(...sandboxes.flat().map(cpuTime)) / 1000;
  const serving = servers.reduce((sum, { child }) => sum + cpuTime(child.pid), 0) / 1000;
  closeServers();
  await store.close();
  return { seconds, busiest, serving };
}

export async function ladder(postgres) {
  const [one, two] = [await settle(postgres, 1), await settle(postgres, 2)];
  report(`One node settles ${BOTS} bots`, one.seconds, "s");
  report("  its sandbox's CPU time", one.busiest, "s");
  report("  its own CPU time", one.serving, "s");
  report("Two nodes, as a share of that", two.seconds / one.seconds, "x", "0.65");
  report("  the busier sandbox's CPU time, as a share", two.busiest / one.busiest, "x");
  report("Quicker bots, on two nodes of which one is killed halfway", (await settle(postgres, 2, true)).seconds, "s");
}
