import { readFileSync } from "node:fs";

/** The IDs of the sandbox processes that a process has started. Linux only. */
export function sandboxProcesses(parent = process.pid) {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").split(" ").filter(Boolean);
  return children.map(Number).filter((pid) => commandOf(pid).includes("sandbox-worker"));
}

/** Empty once the process has ended. */
export function commandOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

/** The most memory that a process has had, in MB. */
export function peakMemory(pid) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}
