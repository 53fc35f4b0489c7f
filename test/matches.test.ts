// What follows from seats, names and forfeits being the match's, and not the rules'.

import { expect, test } from "vitest";
import { signIn } from "../src/features/accounts/store/players.ts";
import { findMatch } from "../src/features/matches/store/records.ts";
import { startMatches } from "../src/features/matches/store/start-matches.ts";
import { SoloMatches } from "../src/features/solo/solo-matches.ts";
import { connect4Game } from "../src/games/connect4/definition.ts";
import { arenaGame } from "../src/games/snake/arena/definition.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { COMMON } from "./support/small-games.ts";

const { open, clock } = useArcade();

const namesIn = async (arcade, id) => {
  const { setup, moves } = JSON.parse((await arcade.run(["replay", "export", String(id)])).stdout);
  return [...setup.names, ...moves.flatMap(([, entry]) => entry.name ?? [])].filter((name) => !name.endsWith("(bot)"));
};

/** A quick match of Connect 4 that has begun, the first mover first. */
async function meet(one, other, first = "ada", second = "bob") {
  const players = [one.ssh("connect4 quick", { name: first })];
  await players[0].sees("Waiting");
  players.push(other.ssh("connect4 quick", { name: second }));
  return inOrder(...players);
}

async function playOut(arcade, first, second) {
  const players = await meet(arcade, arcade, first, second);
  await takeTurns(players, "1212121");
  await players[0].sees("You win");
  return players;
}

/** A private arena in which ada has a point, so that its round is stored. */
async function arena(arcade, options = "--seconds 20") {
  const ada = arcade.ssh(`snake arena ${options}`, { name: "ada", width: 100 });
  const [, code] = await ada.sees(/Code: (\w+)/);
  const room = await arcade.services.matches.rooms.find(arenaGame, code);
  return { ada, code, room };
}

test("erasing or hiding a player leaves one whose name only begins like theirs", async () => {
  const arcade = await open();
  await playOut(arcade, "lee", "lee 2");
  await playOut(arcade, "kim 2", "ada");
  await arcade.run("profile", { name: "kim" });
  await admin(arcade, "erase", "lee", "--yes");
  await admin(arcade, "ban", "kim", "--hide");
  expect((await namesIn(arcade, 1)).sort()).toEqual(["(erased 1)", "lee 2"]);
  expect((await namesIn(arcade, 2)).sort()).toEqual(["ada", "kim 2"]);
});

test("somebody who left an arena, was renamed and is erased has no name in its replay, and an export has no IDs", async () => {
  const arcade = await open();
  const { code, room } = await arena(arcade);
  const rudy = arcade.ssh(`snake join ${code} --two`, { name: "Rudy" });
  await rudy.sees("Rudy");
  rudy.hangUp();
  room.match.state.seats[0].score = 1;
  await clock.advance(21_000);
  expect(await namesIn(arcade, 1)).toEqual(["ada", "Rudy", "Rudy 2"]);
  await admin(arcade, "rename", "Rudy", "Rudolf");
  await admin(arcade, "erase", "Rudolf", "--yes");
  expect(await namesIn(arcade, 1)).toEqual(["ada", "(erased 2)", "(erased 2) 2"]);
  expect((await arcade.run(["replay", "export", "1"])).stdout).not.toMatch(/who|player/);
});

test("a rename shows in a running arena at once, on every node", async () => {
  const arcade = await open();
  const { ada, code } = await arena(arcade);
  const rudy = (await open({ beside: arcade })).ssh(`snake join ${code}`, { name: "Rudy" });
  for (const tty of [ada, rudy]) await tty.sees("Rudy");
  await admin(arcade, "rename", "Rudy", "Polite");
  await clock.advance(1000);
  expect([ada, rudy].map(({ text }) => [text.includes("Polite"), text.includes("Rudy ")])).toEqual([
    [true, false],
    [true, false],
  ]);
});

test.each(["snake?room=arena", "private"])(
  "a second tab at %s shares the seat, which keeps its score when the first closes",
  async (way) => {
    const arcade = await open();
    const address =
      way === "private" ? `snake?room=${await arcade.services.matches.rooms.create(arenaGame, { seconds: 60 })}` : way;
    const first = arcade.web(address, { name: "ada" });
    await first.sees("YOU");
    const { rooms } = arcade.services.matches;
    const { match } =
      way === "private" ? await rooms.find(arenaGame, address.slice(-5)) : rooms.quick(arenaGame, { seconds: 120 });
    match.state.seats[0].score = 40;
    const second = arcade.web(address, { name: "ada" });
    await second.sees("ARENA");
    first.hangUp();
    await clock.advance(200);
    await second.press(KEYS.up);
    expect(match.seats.filter(({ who }) => who)).toHaveLength(1);
    expect([match.scoreOf(0) >= 40, match.entries.at(-1)[1]]).toEqual([true, [0, "U"]]);
  },
);

test("when the leader's link drops, the next player leads until they are back", async () => {
  const arcade = await open();
  const { ada, code } = await arena(arcade, "--private");
  const bob = (await open({ beside: arcade })).ssh(`snake join ${code}`, { name: "bob" });
  await bob.sees("Waiting for ada to start");
  ada.drop();
  await clock.advance(1000);
  expect(bob.text).toContain("Start");
  ada.terminal.events.emit("back");
  await bob.sees("Waiting for ada to start");
});

test("an old match shows the ratings that it gave, and not today's", async () => {
  const arcade = await open();
  const [winner, loser] = await playOut(arcade, "ada", "bob");
  const [{ code }] = await arcade.store.read((database) => database.selectFrom("matches").select("code").execute());
  for (const tty of [winner, loser]) tty.hangUp();
  await playOut(arcade, "ada", "cy");
  await playOut(arcade, "bob", "cy");
  const later = arcade.web(`connect4?room=${code}`, { name: "dan" });
  await later.sees(/1216 \(\+16\).*1184 \(-16\)/);
});

test("a resignation counts though another node has just stored a move", async () => {
  const one = await open();
  const two = await open({ beside: one });
  await meet(one, two);
  const duels = [];
  for (const { services, store } of [one, two])
    duels.push(services.matches.follow(connect4Game, await findMatch(store, 1), AbortSignal.any([])));
  const answers = [await duels[0].play(0, 3), await duels[1].forfeit(1, "resigned")];
  expect(answers).toEqual([undefined, undefined]);
  expect(await findMatch(one.store, 1)).toMatchObject({ ending: "resigned", seats: [{ points: 1 }, { points: 0 }] });
});

test("a heat that is asked for while its result is being stored does not start again", async () => {
  const arcade = await open();
  const { store, services } = arcade;
  const people = [
    await signIn(store, { kind: "key", value: "a" }, "ada"),
    await signIn(store, { kind: "key", value: "b" }, "bob"),
  ];
  const request = { type: arenaGame, terms: { seconds: 1 }, grace: 60_000, recipient: "test" };
  const [id] = await store.write((database) => startMatches(database, request, [people.map((person) => person.id)]));
  const ask = () => services.matches.rooms.heat(arenaGame, id, AbortSignal.any([]));
  const room = await ask();
  const again = new Promise((resolve) =>
    room.closed.addEventListener("abort", () => queueMicrotask(() => ask().then(resolve, resolve))),
  );
  await clock.advance(5000);
  expect((await again).message).toBe("That heat is over.");
  expect((await findMatch(store, id)).status).toBe("over");
});

test.each([
  ["presses Esc", (tty) => tty.press(KEYS.escape)],
  ["hangs up", (tty) => tty.hangUp()],
  ["loses the link", (tty) => tty.drop()],
])("a rematch is no longer offered, on the board or in the menu, when its sender %s", async (_, withdraw) => {
  const arcade = await open();
  const [winner, loser] = await playOut(arcade, "ada", "bob");
  const name = /(ada|bob)/.exec(loser.lines.find((line) => line.includes("(-16)")).split("○")[1])[1];
  const menu = arcade.ssh(undefined, { name });
  await menu.sees("Snake");
  await winner.press("r");
  await loser.sees("Rematch?");
  await menu.sees("is waiting for you");
  await withdraw(winner);
  await clock.advance(1000);
  expect([loser.text.includes("Rematch?"), menu.text.includes("is waiting for you")]).toEqual([false, false]);
});

test("a campaign level that is resumed in a new tab goes on to the next", async () => {
  const arcade = await open();
  const first = arcade.web("snake", { name: "ada" });
  await first.choose("Campaign");
  await first.sees("cleared");
  await first.press(KEYS.enter);
  await first.sees("GET READY");
  first.hangUp();
  await clock.settle();
  const [{ match }] = arcade.services.shared(SoloMatches).interrupted(1);
  const second = arcade.web("snake", { name: "ada" });
  await second.sees("PAUSED");
  match.state.outcome = "won";
  await second.press(" ");
  await second.choose("Go on");
  await second.sees(/1 of \d+ cleared/);
});

test("a duel of 400 moves calls `move` 400 times", async () => {
  let calls = 0;
  const counter = {
    ...COMMON,
    kind: "turn-based",
    id: "counter",
    title: "Counter",
    start: () => ({ count: 0 }),
    turn: ({ count }) => count % 2,
    move(state) {
      calls++;
      state.count++;
    },
    result: ({ count }) => (count === 400 ? {} : undefined),
    draw: (canvas, { count }) => canvas.text(0, 0, `Count ${count}.`),
  };
  const arcade = await open({ games: [outside(counter)] });
  const tty = arcade.ssh("counter", { name: "ada" });
  await tty.choose("Two at this keyboard");
  await tty.sees("Count 0.");
  for (let count = 0; count < 400; count++) await tty.press(KEYS.enter);
  await tty.sees("Draw");
  expect(calls).toBe(400);
});
