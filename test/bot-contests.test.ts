import { expect, test } from "vitest";
import { watchScreen } from "./support/big-screen.ts";
import { enterBot, enteredBot, hungrySnake, leftmost, printed } from "./support/bots.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade({ ladders: false });
const event = "cup";

async function create(arcade, game, ...options) {
  expect((await admin(arcade, "event", "create", event, "--game", game, "--bots", ...options)).stderr).toBe("");
}

const stateOf = (arcade) => arcade.services.events.current[0];

/** Lets time pass in seconds. */
function reach(arcade, check) {
  return clock.until(async () => {
    if (check(stateOf(arcade))) return true;
    await clock.advance(400);
    return false;
  });
}

const finish = (arcade) => reach(arcade, (state) => state.event.status === "over");

/** As a tunnel gives up on a bot that never answers. */
const silent = (_request, timeout) =>
  new Promise((_resolve, reject) => setTimeout(reject, timeout, new Error(`it did not answer within ${timeout} ms`)));

test("60 snakes play heats, and the big screen shows the final before its result is known", async () => {
  const arcade = await open();
  await create(arcade, "snake-battle", "--break", "0");
  const screen = watchScreen(arcade, clock);
  expect(await screen.shows("waiting")).toContain("bot enter NAME --game snake --event cup");
  const bots = Array.from({ length: 60 }, (_, number) =>
    enterBot(arcade, `snake${number}`, "snake", hungrySnake(20), { event, owner: `owner${number >> 1}` }),
  );
  for (const bot of bots) await printed(bot, 'is in "cup"');
  await admin(arcade, "event", "start", event);
  await reach(arcade, ({ event, thisRound }) => event.round === 3 && thisRound[0].replayId);
  await screen.shows("boards", "The final");
  const turn = () => Number(/urn (\d+)/.exec(screen.parts.picture0.runs.map((run) => run[3]).join(""))[1]);
  await clock.until(() => turn() > 0);
  const [first, shownAt] = [turn(), Date.now()];
  await clock.until(() => turn() > first);
  expect((Date.now() - shownAt) / (turn() - first)).toBeGreaterThanOrEqual(50);
  expect((await arcade.json("event matches cup")).at(-1).points).toBe(null);
  await finish(arcade);
  const standings = await arcade.json("event standings cup");
  expect(standings.map(({ name }) => name).sort()).toEqual(bots.map((_, number) => `snake${number}`).sort());
  await screen.shows("podium", standings[0].name);
  await printed(bots[Number(standings[0].name.slice(5))], "cup, final: Against");
  expect((await arcade.run("event standings cup --csv")).stdout).toContain(`1,${standings[0].name},`);
  screen.close();
});

test("Connect 4 bots play each opening from both sides, and bad ones lose only their own games", async () => {
  const arcade = await open();
  await create(arcade, "connect4", "--format", "round-robin", "--break", "0", "--grace", "3", "--timeout", "100");
  const brains = { lefty: leftmost, twin: leftmost, slow: silent, silly: () => "<html>", gone: leftmost };
  const bots = {};
  for (const [name, brain] of Object.entries(brains))
    bots[name] = await enteredBot(arcade, name, "connect4", brain, { event });
  bots.gone.hangUp();
  await admin(arcade, "event", "start", event);
  const started = Date.now();
  await finish(arcade);
  // The one that is gone has eight games, and its grace runs once.
  expect(Date.now() - started).toBeLessThan(8 * 3000);
  const matches = await arcade.json("event matches cup");
  expect(matches).toHaveLength(10);
  const played = matches.find(({ replay }) => replay !== null);
  expect((await arcade.run("event matches cup --csv")).stdout).toContain(
    `,${played.replay},${played.secondReplay}\r\n`,
  );
  const openings = new Set();
  for (const { players, points, replay, secondReplay } of matches) {
    const good = players.map((name) => Number(brains[name] === leftmost && name !== "gone"));
    if (good[0] !== good[1]) expect(points).toEqual(good);
    expect(replay === null).toBe(players.includes("gone"));
    if (replay === null) continue;
    const games = [];
    for (const id of [replay, secondReplay]) games.push(JSON.parse((await arcade.run(`replay export ${id}`)).stdout));
    expect(games.map(({ setup }) => setup.names)).toEqual([players, players.toReversed()]);
    const [opening, again] = games.map(({ moves }) => `${moves[0][1]}${moves[1][1]}`);
    expect(again).toBe(opening);
    openings.add(opening);
  }
  expect(openings.size).toBeGreaterThan(1);
  // The same moves from both sides give one game each.
  expect(matches.find(({ players }) => `${players.toSorted()}` === "lefty,twin").points).toEqual([0.5, 0.5]);
  expect(bots.slow.output).toContain("it did not answer within 100 ms");
  expect(bots.lefty.output).toContain("no opponent was connected");
});

test("bots on two nodes play a Swiss, in which a bye and a pair of games are 1 point each", async () => {
  const arcade = await open();
  const other = await open({ beside: arcade });
  await create(arcade, "connect4", "--rounds", "2", "--break", "0", "--rows", "4", "--columns", "4");
  for (const [name, node] of Object.entries({ a: arcade, b: other, c: other }))
    await enteredBot(node, name, "connect4", () => ({ column: 1 }), { event });
  await admin(arcade, "event", "start", event);
  await finish(arcade);
  const standings = await arcade.json("event standings cup");
  expect(standings.reduce((sum, { points }) => sum + points, 0)).toBe(4);
  const matches = await arcade.json("event matches cup");
  expect(matches.map(({ players }) => players.length)).toEqual([2, 1, 2, 1]);
  expect(matches[1].points).toEqual([1]);
  for (const points of [
    [0, 1],
    [0.5, 0.5],
    [0, 0],
  ]) {
    await admin(arcade, "event", "result", event, ...[matches[0].id, ...points].map(String));
    expect((await arcade.json("event matches cup"))[0].points).toEqual(points);
  }
  expect(await arcade.json(["admin", "matches"])).toHaveLength(4);
});

test.each(["close", "crash"])("a game that a %s cuts short is played again when the bots are back", async (stop) => {
  const arcade = await open();
  await create(arcade, "connect4", "--format", "knockout", "--grace", "1");
  const thinker = await enteredBot(arcade, "a", "connect4", () => new Promise(() => {}), { event });
  await enteredBot(arcade, "b", "connect4", () => ({ column: 0 }), { event });
  await admin(arcade, "event", "start", event);
  await clock.until(() => thinker.requests.some(({ path }) => path === "move"));
  expect((await arcade.run("connect4 bot --bot b")).stderr).toContain('is playing in "cup"');
  await arcade[stop]();
  const again = await open({ beside: arcade });
  await clock.advance(40_000);
  expect((await again.json("event matches cup")).map(({ points }) => points)).toEqual([null, null]);
  await enteredBot(again, "a", "connect4", leftmost, { event });
  await enteredBot(again, "b", "connect4", () => ({ column: 0 }), { event });
  await finish(again);
  expect(await again.json("event standings cup")).toMatchObject([
    { name: "a", points: 2, played: 2 },
    { name: "b", points: 0 },
  ]);
});

test("the host makes one on the console, and adds and drops bots by name; people are told how to enter", async () => {
  const arcade = await open();
  const host = arcade.local(["admin", "console"], { name: "host" });
  for (const label of ["Events", "New event", "Bots: Snake battle"]) await host.choose(label);
  await host.sees("Its name");
  await host.press(KEYS.enter);
  await host.sees("--rules");
  await host.press(KEYS.enter);
  await clock.until(() => stateOf(arcade));
  const { name } = stateOf(arcade).event;
  expect(await arcade.json("event list")).toMatchObject([{ game: "snake-battle", format: "heats" }]);
  await enteredBot(arcade, "viper", "snake", hungrySnake(), { owner: "ada" });
  await enteredBot(arcade, "cobra", "snake", hungrySnake(), { owner: "ada" });
  await enteredBot(arcade, "lefty", "connect4", leftmost);
  const names = async () => (await arcade.json(["event", "standings", name])).map((row) => row.name);
  expect((await admin(arcade, "event", "add", name, "lefty")).stderr).toContain("plays connect4");
  expect((await admin(arcade, "event", "add", name, "viper", "cobra")).stdout).toBe("Entered 2 bots.\n");
  await admin(arcade, "event", "drop", name, "viper");
  expect(await names()).toEqual(["cobra"]);
  await arcade.run(`event leave "${name}"`, { name: "ada" });
  expect(await names()).toEqual([]);
  expect((await arcade.run(`event join "${name}"`)).stderr).toContain(`--event '"Snake battle cup"'`);
  const visitor = arcade.ssh(`event open "${name}"`);
  await visitor.choose("Enter a bot");
  await visitor.choose("A server on your own machine");
  await visitor.sees("ssh -R 80:127.0.0.1:8000");
  expect((await admin(arcade, "event", "create", "x", "--game", "snake-battle")).stderr).toContain("add --bots");
  const clocked = await admin(arcade, "event", "create", "x", "--game", "connect4", "--bots", "--clock", "5");
  expect(clocked.stderr).toContain("its own options are --rows, --columns, --timeout");
});

test("a bot that is not connected has the same two minutes as a person", async () => {
  const arcade = await open();
  await create(arcade, "connect4");
  await enteredBot(arcade, "here", "connect4", leftmost, { event });
  (await enteredBot(arcade, "gone", "connect4", leftmost, { event })).hangUp();
  await admin(arcade, "event", "start", event);
  await clock.advance(115_000);
  expect(await arcade.json("event matches cup")).toMatchObject([{ points: null }]);
  await clock.advance(10_000);
  expect(await arcade.json("event standings cup")).toMatchObject([
    { name: "here", points: 1, played: 0 },
    { name: "gone", points: 0 },
  ]);
});

test("ending a Swiss between the two games of a pair leaves the standings as they are", async () => {
  const arcade = await open();
  await create(arcade, "connect4", "--rows", "4", "--columns", "4");
  await enteredBot(arcade, "lefty", "connect4", leftmost, { event });
  await enteredBot(arcade, "silly", "connect4", () => "<html>", { event });
  await admin(arcade, "event", "start", event);
  await reach(arcade, ({ thisRound }) => thisRound[0]?.replayId);
  const standings = await arcade.json("event standings cup");
  expect(standings.map(({ points }) => points)).toEqual([0, 0]);
  await admin(arcade, "event", "end", event);
  expect(await arcade.json("event standings cup")).toEqual(standings);
});

test("a final that is on show counts when the host ends the contest", async () => {
  const arcade = await open();
  await create(arcade, "snake-battle");
  await enteredBot(arcade, "silly", "snake", () => "<html>", { event });
  await enteredBot(arcade, "viper", "snake", hungrySnake(20), { event });
  await admin(arcade, "event", "start", event);
  await reach(arcade, ({ thisRound }) => thisRound[0]?.replayId);
  expect(await arcade.json("event matches cup")).toMatchObject([{ points: null }]);
  await admin(arcade, "event", "end", event);
  expect(await arcade.json("event standings cup")).toMatchObject([{ played: 1 }, { played: 1 }]);
  expect(await arcade.json("event matches cup")).toMatchObject([{ points: [expect.any(Number), expect.any(Number)] }]);
});

test("a walk-over in heats gives no medal", async () => {
  const arcade = await open();
  await create(arcade, "snake-battle", "--grace", "1");
  await enteredBot(arcade, "viper", "snake", hungrySnake(), { event, owner: "ada" });
  (await enteredBot(arcade, "gone", "snake", hungrySnake(), { event })).hangUp();
  await admin(arcade, "event", "start", event);
  await finish(arcade);
  expect(await arcade.json("event standings cup")).toMatchObject([{ name: "viper", played: 0 }, { played: 0 }]);
  expect((await arcade.json("profile ada")).medals).toEqual([]);
});
