import { expect, test } from "vitest";
import { execute } from "../support/commands.ts";

test("the source breaks no guard", async () => {
  expect(await execute(process.execPath, ["scripts/guards.js"])).toEqual({ status: 0, stdout: "", stderr: "" });
});
