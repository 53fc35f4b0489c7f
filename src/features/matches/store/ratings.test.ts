import fc from "fast-check";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { signIn } from "../../accounts/store/players.ts";
import { rate, topRatings } from "./ratings.ts";

const open = useStores({ quick: true });

async function club(names) {
  const store = await open();
  const ids = [];
  for (const name of names) ids.push((await signIn(store, { kind: "key", value: name }, name)).id);
  const contestants = (results) => results.map((result, index) => ({ playerId: ids[index], result }));
  return { store, play: (type, results) => store.write((database) => rate(database, type, contestants(results))) };
}

test("an upset is worth more than a win between equals, and each game has its own ratings", async () => {
  const { store, play } = await club(["ada", "bob"]);
  expect(await play("chess", [1, 0])).toEqual([16, -16]);
  expect(await play("chess", [0.5, 0.5])).toEqual([-1, 1]);
  expect(await play("chess", [0, 1])).toEqual([-17, 17]);
  expect(await play("go", [1])).toEqual([]);
  expect(await topRatings(store, "chess", 9)).toEqual([
    { rank: 1, name: "bob", rating: 1202, wins: 1, draws: 1, losses: 1 },
    { rank: 2, name: "ada", rating: 1198, wins: 1, draws: 1, losses: 1 },
  ]);
  expect(await topRatings(store, "go", 9)).toEqual([]);
});

test("however many play, the gains add up to nothing, and a sole winner loses none", async () => {
  const { store, play } = await club([..."abcdefgh"]);
  const round = async (results) => {
    const gains = await play("arena", results);
    const best = Math.max(...results);
    expect(gains.reduce((sum, gain) => sum + gain)).toBe(0);
    expect(Math.max(...gains.map(Math.abs))).toBeLessThanOrEqual(35);
    if (results.indexOf(best) === results.lastIndexOf(best)) expect(gains[results.indexOf(best)]).toBeGreaterThan(-1);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(4), { minLength: 2, maxLength: 8 }), round), { numRuns: 40 });
  const table = await topRatings(store, "arena", 9);
  expect(table.reduce((sum, { rating }) => sum + rating, 0)).toBe(1200 * table.length);
  expect(Math.max(...table.map(({ wins, draws, losses }) => wins + draws + losses))).toBe(40);
});
