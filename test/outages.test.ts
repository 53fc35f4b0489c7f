// Time in which the server did not run, or could not save, counts against nobody.
import { describe, expect, test, vi } from "vitest";
import { StoreFailure } from "../src/db/backend.ts";
import { admin, useArcade } from "./support/kit.ts";

const { open, restart, clock } = useArcade();

/** Every query fails until the returned function is called. With `commits`, a write fails only after it is stored. */
function breakDatabase({ store }, commits = false) {
  const fail = () => Promise.reject(new StoreFailure("The database is away."));
  const write = store.write.bind(store);
  const spies = [vi.spyOn(store, "write").mockImplementation(commits ? (...args) => write(...args).then(fail) : fail)];
  if (!commits) spies.push(vi.spyOn(store, "read").mockImplementation(fail));
  return () => spies.map((spy) => spy.mockRestore());
}

const OUTAGES = {
  "a freeze": (_arcade, time) => clock.freeze(time),
  "a failing database": async (arcade, time) => {
    const mend = breakDatabase(arcade);
    await clock.advance(time);
    mend();
  },
};

async function begin(options, entrants, present = entrants) {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", ...options.split(" "));
  for (const name of entrants) await arcade.run("event join cup", { name });
  const players = present.map((name) => arcade.ssh("event open cup", { name }));
  await clock.advance(1000);
  await admin(arcade, "event", "start", "cup");
  return { arcade, players };
}

const results = async (arcade) => (await arcade.json("event matches cup")).map(({ points }) => points);
const statusOf = async (arcade) => (await arcade.json("event list"))[0].status;

async function scoreInDigits(player) {
  for (let second = 0; second < 3; second++) {
    await clock.advance(1000);
    await player.press(..."0123456789");
  }
}

describe.each(Object.entries(OUTAGES))("%s", (_name, outage) => {
  test("loses no match on time or by absence, and the move's clock goes on afterwards", async () => {
    const { arcade, players } = await begin("--game connect4 --clock 20 --grace 30", ["ada", "bob"]);
    await players[0].sees(/Your move| to move/);
    await clock.advance(5000);
    await outage(arcade, 70_000);
    await clock.advance(10_000);
    expect(await results(arcade)).toEqual([null]);
    await clock.advance(8000);
    await players[0].sees("ran out of time");
  });

  test("uses up nobody's grace", async () => {
    const { arcade } = await begin("--game connect4 --grace 100", ["ada", "bob"], ["ada"]);
    await clock.advance(10_000);
    await outage(arcade, 200_000);
    await clock.advance(85_000);
    expect(await results(arcade)).toEqual([null]);
    await clock.advance(10_000);
    expect(await arcade.json("event standings cup")).toMatchObject([{ name: "ada", points: 1 }, { absent: true }]);
  });

  test("across the end of a contest loses no running game", async () => {
    const { arcade, players } = await begin("--game digits --minutes 0.1", ["ada"]);
    await players[0].choose("Play");
    await scoreInDigits(players[0]);
    await outage(arcade, 5000);
    await players[0].sees("Won by ada");
    const [{ score }] = await arcade.json("scores");
    expect([score > 0, await results(arcade)]).toEqual([true, [[score]]]);
  });
});

test.each(
  Object.entries({
    ...OUTAGES,
    "a host's pause": async (arcade, time) => {
      await admin(arcade, "event", "pause", "cup");
      await clock.advance(time);
      await admin(arcade, "event", "resume", "cup");
    },
  }),
)("nobody gains playing time in a contest by %s", async (_name, outage) => {
  const { arcade, players } = await begin("--game digits --minutes 0.15", ["ada"]);
  await players[0].choose("Play");
  await scoreInDigits(players[0]);
  await outage(arcade, 6000);
  await players[0].sees("Won by ada");
  const [{ replay }] = await arcade.json("scores");
  const { duration } = JSON.parse((await arcade.run(`replay export ${replay}`)).stdout);
  // The first second is for getting ready.
  expect(duration).toBeLessThanOrEqual(8200);
  expect(duration).toBeGreaterThan(6000);
});

test("a contest's game takes no move and shows no board while the host has paused it", async () => {
  const { arcade, players } = await begin("--game digits", ["ada"]);
  await players[0].choose("Play");
  await clock.advance(2500);
  await admin(arcade, "event", "pause", "cup");
  await players[0].sees("PAUSED");
  await players[0].press(" ", " ", ..."0123456789");
  await clock.advance(2000);
  await admin(arcade, "event", "end", "cup");
  expect(await results(arcade)).toEqual([[0]]);
});

test.each([500, 3_600_000])("a contest gets no longer when the system clock is set back by %i ms", async (step) => {
  const { arcade } = await begin("--game digits --minutes 1", ["ada"], []);
  await clock.advance(20_000);
  await arcade.store.clock.renew();
  const before = arcade.store.clock.now;
  clock.set(Date.now() - step);
  expect(arcade.store.clock.now).toBe(before);
  await clock.advance(35_000);
  expect(await statusOf(arcade)).toBe("running");
  await clock.advance(10_000);
  expect(await statusOf(arcade)).toBe("over");
});

test.each(["SIGTERM", "SIGKILL"])("a contest's clock stands while the server is down after %s", async (signal) => {
  const { arcade } = await begin("--game digits --minutes 1", ["ada"], []);
  await clock.advance(20_000);
  await (signal === "SIGKILL" ? arcade.crash() : arcade.close());
  await clock.leap(3_600_000);
  const again = await restart(arcade, signal);
  await clock.advance(35_000);
  expect(await statusOf(again)).toBe("running");
  await clock.advance(10_000);
  expect(await statusOf(again)).toBe("over");
});

test("after a restart, somebody whose opponent's grace was nearly over has time to reconnect", async () => {
  const { arcade } = await begin("--game connect4 --grace 30", ["ada", "bob"], ["ada"]);
  await clock.advance(27_000);
  const again = await restart(arcade);
  await clock.advance(10_000);
  again.ssh("event open cup", { name: "ada" });
  await clock.advance(25_000);
  expect(await again.json("event standings cup")).toMatchObject([{ name: "ada", points: 1 }, { points: 0 }]);
});

describe.each([false, true])("while the database fails (after committing: %s)", (commits) => {
  test("a solo game that ends is saved once when it is back", async () => {
    const arcade = await open();
    const ada = arcade.ssh(undefined, { name: "ada" });
    await ada.choose("Digits");
    await ada.choose("Classic");
    await scoreInDigits(ada);
    const mend = breakDatabase(arcade, commits);
    await clock.advance(20_000);
    await ada.sees("not saved");
    mend();
    await clock.until(async () => (await arcade.json("scores")).length > 0);
    await clock.advance(3000);
    const rows = await arcade.store.read((database) => database.selectFrom("scores").select("score").execute());
    expect(rows.map(({ score }) => score > 0)).toEqual([true]);
  });

  test("a heat that ends counts when it is back, and is not played again", async () => {
    const { arcade, players } = await begin("--game snake-arena --seconds 10", ["ada", "bob"]);
    await players[0].sees("cup · Final");
    await clock.advance(5000);
    const mend = breakDatabase(arcade, commits);
    await clock.advance(30_000);
    mend();
    await players[0].sees("Won by");
    expect(await arcade.json(["admin", "matches"])).toMatchObject([{ ending: "time" }]);
  });
});

test.each([
  ["name", "No one player has that name"],
  ["drawing", "No public drawing has that name"],
])("a report of a %s tells a failing database from a wrong name", async (kind, wrongName) => {
  const arcade = await open();
  const report = async () => (await arcade.run(`report ${kind} rudy`, { name: "ada" })).stderr;
  expect(await report()).toContain(wrongName);
  // Only the search for that name fails, so that the reporter still gets in.
  const outage = {
    transformQuery({ node }) {
      if (JSON.stringify(node).includes("rudy")) throw new StoreFailure("The database is away.");
      return node;
    },
    transformResult: async ({ result }) => result,
  };
  const read = arcade.store.read.bind(arcade.store);
  vi.spyOn(arcade.store, "read").mockImplementation((query) => read((database) => query(database.withPlugin(outage))));
  expect(await report()).toMatch(/database/);
});
