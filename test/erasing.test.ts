// Hiding and erasing reach all that is one player's, and nothing that is another's.

import { expect, test } from "vitest";
import { setHidden } from "../src/features/moderation/store/hidden-players.ts";
import { arenaGame } from "../src/games/snake/arena/definition.ts";
import { enteredBot, leftmost } from "./support/bots.ts";
import { admin, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade({ ladders: false });
const MAP = " o \n\no  \n";

async function uploadAndPlay(arcade, name, map) {
  await arcade.run(`coinfall upload - --name '${map}'`, { name, input: MAP });
  const player = arcade.ssh(`coinfall play '${map}'`, { name: "cy" });
  await player.sees("Play again");
  player.hangUp();
}

const tables = async (arcade) =>
  (await arcade.json("scores")).map(({ setting }) => setting.replace(/ [#\w]+$/, "")).sort();

test("a map's tables go with its maker, also once it is removed, and another's of a like name stay", async () => {
  const arcade = await open();
  await uploadAndPlay(arcade, "ada", "big cave");
  await uploadAndPlay(arcade, "bob", "big");
  await admin(arcade, "hide", "map", "big");
  await admin(arcade, "remove-map", "big");
  await admin(arcade, "approve", "map", "big cave");
  expect(await tables(arcade)).toEqual(["big cave"]);
  await arcade.run("my-data erase --yes", { name: "bob" });
  expect(await tables(arcade)).toEqual(["big cave", "erased map"]);
  expect([(await arcade.run("replay export 1")).status, (await arcade.run("replay export 2")).status]).toEqual([0, 1]);
  await clock.advance(2000);
  expect(JSON.parse((await admin(arcade, "export", "id:3")).stdout)).toMatchObject({
    name: "(erased 3)",
    address: null,
  });
});

test("somebody who is erased in the middle of an arena round is not in its replay", async () => {
  const arcade = await open();
  const ada = arcade.ssh("snake arena --seconds 20", { name: "ada" });
  const [, code] = await ada.sees(/Code: (\w+)/);
  await arcade.ssh(`snake join ${code}`, { name: "Rudy" }).sees("Rudy");
  await admin(arcade, "erase", "Rudy", "--yes");
  const room = await arcade.services.matches.rooms.find(arenaGame, code);
  room.match.state.seats[0].score = 1;
  await clock.advance(100);
  await arcade.close();
  const after = await open({ beside: arcade });
  const { stdout } = await after.run("replay export 1", { name: "ada" });
  expect([stdout.includes("(erased 2)"), stdout.includes("Rudy")]).toEqual([true, false]);
});

test("hiding twice is undone once, a linked player is found by their old ID, and a restore is logged", async () => {
  const arcade = await open();
  await arcade.run("place put 0 0 x", { name: "old" });
  const [code] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "new" })).stdout);
  await arcade.run(`link ${code}`, { name: "old" });
  const canvas = async () => (await arcade.run("place show")).stdout.trim();
  for (let times = 0; times < 2; times++) await admin(arcade, "ban", "id:1", "--hide");
  expect([await canvas(), (await arcade.run("name", { name: "new" })).status]).toEqual(["", 1]);
  await admin(arcade, "unban", "new");
  expect(await canvas()).toBe("x");
  await admin(arcade, "place", "restore", "0", "0", "1", "1", "--step", "0");
  expect(JSON.parse((await admin(arcade, "log", "--json")).stdout).at(-1).action).toBe("place restore");
});

test("erasing reaches titles and a whole name in the log, and an event's copy of a map", async () => {
  const arcade = await open();
  const [{ id, code }] = JSON.parse((await admin(arcade, "roster", "add", "Rudy Rude", "--json")).stdout);
  for (const title of ["Rudy one", "Rudy two"])
    expect(
      (await arcade.run(`coinfall upload - --name '${title}'`, { name: code, input: `Rudy\n${MAP}` })).status,
    ).toBe(0);
  await arcade.run("coinfall upload - --name other", { name: "bob", input: MAP });
  for (const title of ["Rudy one", "other"]) await admin(arcade, "hide", "map", title);
  await admin(arcade, "remove-map", "Rudy one");
  await admin(arcade, "event", "create", "race", "--game", "coinfall", "--map", "Rudy two");
  await admin(arcade, "remove-map", "Rudy two");
  await arcade.run("event join race", { name: "cy" });
  await admin(arcade, "event", "start", "race");
  const cy = arcade.ssh("event open race", { name: "cy" });
  await cy.choose("Play");
  await cy.sees("Play again");
  await admin(arcade, "erase", `id:${id}`, "--yes");
  const log = (await admin(arcade, "log")).stdout;
  expect([log.includes("Rudy"), log.includes("other")]).toEqual([false, true]);
  const events = await arcade.services.store.read((database) => database.selectFrom("events").selectAll().execute());
  expect([JSON.stringify(events).includes("Rudy"), events[0].status]).toEqual([false, "over"]);
  expect((await arcade.run("replay export 1")).stderr).toContain("has been erased");
  expect(await arcade.json("event standings race")).toMatchObject([{ name: "cy", played: 1 }]);
});

test.each([
  ["ban rudy --hide", "unban rudy"],
  ["hide map rude", "approve map rude"],
])('"%s" holds up the events on that map and hides their games, until "%s"', async (hiding, showing) => {
  const arcade = await open();
  const host = (line) => admin(arcade, ...line.split(" "));
  await arcade.run("coinfall upload - --name rude", { name: "rudy", input: MAP });
  for (const name of ["race", "later"]) await host(`event create ${name} --game coinfall --map rude`);
  await arcade.run("event join race", { name: "cy" });
  await host("event start race");
  const cy = arcade.ssh("event open race", { name: "cy" });
  await cy.choose("Play");
  expect((await host(hiding)).stdout).toContain('Paused "race", whose map is hidden');
  await cy.sees("PAUSED");
  for (const line of ["event resume race", "event start later"])
    expect((await host(line)).stderr).toContain("is hidden; bring it back first");
  await host("event end race");
  expect([await tables(arcade), (await arcade.run("replay export 1")).status]).toEqual([[], 1]);
  await host(showing);
  expect([(await host("event start later")).status, (await arcade.run("replay export 1")).status]).toEqual([0, 0]);
});

test.each(["old", "new"])("two players cannot be linked while the %s one is hidden", async (hidden) => {
  const arcade = await open();
  await enteredBot(arcade, "lefty", "connect4", leftmost, { owner: "old" });
  const [code] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "new" })).stdout);
  await setHidden(arcade.store, [], hidden === "old" ? 1 : 2, true);
  expect((await arcade.run(`link ${code}`, { name: "old" })).stderr).toContain("cannot be linked");
  await admin(arcade, "unban", `id:${hidden === "old" ? 1 : 2}`);
  expect((await arcade.run(`link ${code}`, { name: "old" })).status).toBe(0);
});

test("two hidings at once both succeed and are logged, and one of them pauses the event", async () => {
  const arcade = await open();
  const host = (line) => admin(arcade, ...line.split(" "));
  await arcade.run("coinfall upload - --name rude", { name: "rudy", input: MAP });
  await host("event create race --game coinfall --map rude");
  await host("event start race");
  const answers = await Promise.all([host("ban rudy --hide"), host("ban id:1 --hide")]);
  expect(answers.map(({ stderr }) => stderr)).toEqual(["", ""]);
  expect(answers.filter(({ stdout }) => stdout.includes('Paused "race"'))).toHaveLength(1);
  expect((await host("log")).stdout.match(/ ban /g)).toHaveLength(2);
});

test("a link code whose letters and digits alternate is not taken for a personal code", async () => {
  const arcade = await open();
  await arcade.run("link", { name: "ada" });
  await arcade.store.write((database) => database.updateTable("link_codes").set({ code: "B2C3D4F5" }).execute());
  expect((await arcade.run("link B2C3-D4F5", { name: "phone" })).stdout).toContain("You are now ada");
});
