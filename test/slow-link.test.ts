import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { dailyRound as dailyFall } from "../src/games/coinfall/daily.ts";
import { coinfallGame } from "../src/games/coinfall/definition.ts";
import { classicGame } from "../src/games/snake/classic/definition.ts";
import { levelGame, USUAL } from "../src/games/snake/levels/definition.ts";
import { Forecast } from "../src/runtime/forecast.ts";
import { Match } from "../src/runtime/match.ts";
import { Playback } from "../src/runtime/playback.ts";
import { tickLateness, WallClock } from "../src/runtime/wall-clock.ts";
import { KEYS, useArcade } from "./support/kit.ts";
import { fixSeeds } from "./support/seeds.ts";

// The same bots in each run, so that none happens to cover the head that a test looks for.
beforeEach(() => fixSeeds(7));

const { open, clock } = useArcade();

const CORRIDOR = "snake --board B3x30|W30|S1E28W1|W30 --seed 1";

/** The time until the terminal shows this, to ten milliseconds. */
async function timeUntil(tty, pattern) {
  const start = performance.now();
  while (!pattern.test(tty.text)) {
    if (performance.now() - start > 10_000) throw new Error(`No ${pattern} on this screen:\n${tty.text}`);
    await clock.advance(10);
  }
  return performance.now() - start;
}

/** Turns into the wall 40 ms after seeing the first fruit eaten, and returns the step in which the turn was taken. */
async function turnOnSight(arcade, options) {
  const tty = arcade.ssh(CORRIDOR, options);
  await timeUntil(tty, /GET READY/);
  const seen = await timeUntil(tty, /Score 1/);
  const hints = tty.lines.at(-1);
  await clock.advance(40);
  await tty.press(KEYS.up);
  await tty.sees("Play again");
  const replay = (await arcade.json("scores snake")).length;
  const { moves } = JSON.parse((await arcade.run(`replay export ${replay}`)).stdout);
  return { step: Math.floor(moves[0][0] / 100), seen, hints };
}

test("through 150 ms a turn is taken where it was seen, unless that is turned off, and faking more gains no more", async () => {
  const arcade = await open();
  const near = await turnOnSight(arcade, { name: "near" });
  const far = await turnOnSight(arcade, { name: "far", delay: 150 });
  expect(near.hints).not.toContain("slow link");
  expect(far.hints).toContain("150 ms slow link");
  expect(far.step).toBe(near.step);
  // The clock starts a round trip later, so the fruit is reached as long after the board appeared.
  expect(Math.abs(far.seen - near.seen)).toBeLessThanOrEqual(30);

  const menu = arcade.ssh(undefined, { name: "plain" });
  for (const label of ["Settings", "Draw ahead"]) await menu.choose(label);
  await menu.sees(/Draw ahead +◂ off/);
  expect((await turnOnSight(arcade, { name: "plain", delay: 150 })).step).toBe(near.step + 1);
  // Only 250 of these 450 ms are made up for.
  expect((await turnOnSight(arcade, { name: "faker", delay: 450 })).step).toBe(near.step + 2);
});

test("a crash is not shown while a turn may be on its way", () => {
  const pace = new WallClock(new Match(classicGame, { setup: { board: "B2x4|S1E2W1|E4", grows: false }, seed: 1 }));
  const forecast = new Forecast(pace);
  pace.resume();
  vi.advanceTimersByTime(250);
  forecast.advance(250);
  expect([forecast.instance.state.body.head, forecast.instance.state.outcome]).toEqual([2, "playing"]);
  pace.send({ seat: 0, move: "D" });
  forecast.advance(100);
  expect(forecast.instance.state.body.head).toBe(6);
  pace.stop();
});

const LEVEL = { ...USUAL, board: "B5x8|S1T1L1R1P1H1E2|E8|E2I2M2F2|E7N1|E8", goal: 0, foods: 3, pickups: true };

/** A body keeps its cells private, where a comparison would miss them. */
const flatten = (state) =>
  JSON.stringify(
    state,
    (_, value) => value?.toArray?.() ?? (value instanceof Map || value instanceof Set ? [...value] : value),
  );

test.each([
  ["Snake", classicGame, { board: "B5x5|E5|E1S1G3|E5|E5|E4W1", grows: true }, "UDLR"],
  ["a level", levelGame, LEVEL, "UDLR"],
  ["Coinfall", coinfallGame, dailyFall(1).setup, "LR"],
])("drawing %s ahead shows what will come, and leaves the game as its replay has it", (_, game, setup, moves) => {
  const script = fc.array(fc.tuple(fc.nat(500), fc.constantFrom(...moves)), { maxLength: 30, size: "max" });
  fc.assert(
    fc.property(fc.nat(), script, (seed, actions) => {
      const pace = new WallClock(new Match(game, { setup, seed }));
      const forecast = new Forecast(pace);
      pace.resume();
      for (const [wait, move] of actions) {
        vi.advanceTimersByTime(wait);
        pace.send({ seat: 0, move });
        forecast.advance(250);
        const playback = new Playback(game, { ...pace.match.replay, duration: pace.time + 250 });
        playback.seek(pace.time);
        expect(flatten(pace.match.state)).toBe(flatten(playback.match.state));
        playback.seek(pace.time + 250);
        if (!playback.match.outcome) expect(flatten(forecast.instance.state)).toBe(flatten(playback.match.state));
      }
      pace.stop();
    }),
    { numRuns: 20 },
  );
});

/** Where the head of the player's own snake is, on a terminal without colour. */
function headOf({ lines }) {
  const y = lines.findIndex((line) => line.includes("@@"));
  return { x: lines[y]?.indexOf("@@"), y };
}

test.each([
  [150, 10],
  [150, 70],
])("in the arena, through %i ms, a key %i ms after a step turns the head where it was seen", async (delay, late) => {
  const tty = (await open()).ssh("snake arena", { delay, depth: 0, width: 142, height: 46 });
  await tty.sees("YOU");
  await tty.loses("YOU");
  await clock.advance(300);
  expect(tty.text.includes(`${delay} ms slow link`)).toBe(delay > 0);
  const before = headOf(tty);
  while (headOf(tty).x === before.x) await clock.advance(10);
  const seen = headOf(tty);
  await clock.advance(late);
  await tty.press(KEYS.up);
  await clock.advance(delay + 210);
  expect(headOf(tty).x).toBe(seen.x);
  expect(headOf(tty).y).toBeLessThan(seen.y);
});

test("a head that is drawn ahead leaves nothing behind on the screen", async () => {
  const tty = (await open()).ssh("snake arena", { delay: 150 });
  await tty.sees("slow link");
  for (const key of [KEYS.up, KEYS.left, KEYS.down, KEYS.right, KEYS.up]) {
    await tty.press(key);
    await clock.advance(430);
  }
  // No time passes on the server between the last patch and the repaint, so both must show the same.
  const start = tty.output.length;
  let patched = "";
  const receive = tty.receive.bind(tty);
  tty.receive = (text) => {
    if (text.includes("\x1b[2J")) patched = tty.text;
    receive(text);
    if (text.includes("\x1b[2J")) expect(tty.text).toBe(patched);
  };
  tty.terminal.receive(Buffer.from("\x0c"));
  await clock.advance(100);
  expect(tty.output.slice(start)).toContain("\x1b[2J");
});

test("a server whose ticks are late sends a slow link no frames between the steps", async () => {
  const tty = (await open()).ssh("snake arena", { delay: 150 });
  await tty.sees("slow link");
  await tty.loses("YOU");
  const frames = vi.spyOn(tty.terminal, "writeBytes");
  const framesInHalfASecond = async () => {
    frames.mockClear();
    await clock.advance(500);
    return frames.mock.calls.length;
  };
  expect(await framesInHalfASecond()).toBeGreaterThan(8);
  tickLateness.emit(60);
  await clock.advance(100);
  expect(await framesInHalfASecond()).toBeLessThan(7);
});
