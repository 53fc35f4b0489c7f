import { expect, test } from "vitest";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open } = useArcade();

test("the page of events has the newest thirty, and leads to the rest", async () => {
  const arcade = await open();
  for (let number = 1; number <= 32; number++)
    await admin(arcade, "event", "create", `cup${number}`, "--game", "digits");
  const { get } = pagesOf(arcade);
  const linksOn = async (path) =>
    Array.from((await get(path)).text.matchAll(/href="events([/?].+?)"/g), ([, to]) => to);
  const first = await linksOn("/events");
  expect([first.length, first[0], first.at(-1)]).toEqual([31, "/cup32", "?page=2"]);
  expect(await linksOn("/events?page=2")).toEqual(["/cup2", "/cup1", "?page=1"]);
  expect((await arcade.json("event list")).at(0).name).toBe("cup1");
});

test("a result without a game is marked on the event's page", async () => {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
  await admin(arcade, "event", "start", "cup");
  const { get } = pagesOf(arcade);
  expect((await get("/events/cup")).text).not.toContain("not played");
  await admin(arcade, "event", "result", "cup", "1", "1", "0");
  expect((await get("/events/cup")).text).toContain("not played");
});
