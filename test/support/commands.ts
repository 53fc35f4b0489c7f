import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = process.cwd();

export function scratch() {
  return mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), "ttycade-"));
}

export function fileWith(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export function environment(home, more = {}) {
  return { PATH: process.env.PATH, TERM: "xterm-256color", ARCADE_HOME: home, ...more };
}

/** The arguments that make Node run one of the built commands. */
export function script([command, ...args]) {
  return [join(ROOT, "dist", `${command}.js`), ...args];
}

/** Starts a program on pipes. What it has printed so far is in `stdout` and `stderr`. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, options);
  const running = {
    child,
    stdout: "",
    stderr: "",
    exited: new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (status, signal) =>
        resolve({ status: status ?? signal, stdout: running.stdout, stderr: running.stderr }),
      );
    }),
  };
  child.stdin.on("error", () => {});
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      running[name] += text;
    });
  }
  return running;
}

export function execute(program, args, { input = "", ...options } = {}) {
  const { child, exited } = start(program, args, options);
  child.stdin.end(input);
  return exited;
}

/** Runs one of our commands through pipes. */
export function run(home, command, { env, ...options } = {}) {
  return execute(process.execPath, script(command), { env: environment(home, env), ...options });
}

export async function json(home, command, options) {
  const { stdout, stderr } = await run(home, [...command, "--json"], options);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Taken before any test replaces the clock, so that waiting for a real database or process still works then. */
const real = { setTimeout, now: Date.now };

export const pause = (milliseconds) => new Promise((resolve) => real.setTimeout.call(undefined, resolve, milliseconds));

/** Waits until `check` returns something truthy, and returns that. */
export async function eventually(
  check,
  describe = () => String(check),
  patience = Number(process.env.TEST_PATIENCE ?? 60_000),
) {
  for (const deadline = real.now() + patience; real.now() < deadline; await pause(10)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}
