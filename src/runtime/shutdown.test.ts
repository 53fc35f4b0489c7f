import { expect, test } from "vitest";
import { Shutdown } from "./shutdown.ts";

test("each player is told what was saved and what was not, and of nothing else", async () => {
  const shutdown = new Shutdown(expect.unreachable);
  const saved = [];
  const protect = (playerId, what, save, signal = new AbortController().signal) =>
    shutdown.protect({ describe: () => (what ? [{ playerId, what }] : []), save }, signal);
  protect(1, "Your score", async () => saved.push(1));
  protect(1, "Your drawing", () => Promise.reject(new Error("The disk is full.")));
  protect(2, undefined, async () => saved.push(2));
  protect(3, "A game that was left", async () => saved.push(3), AbortSignal.abort());
  expect([[...(await shutdown.saveAll())], saved]).toEqual([
    [[1, ["Your score is saved.", "Your drawing was not saved: The disk is full."]]],
    [1],
  ]);
});
