import { expect, test } from "vitest";
import { useArcade } from "./support/kit.ts";

const { open } = useArcade();

test("the host lists everybody's matches, and a player their own with the stored result", async () => {
  const arcade = await open();
  const pair = async (...names) => {
    const players = [];
    for (const name of names) {
      players.push(arcade.ssh("connect4 quick", { name }));
      await players.at(-1).sees(players.length === 1 ? /Waiting|waiting/ : /Your move| to move/);
    }
    await players[0].sees(/Your move| to move/);
    return players[0].text.includes("Your move") ? players : players.reverse();
  };
  const players = await pair("ada", "bob");
  for (const [index, column] of [..."1212121"].entries()) {
    await players[index % 2].sees("Your move");
    await players[index % 2].press(column);
  }
  await players[0].sees("You win");
  await pair("cy", "di");
  const list = (...options) => arcade.json(["admin", "matches", ...options]);
  const all = await list();
  expect(all).toMatchObject([
    { game: "connect4", points: null, replay: null },
    { game: "connect4", points: [1, 0], ending: "four", replay: 1 },
  ]);
  expect([await list("--player", "bob"), await list("--game", "snake")]).toEqual([[all[1]], []]);
  expect(JSON.parse((await arcade.run(["admin", "matches", "--limit", "1", "--json"])).stdout)).toEqual([all[0]]);
  expect((await arcade.run(["admin", "matches", "--game", "chess"])).stderr).toContain('no matches in "chess"');
  const name = all[1].players[1];
  expect((await arcade.run("connect4 history", { name })).stdout).toContain("You lose: four in a row.");
  expect(await arcade.json("connect4 history", { name })).toMatchObject([
    { rows: 6, columns: 7, moves: "1212121", winner: 0, ending: "four" },
  ]);
});
