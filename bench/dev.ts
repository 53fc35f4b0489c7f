// The time from a save to the new picture in `arcade dev`, through a real pty.
import { readFileSync, writeFileSync } from "node:fs";
import { fileWith, pause, scratch } from "../test/support/commands.ts";
import { KEYS, play } from "../test/support/tty.ts";
import { cpuTime, median, report, timeUntil } from "./measure.ts";

const SAVES = 9;
const STEP = "\x19";

/** With that of its sandbox's processes. */
function allCpuTime(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + cpuTime(child), cpuTime(pid));
}

/** Each version has a title that differs from the last in every letter, so the terminal is sent all of it. */
async function measure(label, source, flags, prepare) {
  const versionOf = (save) => source.replace('"Template"', `"${"XYZ"[save % 3].repeat(6)}"`);
  const file = fileWith("game.mjs", versionOf(0));
  const tty = play(scratch(), ["arcade", "dev", file, "--seed", "1", ...flags]);
  await tty.sees("XXXXXX");
  await prepare(tty);
  const times = [];
  const { pid } = tty.link.child;
  const before = allCpuTime(pid);
  for (let save = 1; save <= SAVES; save++) {
    await pause(100 + 7 * save);
    const drawn = timeUntil(tty, "XYZ"[save % 3].repeat(6));
    writeFileSync(file, versionOf(save));
    times.push(await drawn);
  }
  report(`${label}, median`, median(times), "ms", "500");
  report(`${label}, slowest`, Math.max(...times), "ms");
  report(`${label}, CPU time`, (allCpuTime(pid) - before) / SAVES, "ms");
  tty.send(KEYS.interrupt);
  await tty.exit();
}

/** Steps through the ticks with a move after each five, which is quicker than waiting for them. */
const playUntil = (clock, keys) => async (tty) => {
  for (let round = 0; !clock.test(tty.lines[0]); round++) {
    const before = tty.lines[0];
    tty.send(keys[round % keys.length] + STEP.repeat(5));
    await tty.until(
      () => tty.lines[0] !== before,
      () => `the game to go on:\n${tty.text}`,
    );
  }
  for (let before = ""; before !== tty.lines[0]; await pause(500)) before = tty.lines[0];
};

export async function dev() {
  const solo = readFileSync("src/game/template.mjs", "utf8")
    .replace("lives: 3", "lives: 9999")
    .replace(/interval: .*/, "interval: () => 100,");
  const party = readFileSync("src/game/template-party.mjs", "utf8").replace("[45, 20, 90]", "[600]");
  const [forty, threeMinutes, run] = [/ 0:4\d\.\d/, / 3:\d\d\.\d/, [KEYS.up, KEYS.left]];
  await measure("A game that has just begun", solo, [], async () => {});
  await measure("3 minutes alone, 10 ticks a second", solo, [], playUntil(threeMinutes, [KEYS.left, KEYS.right]));
  await measure("40 seconds with 2 bots, 5 ticks a second", party, ["--bots", "2"], playUntil(forty, run));
  await measure("3 minutes with 7 bots, 5 ticks a second", party, ["--bots", "7"], playUntil(threeMinutes, run));
}
