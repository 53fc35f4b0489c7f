import { expect, test } from "vitest";
import { useArcade } from "../../test/support/kit.ts";

const { open, clock } = useArcade();

const names = ({ services }) => services.presence.crowd.players.map(({ name }) => name).sort();
const agree = (nodes, expected) =>
  clock.until(
    () => nodes.every((node) => names(node).join() === expected.join()),
    () => `${expected} in place of ${nodes.map(names).join(" and ")}`,
  );

async function twoNodes() {
  const one = await open();
  return [one, await open({ beside: one })];
}

test("thirty guests of one name at one address are thirty", async () => {
  const nodes = await twoNodes();
  const guests = Array.from({ length: 30 }, (_, n) => nodes[n % 2].ssh(undefined, { name: "pupil", guest: true }));
  await guests[0].sees("30 online");
  guests[1].hangUp();
  await guests[0].sees("29 online");
});

test("a player with several tabs is one, until the last has gone", async () => {
  const nodes = await twoNodes();
  const tabs = [nodes[0], nodes[0], nodes[1]].map((node) => node.web("digits", { name: "ada" }));
  nodes[1].web("snake", { name: "bob" });
  await agree(nodes, ["ada", "bob"]);
  await clock.advance(1000);
  const { count, countByGame } = nodes[0].services.presence.crowd;
  expect([count, Object.fromEntries(countByGame)]).toEqual([2, { digits: 1, snake: 1 }]);
  for (const tab of tabs.slice(0, 2)) tab.hangUp();
  await clock.advance(1000);
  await agree(nodes, ["ada", "bob"]);
  tabs[2].hangUp();
  await agree(nodes, ["bob"]);
});

test("somebody whose link is down, or who only runs a command, is not counted", async () => {
  const arcade = await open();
  const ada = arcade.web("", { name: "ada" });
  arcade.ssh("coinfall upload - --name slow", { name: "script", interactive: false });
  await agree([arcade], ["ada"]);
  ada.drop();
  await agree([arcade], []);
  ada.reconnect();
  await agree([arcade], ["ada"]);
});

test("a new name shows in the crowd", async () => {
  const nodes = await twoNodes();
  nodes[0].ssh(undefined, { name: "ada" });
  await agree(nodes, ["ada"]);
  await clock.advance(1000);
  await nodes[0].local(["admin", "rename", "ada", "Lovelace"]).exit();
  await agree(nodes, ["Lovelace"]);
});

test("a dead node's players fade, and those who only sit still do not", async () => {
  const [one, two] = await twoNodes();
  one.web("digits", { name: "ada" });
  two.web("digits", { name: "bob" });
  await agree([one, two], ["ada", "bob"]);
  two.crash();
  await clock.advance(45_000);
  expect(names(one)).toEqual(["ada"]);
  await clock.advance(300_000);
  expect(names(one)).toEqual(["ada"]);
});

test("they fade on a node that has no players of its own, too", async () => {
  const [one, two] = await twoNodes();
  two.web("digits", { name: "bob" });
  await agree([one], ["bob"]);
  two.crash();
  await clock.advance(45_000);
  expect(names(one)).toEqual([]);
});

test("a game is listed once however many play it, and only where it can be reached", async () => {
  const nodes = await twoNodes();
  const labels = ({ services }) => services.presence.crowd.games.map(({ route }) => route.game).sort();
  for (const [index, name] of ["ada", "bob"].entries()) {
    await nodes[0].ssh("snake arena", { name }).sees(name);
    await nodes[index].ssh("connect4 quick", { name: `${name}2` }).sees(/Waiting for an|to move|Your move/);
  }
  await clock.advance(1000);
  await clock.until(() => nodes.map(labels).join(" ") === "connect4,snake connect4");
});
