// A hall of 500 on the defaults, and work that one player can make large. The times are in `npm run bench -- hall` and `stalls`.

import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { ConnectionLimits } from "../src/app/server/connection-limits.ts";
import { defineServeOptions } from "../src/app/server/options.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { definitionsOf } from "../src/features/catalog/arcade-session.ts";
import { PreviewPlayer } from "../src/features/catalog/preview.ts";
import { replayScreen } from "../src/features/replays/replay-screen.ts";
import { saveScore } from "../src/features/scores/store/scores.ts";
import { parseMoves, STANDARD } from "../src/games/connect4/board.ts";
import { perfectMove } from "../src/games/connect4/solver/connect4-worker.ts";
import { computerMove, solverPool } from "../src/games/connect4/solver/pool.ts";
import { paceOf } from "../src/games/place/options.ts";
import { placeAll } from "../src/games/place/store/placements.ts";
import { replayDocument } from "../src/runtime/log.ts";
import { KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const HALL = 500;
const DEFAULTS = defineServeOptions(new Command(), GAMES).opts();
const unstopped = () => new AbortController().signal;

/** A snake that goes round in a square. */
function circling(steps) {
  const moves = Array.from({ length: steps }, (_, step) => [100 * step + 1, "DLUR"[step % 4]]);
  const setup = { board: "B4x4|E4|E1S1E2|E4|E4", grows: false };
  return { rules: "snake", version: 1, setup, seed: 1, duration: 100 * steps, moves };
}

test("one address gets a phone and a laptop for each of the hall, and no more than a fifth of the server", () => {
  const limits = new ConnectionLimits(DEFAULTS.perAddress, DEFAULTS.maxConnections);
  const admitted = Array.from({ length: DEFAULTS.maxConnections }, () => limits.admit("hall")).filter(
    (one) => one.release,
  );
  expect([admitted.length, DEFAULTS.maxConnections / 5]).toEqual([2 * HALL, 2 * HALL]);
  expect(limits.admit("elsewhere")).toHaveProperty("release");
});

test("hard thinks less when many wait, and as usual afterwards", async () => {
  const board = parseMoves(STANDARD, "44");
  const efforts = [];
  const run = solverPool.run.bind(solverPool);
  const note = (job) => efforts.push(job.effort) && job;
  const spy = vi.spyOn(solverPool, "run").mockImplementation((name, job) => run(name, () => note(job()), unstopped()));
  await Promise.all(Array.from({ length: 200 }, () => computerMove(board, "hard", unstopped())));
  await computerMove(board, "hard", unstopped());
  spy.mockRestore();
  expect(efforts.pop()).toBe(1);
  expect(efforts.reduce((sum, effort) => sum + effort)).toBeLessThan(10);
});

test("perfect plays the same moves in a crowd as alone", async () => {
  const boards = ["444443263355", "43443334552", "1234567123457", "444441566223"].map((moves) =>
    parseMoves(STANDARD, moves),
  );
  const crowd = await Promise.all([...boards, ...boards].map((board) => computerMove(board, "perfect", unstopped())));
  const alone = boards.map(({ played }) => perfectMove({ ...STANDARD, played, budget: Infinity }));
  expect(crowd).toEqual([...alone, ...alone]);
});

describe("in an arcade", () => {
  const { open, clock } = useArcade();

  test("a browser that asks for too many pages is refused, and the one in the next seat is not", async () => {
    const pages = pagesOf(await open());
    const status = async (cookie) => (await pages.get("/place.json", cookie)).status;
    const statuses = [];
    while (statuses.length < 10 && !statuses.includes(429)) statuses.push(await status("greedy"));
    expect([statuses[0], statuses.at(-1), await status("neighbour")]).toEqual([200, 429, 200]);
  });

  test("the whole hall can place at once, and one more cannot", async () => {
    const { store } = await open();
    const players = await Promise.all(
      Array.from({ length: HALL + 1 }, (_, n) => signIn(store, { kind: "key", value: `k${n}` }, `p${n}`)),
    );
    const requests = players.map((player, n) => ({ player, address: "hall", x: n % 100, y: 0, glyph: 35, color: 0 }));
    const refusals = await placeAll(store, requests, paceOf({ options: DEFAULTS }));
    expect(refusals.findIndex(Boolean)).toBe(HALL);
  });

  test("however many previews play, they share a hundred frames a second, and one alone has its five again", async () => {
    const arcade = await open();
    let frames = 0;
    const watch = () => {
      const tty = arcade.session();
      const screen = (view) => {
        new PreviewPlayer(view, () => frames++);
        return { hints: [], input() {}, draw() {} };
      };
      tty.session.screens.show(screen).catch(() => {});
      return tty;
    };
    const framesInTwoSeconds = async () => {
      await clock.advance(1000);
      frames = 0;
      await clock.advance(2000);
      return frames;
    };
    const [, ...others] = Array.from({ length: 50 }, watch);
    expect(await framesInTwoSeconds()).toBe(200);
    for (const tty of others) tty.hangUp();
    expect(await framesInTwoSeconds()).toBe(10);
  });

  test("a long replay is stored and exported whole", async () => {
    const arcade = await open();
    const replay = replayDocument(circling(30_000));
    const { id } = await signIn(arcade.store, { kind: "key", value: "ada" }, "ada");
    await saveScore(arcade.store, { game: "snake", setting: "long", score: 1, playerId: id }, replay);
    expect(JSON.parse((await arcade.run("replay export 1")).stdout)).toEqual(replay);
  });

  test("a long jump in a replay is made in turns, and ends where it should", async () => {
    const tty = (await open()).session();
    const snake = definitionsOf(GAMES).find(({ id }) => id === "snake");
    let worked = 0;
    const now = performance.now.bind(performance);
    const spy = vi.spyOn(performance, "now").mockImplementation(() => now() + worked);
    const tick = (state) => {
      worked += 0.1;
      snake.tick(state);
    };
    const game = { ...snake, tick };
    tty.session.screens.show(replayScreen({ game, replay: circling(1000) })).catch(() => {});
    await tty.sees("REPLAY");
    await tty.press(" ", "9");
    expect(worked).toBeLessThan(10);
    await tty.sees(/PAUSED.*1:30\/1:40/);
    await tty.press(KEYS.left);
    await clock.advance(20);
    expect(tty.text).toContain("SEEKING");
    await tty.sees(/PAUSED.*1:29\/1:40/);
    spy.mockRestore();
  });
});
