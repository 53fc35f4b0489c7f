import { sql } from "kysely";
import { expect, test } from "vitest";
import { useStores } from "../../../test/support/stores.ts";
import { commitForfeit } from "../../features/matches/store/duel-log.ts";
import { topRatings } from "../../features/matches/store/ratings.ts";
import { finishedMatches, matchesInRoom, namesOf, unfinishedMatches } from "../../features/matches/store/records.ts";
import { connect4Game as type } from "../../games/connect4/definition.ts";
import { Store } from "../store.ts";
import { MIGRATIONS } from "./list.ts";

const open = useStores();

test("schema 5's matches keep their seats, codes and results, and those in progress go on", async () => {
  const store = await open();
  const old = new Store(store.folder, store.url);
  const later = MIGRATIONS.splice(5);
  const statements = [
    `insert into players (id, name, name_key, settings, created_at, seen_at)
       values (1, 'ada', 'ada', '{}', 0, 0), (2, 'bob', 'bob', '{}', 0, 0)`,
    "insert into ratings values (1, 1184, 0, 0, 1), (2, 1216, 1, 0, 0)",
    `insert into matches (code, status, level, listed, rated, height, width, clock, first_id, second_id, first_until, revision,
       played_time, moves, ending, winner, gain, changed_at) values
       ('OVER1', 'over', null, 1, 1, 6, 7, 60, 1, 2, 0, 0, 0, '[]', 'four', 1, -16, 5),
       ('LIVE1', 'playing', null, 0, 1, 5, 9, 30, 2, 1, 0, 2, 20, '[[10,3],[20,3]]', null, null, null, 5),
       ('BOT11', 'playing', 'hard', 1, 0, 6, 7, 0, null, 1, 0, 0, 0, '[]', null, null, null, 5),
       ('SEAT1', 'playing', 'hot seat', 1, 0, 6, 7, 0, 1, 1, 0, 0, 0, '[]', null, null, null, 5),
       ('OPEN1', 'open', null, 0, 1, 6, 7, 60, 1, null, 0, 0, 0, '[]', null, null, null, 5)`,
  ];
  await old
    .write(async (database) => {
      for (const statement of statements) await sql.raw(statement).execute(database);
    })
    .finally(() => MIGRATIONS.push(...later) && old.close());
  expect(await finishedMatches(store, "connect4", 1, 9)).toMatchObject([
    {
      seats: [
        { points: 0, gain: -16 },
        { points: 1, gain: 16 },
      ],
    },
  ]);
  expect((await unfinishedMatches(store, 1)).map(namesOf)).toEqual([
    ["ada", ""],
    ["Player 1", "Player 2"],
    ["Computer (hard)", "ada"],
    ["bob", "ada"],
  ]);
  const [live] = await matchesInRoom(store, "connect4", "LIVE1");
  expect(live.terms).toEqual({ rows: 5, columns: 9, clock: 30 });
  await commitForfeit(store, type, live, { ending: "resigned", seat: 0 }, 30);
  expect(await topRatings(store, "connect4", 9)).toMatchObject([
    { name: "ada", rating: 1201, wins: 1, losses: 1 },
    { name: "bob" },
  ]);
});
