import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { scratch } from "../test/support/commands.ts";
import { closeServers } from "../test/support/server.ts";
import { closeTerminals } from "../test/support/tty.ts";
import { arena } from "./arena.ts";
import { bot } from "./bot.ts";
import { bots } from "./bots.ts";
import { dev } from "./dev.ts";
import { event } from "./event.ts";
import { games } from "./games.ts";
import { hall } from "./hall.ts";
import { homework } from "./homework.ts";
import { hosting } from "./hosting.ts";
import { idle } from "./idle.ts";
import { ladder } from "./ladder.ts";
import { capacity, load, soak } from "./load.ts";
import { local } from "./local.ts";
import { nodes } from "./nodes.ts";
import { paces } from "./paces.ts";
import { place } from "./place.ts";
import { race } from "./race.ts";
import { sandbox } from "./sandbox.ts";
import { solver } from "./solver.ts";
import { stalls } from "./stalls.ts";
import { workshop } from "./workshop.ts";
import { year } from "./year.ts";

const SUITES = {
  local,
  idle,
  hosting,
  solver,
  place,
  arena,
  paces,
  race,
  bot,
  bots,
  sandbox,
  dev,
  workshop,
  ladder,
  homework,
  games,
  load,
  capacity,
  event,
  hall,
  stalls,
  year,
  nodes,
  soak,
};
const ONLY_BY_NAME = ["capacity", "nodes", "soak"];
const [name, ...args] = process.argv.slice(2);
if (name !== undefined && !(name in SUITES)) {
  console.error(`usage: npm run bench [-- ${Object.keys(SUITES).join("|")}]`);
  process.exit(2);
}

process.env.TEST_SCRATCH = scratch();
console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}`);
try {
  for (const suite of name ? [name] : Object.keys(SUITES).filter((one) => !ONLY_BY_NAME.includes(one))) {
    console.log(suite);
    await SUITES[suite](...args);
  }
} finally {
  closeTerminals();
  closeServers();
  rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
}
process.exit(0);
