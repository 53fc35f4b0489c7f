import { expect, test } from "vitest";
import { playScript, snakeSteerer, spreadOver } from "../../../../test/support/paces.ts";
import { arenaGame } from "./definition.ts";

test("a newcomer who turns a little late finishes mid-table among a room's bots", () => {
  const { place } = spreadOver(9, (seed) => playScript(arenaGame, snakeSteerer("ordinary"), seed, 8));
  expect([3, 4, 5, 6]).toContain(place.median);
});
