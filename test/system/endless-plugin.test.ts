import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { fileWith, scratch } from "../support/commands.ts";
import { closeTerminals, play } from "../support/tty.ts";

afterAll(closeTerminals);

const TEMPLATE = readFileSync("src/game/template.mjs", "utf8");

test("an endless loop in a game that its author tries out is stopped and named", async () => {
  const file = fileWith("bad.mjs", TEMPLATE.replace("state.ticks++", "while (state);"));
  const tty = play(scratch(), ["arcade", "template", "--plugin", file], { width: 120 });
  expect(await tty.exit()).toBe(1);
  expect(tty.text).toContain("failed in tick: it did not return within 2 seconds");
  expect(tty.restored).toBe(true);
});
