// Each loop takes its whole time limit, which is too slow for the main tests.

import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { trialMatch } from "../../src/runtime/match.ts";
import { WallClock } from "../../src/runtime/wall-clock.ts";
import { eventually, fileWith, scratch } from "../support/commands.ts";
import { processesOf } from "../support/lanes.ts";
import { played, sandboxed, solo } from "../support/outside.ts";
import { closeServers, sshPlay, startServer } from "../support/server.ts";
import { closeTerminals, KEYS, play } from "../support/tty.ts";

afterAll(closeTerminals);
afterAll(closeServers);

const LOOPING = readFileSync("src/game/template.mjs", "utf8").replace("state.ticks++", "while (state);");

test("an endless loop in a game that its author tries out is stopped and named", async () => {
  const tty = play(scratch(), ["arcade", "template", "--plugin", fileWith("bad.mjs", LOOPING)], { width: 200 });
  expect(await tty.exit()).toBe(1);
  expect(tty.text).toMatch(/failed in tick: it used more than 2000 ms.*endless loop \(bad.mjs, line \d+\)/);
  expect(tty.restored).toBe(true);
});

test.each([
  ["while the file loads", solo("", "for (;;);"), /in loading: it used more than 4000 ms.*line 1\)/],
  ["in draw, that catches its end", solo("draw() { for (;;) try { for (;;); } catch {} }"), /in draw: .*endless loop/],
  ["that draws", solo("draw(c) { for (;;) c.part(0, 0); }"), /in draw: it (draws too much|used more than)/],
  ["that prints", solo("move() { for (;;) console.log('again'); }"), /in move: .*endless loop.*line 10/],
  ["in a regular expression", solo("move() { /(a+)+$/.test('a'.repeat(60) + 'b'); }"), /in move: .*endless loop/],
  ["in a built-in", solo("move() { [].indexOf.call({ length: 2 ** 50 }, 1); }"), /in move: .*endless loop/],
  ["of promises", solo("move() { const again = () => void Promise.resolve().then(again); again(); }"), /endless loop/],
])("a loop %s ends only its own match", async (_, source, words) => {
  const other = await played(await sandboxed(solo()), [1, 1]);
  const before = processesOf("quick");
  await expect(sandboxed(source).then(played)).rejects.toThrow(words);
  await other.apply(1000, { seat: 0, move: 1 });
  expect(other.scoreOf(0)).toBe(30);
  expect(processesOf("quick")).toEqual(expect.arrayContaining(before));
});

test("nobody loses on time while the sandbox is frozen", async () => {
  const match = trialMatch(await sandboxed(readFileSync("examples/reversi.mjs", "utf8")), 1, { clock: 4 });
  const [move] = await match.instance.legal(0);
  const clock = new WallClock(match);
  clock.resume();
  for (const pid of processesOf("quick")) process.kill(pid, "SIGSTOP");
  await match.instance.key("up", 0);
  clock.send({ seat: 0, move });
  await match.settled();
  clock.stop();
  expect([match.outcome, match.entries.length]).toEqual([undefined, 1]);
});

test("a server outlives a plugin that cannot load, one that loops, and the end of its sandbox", async () => {
  const files = { "broken.mjs": "const b = ;", "looping.mjs": LOOPING, "good.mjs": solo() };
  const server = await startServer(Object.entries(files).flatMap((file) => ["--plugin", fileWith(...file)]));
  expect(server.stderr).toMatch(/Cannot load the plugin .*broken.mjs, line 1.*goes on without it/);
  const [stuck, ada] = await Promise.all(["template --seed 1", "test --seed 1"].map((line) => sshPlay(server, line)));
  await ada.sees("score 0");
  ada.send(KEYS.enter);
  await ada.sees("score 10");
  await stuck.sees("failed, and the host's log says why");
  await eventually(() => /failed in tick: it used more.*looping.mjs, line/.test(server.stderr));

  for (const [signal, score] of [
    ["SIGKILL", 20],
    ["SIGSTOP", 30],
  ]) {
    const pids = processesOf("quick", server.child.pid);
    expect(pids).not.toEqual([]);
    for (const pid of pids) process.kill(pid, signal);
    ada.send(KEYS.enter);
    await ada.sees(`score ${score}`);
  }
});
