// Each folder of test/fixtures was made by the release that it is named after, and never changes.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { definitionsOf } from "../src/features/catalog/arcade-session.ts";
import { Playback } from "../src/runtime/playback.ts";
import { fileWith, scratch } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { parseReplay } from "./support/replay-text.ts";

describe.each(readdirSync("test/fixtures"))("what was stored with release %s", (release) => {
  const read = (name) => readFileSync(join("test/fixtures", release, name));
  const { commands, replays } = JSON.parse(read("expected.json"));

  test("the database opens whole, and takes more", async () => {
    const home = scratch();
    writeFileSync(join(home, "arcade.db"), gunzipSync(read("arcade.db.gz")));
    for (const [command, expected] of Object.entries(commands)) {
      const { stdout, stderr } = await runHere(home, ["arcade", ...command.split(" ")]);
      expect(stderr).toBe("");
      if (typeof expected === "string") expect(stdout, command).toBe(expected);
      else expect(JSON.parse(stdout), command).toMatchObject(expected);
    }
    expect((await runHere(home, ["arcade", "place", "put", "9", "9", "x"])).status).toBe(0);
  });

  test.each(Object.entries(replays))("%s plays to the same end", async (name, expected) => {
    const { game, replay } = await parseReplay(String(read(name)), name, definitionsOf(GAMES));
    const { match, refused } = new Playback(game, replay).seek(replay.duration);
    const { scores } = match.instance.status;
    const outcome = match.alone
      ? scores[0]
      : (scores ?? { ending: match.outcome.ending, winner: match.outcome.winner });
    expect([outcome, refused]).toEqual([expected, undefined]);
  });
});

test("a bot of 0.2.0 keeps its games, and files can be handed in beside it", async () => {
  const home = scratch();
  writeFileSync(join(home, "arcade.db"), gunzipSync(readFileSync("test/fixtures/0.2.0/arcade.db.gz")));
  const bot = (...words) => jsonHere(home, ["arcade", "bot", ...words]);
  const old = { revision: null, opponents: ["second-bot"], result: "win", fault: null };
  expect(await bot("games", "first-bot")).toMatchObject([{ ...old, result: "loss" }, old]);
  const file = fileWith("bot.mjs", "export const move = ({ board }) => board[0].indexOf(0) + 1;");
  expect(await bot("submit", file, "--name", "third", "--game", "connect4")).toEqual({ name: "third", revision: 1 });
  expect(await bot("play", "--game", "connect4", "--bot", "third", "--bot", "random")).toMatchObject([
    { faults: 0 },
    {},
  ]);
});

test("a crowded battle of version 1 still starts with food beside its snakes", async () => {
  const setup = { ruleset: "standard", width: 7, height: 7, names: [..."abcdefgh"] };
  const file = {
    format: "ttycade-replay",
    formatVersion: 1,
    rules: "snake-battle",
    setup,
    seed: 1,
    duration: 0,
    moves: [],
  };
  const foods = [1, 2].map(async (version) => {
    const { game, replay } = await parseReplay(JSON.stringify({ ...file, version }), "battle", definitionsOf(GAMES));
    return new Playback(game, replay).match.state.position.food.length;
  });
  expect(await Promise.all(foods)).toEqual([7, 1]);
});
