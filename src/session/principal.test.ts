import { expect, test } from "vitest";
import { useArcade } from "../../test/support/kit.ts";
import { listPlayers } from "../features/accounts/store/player-directory.ts";

const { open, clock } = useArcade();

async function signedIn(node, options) {
  const { principal } = node.session(options).session;
  await principal.player();
  return principal;
}

/** One player with two tabs on one node, and a third on another. */
async function threeTabs() {
  const one = await open();
  const two = await open({ beside: one });
  const tabs = [];
  for (const node of [one, one, two]) tabs.push(await signedIn(node, { name: "ada" }));
  return { one, two, tabs };
}

test("nobody is stored until a player is needed, and then only one", async () => {
  const arcade = await open();
  const { principal } = arcade.session({ name: "ada", guest: true }).session;
  expect([principal.id, await listPlayers(arcade.store)]).toEqual([0, []]);
  const players = await Promise.all([principal.player(), principal.player()]);
  expect(players.map(({ id }) => id)).toEqual([principal.id, principal.id]);
  expect(await listPlayers(arcade.store)).toHaveLength(1);
});

test("a new name reaches every tab on every node, and nobody else", async () => {
  const { two, tabs } = await threeTabs();
  const bob = await signedIn(two, { name: "bob" });
  await two.run("name Lovelace", { name: "ada" });
  await clock.until(() => tabs.every(({ name }) => name === "Lovelace"));
  expect(bob.name).toBe("bob");
});

test("settings show at once in their own tab, and what two nodes change together holds in all", async () => {
  const { tabs } = await threeTabs();
  const saving = [tabs[0].changeSettings({ theme: "light" }), tabs[2].changeSettings({ bell: false })];
  expect(tabs[0].settings.theme).toBe("light");
  await Promise.all(saving);
  await clock.until(() => tabs.every(({ settings }) => settings.theme === "light" && !settings.bell));
  expect(tabs[1].settings).toMatchObject({ theme: "light", ascii: false, bell: false });
});

test("after a link, all tabs are the other player, and follow that one", async () => {
  const { one, two, tabs } = await threeTabs();
  const grace = await signedIn(one, { name: "grace" });
  await grace.changeSettings({ ascii: true });
  const [code] = /\w{4}-\w{4}/.exec((await one.run("link", { name: "grace" })).stdout);
  await two.run(`link ${code}`, { name: "ada" });
  await clock.until(() => tabs.every(({ id, settings }) => id === grace.id && settings.ascii));
  await one.run("name Hopper", { name: "grace" });
  await clock.until(() => tabs.every(({ name }) => name === "Hopper"));
});

test("a role is given and taken while the player is here, and a moderator has no files", async () => {
  const { one, tabs } = await threeTabs();
  const powers = ({ role, moderates, limited, files }) => [role, moderates, limited, files !== undefined];
  expect(powers(await signedIn(one, { guest: true }))).toEqual(["guest", false, true, false]);
  expect(powers(await signedIn(one, { owner: true }))).toEqual(["owner", true, false, true]);
  await one.local(["admin", "grant", "ada"]).exit();
  await clock.until(() => tabs.every(({ moderates }) => moderates));
  expect(powers(tabs[2])).toEqual(["moderator", true, true, false]);
  expect(() => tabs[2].requireFiles()).toThrow("out of reach");
  expect((await one.run("admin players", { name: "ada" })).status).toBe(0);
  expect((await one.run("admin grant ada", { name: "ada" })).status).toBe(2);
  await one.local(["admin", "revoke", "ada"]).exit();
  await clock.until(() => tabs.every(({ moderates }) => !moderates));
  expect(powers(tabs[2])).toEqual(["player", false, true, false]);
  expect((await one.run("admin players", { name: "ada" })).status).toBe(2);
});

test("only wrong codes use up guesses, which come back with time", async () => {
  const principal = await signedIn(await open());
  const wrong = () => principal.limitGuesses(() => Promise.reject(new Error("wrong")));
  const right = () => principal.limitGuesses(async () => "right");
  for (let count = 0; count < 600; count++) await right();
  for (let count = 0; count < 500; count++) await expect(wrong()).rejects.toThrow(/^wrong$/);
  await expect(right()).rejects.toThrow("Too many wrong codes");
  await clock.advance(60_000);
  expect(await right()).toBe("right");
});
