// Large inputs, in processes whose heap is smaller than they are.
import { expect, test } from "vitest";
import { environment, eventually, fileWith, run, scratch, script, start } from "../support/commands.ts";

test("solve takes any number of blank lines in bounded memory", async () => {
  const solving = start(
    process.execPath,
    ["--max-old-space-size=64", ...script(["arcade", "connect4", "solve", "--rows", "4", "--columns", "4"])],
    { env: environment(scratch()) },
  );
  solving.child.stdin.end(`${"\n".repeat(3e6)}1\n`);
  await eventually(() => solving.stdout.length > 3000 || solving.stderr);
  solving.child.kill("SIGKILL");
  expect([solving.stdout.slice(0, 6), solving.stderr]).toEqual([" 0\n 0\n", ""]);
});

test("a trace file needs less memory than its size", async () => {
  const trace = { description: "x".repeat(2000), board: "?", seed: 1, snake_grows: 0, key_input: "" };
  const text = JSON.stringify({ ...trace, output: { board_error: "BAD_CHAR" } });
  const file = fileWith("many.json", `{${Array.from({ length: 20_000 }, (_, n) => `"t${n}":${text}`)}}`);
  const { stdout } = await run(scratch(), ["arcade", "snake", "check", file], {
    env: { NODE_OPTIONS: "--max-old-space-size=32" },
  });
  expect(stdout).toBe("20000 passed, 0 failed\n");
});
