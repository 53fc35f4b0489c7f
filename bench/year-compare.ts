// Times the same work on a tenth of a year's data and on all of it.
import { generateKey } from "../test/support/server.ts";
import { exactCpuTime, median, report } from "./measure.ts";
import { connectModerator } from "./year-host.ts";

const RUNS = 7;

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The two sizes take turns, so that both meet the same noise. A server's CPU time shows what waiting may hide. */
export async function compare(name, subjects, work, runs) {
  const pids = subjects.map((subject) => subject.child?.pid);
  const [times, used] = [subjects.map(() => []), subjects.map(() => [])];
  for (let turn = 0; turn < runs; turn++)
    for (const [index, subject] of subjects.entries()) {
      const before = pids[index] && exactCpuTime(pids[index]);
      times[index].push(await timed(() => work(subject)));
      used[index].push(pids[index] && exactCpuTime(pids[index]) - before);
    }
  const ratio = ([tenth, full]) => (median(full) / median(tenth)).toFixed(2);
  const cpu = pids[0] ? `, and ${ratio(used)} in ${median(used[1]).toFixed(1)} ms of CPU` : "";
  report(name, median(times[1]), "ms", `2 times the tenth's; is ${ratio(times)}${cpu}`);
}

async function page(server, path) {
  const response = await fetch(server.url + path);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`/${path}: ${response.status}`);
}

export async function compareServers(servers, { PAGES, COMMANDS, SCREENS }, key = generateKey()) {
  for (const path of PAGES) await compare(`GET /${path}`, servers, (server) => page(server, path), RUNS);
  const moderators = await Promise.all(servers.map((server) => connectModerator(server, key)));
  for (const line of COMMANDS) {
    const runAll = async ({ run }) => {
      for (const part of line.split("; ")) await run(part);
    };
    await compare(`ssh HOST ${line}`, moderators, runAll, RUNS);
  }
  for (const [name, steps] of Object.entries(SCREENS))
    await compare(`${name}, over SSH`, moderators, ({ look }) => look(steps), RUNS);
}
