import { readFileSync } from "node:fs";

function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // The process has ended.
    return "";
  }
}

/** The IDs of the processes in which that process runs the games of a lane. Linux only. */
export function processesOf(lane, parent = process.pid) {
  const children = read(`/proc/${parent}/task/${parent}/children`).split(" ").filter(Boolean);
  const laneOf = (pid) => /games-worker\.cjs\0\d+\0(\w+)/.exec(read(`/proc/${pid}/cmdline`))?.[1];
  return children.filter((pid) => laneOf(pid) === lane).map(Number);
}
