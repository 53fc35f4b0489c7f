import { sql } from "kysely";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { MIGRATIONS } from "../../../db/migrations/list.ts";
import { setResult } from "./corrections.ts";
import { loadEvent } from "./state.ts";

const open = useStores();

/** A knock-out of four in its final, as release 0.2.0 stored it. Entrants 1 and 4 have met, and 2 has beaten 3. */
async function leftRunning(points, final) {
  const old = await open(undefined, []);
  const later = MIGRATIONS.splice(10);
  const games = [
    [1, 0, "[1,4]", points[0]],
    [1, 0, "[4,1]", points[1]],
    [1, 1, "[2,3]", "[1,0]"],
    [1, 1, "[3,2]", "[0,1]"],
    [2, 0, `[${final}]`, null],
    [2, 0, `[${final.toReversed()}]`, null],
  ];
  await old
    .write(async (database) => {
      const run = (query) => query.execute(database);
      await run(sql`insert into events (name, name_key, game, title, format, status, bots, rules, setup, rounds, round,
        duration, grace, break_time, seed, changed_at) values ('cup', 'cup', 'g', 'G', 'knockout', 'running', 0, 'g', '{}', 2, 2, 0, 1, 1, 1, 0)`);
      for (const id of [1, 2, 3, 4]) {
        await run(
          sql`insert into players (name, name_key, settings, created_at, seen_at) values (${`p${id}`}, ${`p${id}`}, '{}', 0, 0)`,
        );
        await run(sql`insert into entrants (event_id, player_id, seed) values (1, ${id}, ${id})`);
      }
      for (const game of games)
        await run(sql`insert into fixtures (event_id, round, slot, entrants, points) values (1, ${sql.join(game)})`);
    })
    .finally(() => MIGRATIONS.push(...later));
  return open(old);
}

test.each([
  ["went on from a tie that neither came to", ["[0,0]", "[0,0]"], [1, 2]],
  ["was put in the better seed's seat by a correction", ["[0,1]", "[1,0]"], [4, 2]],
])("a knock-out of release 0.2.0 keeps a finalist who %s", async (_name, points, final) => {
  const store = await leftRunning(points, final);
  await setResult(store, "cup", 5, [1, 0]);
  await setResult(store, "cup", 6, [0, 1]);
  const { event, standings } = await loadEvent(store, "cup");
  expect([event.status, standings.slice(0, 2).map(({ id }) => id)]).toEqual(["over", final]);
});

test("a knock-out of release 0.2.0 takes its final's result although an earlier tie lacks its decider", async () => {
  const store = await leftRunning(["[1,0]", "[1,0]"], [1, 2]);
  expect(await setResult(store, "cup", 5, [1, 0])).toEqual(["p4 v p1"]);
});
