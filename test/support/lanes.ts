import { readFileSync } from "node:fs";

function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // The process has ended.
    return "";
  }
}

/** The IDs of the processes in which that process runs its games, by their lanes. Linux only. */
export function lanesOf(parent = process.pid) {
  const children = read(`/proc/${parent}/task/${parent}/children`).split(" ").filter(Boolean);
  return Object.fromEntries(
    children.flatMap((pid) => {
      const [, lane] = /games-worker\.cjs\0\d+\0(\w+)/.exec(read(`/proc/${pid}/cmdline`)) ?? [];
      return lane ? [[lane, Number(pid)]] : [];
    }),
  );
}
