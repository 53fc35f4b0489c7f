import { expect, test } from "vitest";
import { Location } from "./location.ts";

function enter(location, game) {
  const left = new AbortController();
  location.enter({ route: { game } }, left.signal);
  return () => left.abort();
}

test("a player is in the innermost place, in whichever order places are left", () => {
  const location = new Location();
  const seen = [];
  location.changes.add(() => seen.push(location.current?.route.game));
  const [outer, middle, inner] = ["outer", "middle", "inner"].map((game) => enter(location, game));
  for (const leave of [middle, inner, outer]) leave();
  expect(seen).toEqual(["outer", "middle", "inner", "inner", "outer", undefined]);
});

test("an interruption stays on top while what it covers moves on", () => {
  const location = new Location();
  const leave = enter(location.above(), "interruption");
  enter(location, "covered");
  expect(location.current.route.game).toBe("interruption");
  leave();
  expect(location.current.route.game).toBe("covered");
});

test("work that fails leaves its place", async () => {
  const location = new Location();
  const work = async () => Promise.reject(new Error(location.current.route.game));
  await expect(location.during({ route: { game: "snake" } }, work)).rejects.toThrow("snake");
  expect(location.current).toBeUndefined();
});
