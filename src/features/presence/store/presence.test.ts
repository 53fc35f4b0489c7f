import { expect, test } from "vitest";
import { useArcade } from "../../../../test/support/kit.ts";
import { nextRandom, seedRandom } from "../../../game/random.ts";
import { setHidden } from "../../moderation/store/hidden-players.ts";
import { peopleOnline } from "./online-players.ts";

const { open, clock } = useArcade();

const names = ({ services }) => services.online.current.players.map(({ name }) => name).sort();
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
  const { count, countByGame } = nodes[0].services.online.current;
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
  const labels = ({ services }) => services.online.current.games.map(({ route }) => route.game).sort();
  for (const [index, name] of ["ada", "bob"].entries()) {
    await nodes[0].ssh("snake arena", { name }).sees(name);
    await nodes[index].ssh("connect4 quick", { name: `${name}2` }).sees(/Waiting for an|to move|Your move/);
  }
  await clock.advance(1000);
  await clock.until(() => nodes.map(labels).join(" ") === "connect4,snake connect4");
});

const countsOf = ({ services }) => {
  const { count, countByGame, gameCount } = services.online.current;
  return JSON.stringify([count, [...countByGame].sort(), gameCount]);
};

test.each([3, 10])("the counts of %i nodes have each player and game once, as sessions come and go", async (size) => {
  const nodes = [await open()];
  while (nodes.length < size) nodes.push(await open({ beside: nodes[0] }));
  const random = seedRandom(size);
  const below = (limit) => nextRandom(random) % limit;
  const sessions = [];
  const randomEntry = () => {
    const game = ["", "snake", "connect4"][below(3)];
    const listing = { label: "A game", room: `R${below(3)}`, joinable: false, watchable: true };
    const location = game ? { route: { game }, listing } : undefined;
    return { playerId: 1 + below(12), address: undefined, visible: below(5) > 0, location };
  };
  const next = (session) => {
    const changed = randomEntry();
    Object.assign(session, changed);
    return changed;
  };
  for (let round = 0; round < 5; round++) {
    for (const { registration } of sessions.splice(0, below(sessions.length + 1))) registration.leave(false);
    for (const session of sessions.slice(0, 3)) session.registration.update(next(session));
    for (const node of nodes) {
      const session = randomEntry();
      sessions.push({ ...session, registration: node.services.presence.register(session) });
    }
    const visible = sessions.filter((session) => session.visible);
    const gameOf = ({ location }) => location?.route.game ?? "";
    const people = (some) => new Set(some.map(({ playerId }) => playerId)).size;
    const games = [...new Set(visible.map(gameOf))].sort();
    const rooms = visible.filter(gameOf).map((session) => `${gameOf(session)} ${session.location.listing.room}`);
    const expected = JSON.stringify([
      people(visible),
      games.map((game) => [game, people(visible.filter((session) => gameOf(session) === game))]),
      new Set(rooms).size,
    ]);
    await clock.until(
      () => nodes.every((node) => countsOf(node) === expected),
      () => `${expected} in place of ${nodes.map(countsOf)}`,
    );
  }
});

test("the people online are listed, searched and paged from any node", async () => {
  const [one, two] = await twoNodes();
  for (const name of ["Édith", "bob", "100%"]) two.ssh(undefined, { name });
  one.ssh(undefined, { name: "Ada" });
  await two.ssh("snake arena", { name: "Ada" }).sees("Ada");
  await agree([one], ["100%", "Ada", "bob", "Édith"]);
  const find = (query) => peopleOnline(one.store, { search: "", limit: 10, offset: 0, ...query });
  const listed = async (query) => (await find(query)).map(({ name }) => name);
  const all = await listed({});
  expect(all.toSorted()).toEqual(["100%", "Ada", "bob", "Édith"]);
  expect(await listed({ limit: 2, offset: 1 })).toEqual(all.slice(1, 3));
  expect(await listed({ search: "éD" })).toEqual(["Édith"]);
  expect(await listed({ search: "%" })).toEqual(["100%"]);
  await clock.until(async () => (await find({ search: "ada" }))[0].game === "snake");
  await setHidden(one.store, [], (await find({ search: "bob" }))[0].id, true);
  expect(await listed({ search: "bob" })).toEqual([]);
});
