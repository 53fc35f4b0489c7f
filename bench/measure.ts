import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

export function report(name, value, unit, target = "") {
  const figure = value.toFixed(Math.abs(value) < 10 ? 2 : Math.abs(value) < 100 ? 1 : 0);
  console.log(
    `  ${name.padEnd(58)} ${figure.padStart(8)} ${unit.padEnd(6)} ${target && `(target: ${target})`}`.trimEnd(),
  );
}

/** A process's CPU time so far, over all its threads, in milliseconds. Linux only. */
export function cpuTime(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** Not in steps of 10 ms, but without the threads that have ended. */
export function exactCpuTime(pid) {
  const nanoseconds = (thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e6;
}

/** The CPU time of these processes over the next `seconds`, in percent of one core. */
export async function cpuShare(pids, seconds) {
  const total = () => pids.reduce((sum, pid) => sum + cpuTime(pid), 0);
  const before = total();
  await setTimeout(1000 * seconds);
  return (total() - before) / seconds / 10;
}

/** Milliseconds from now until a terminal is sent output that has this text. */
export function timeUntil(tty, text = "") {
  const started = performance.now();
  const offset = tty.output.length;
  const receive = tty.receive;
  return new Promise((resolve) => {
    tty.receive = (output) => {
      const now = performance.now();
      receive.call(tty, output);
      if (!tty.output.includes(text, offset)) return;
      tty.receive = receive;
      resolve(now - started);
    };
  });
}
