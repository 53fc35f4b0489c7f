import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { useStores } from "../../../test/support/stores.ts";
import { MIGRATIONS } from "./list.ts";

const open = useStores();

test("schema 5's score tables go to the owner of exactly their map", async () => {
  const tables = [
    ["coinfall", "big #0123abcd, fast", "big"],
    ["coinfall", "big cave #0123abcd", null],
    ["snake", "level classic #0123abcd, speed 5", null],
    ["snake", "level maze #0123abcd", "maze"],
  ];
  const old = await open(undefined, []);
  const later = MIGRATIONS.splice(5);
  await old
    .write(async (database) => {
      const run = (query) => query.execute(database);
      await run(
        sql`insert into players (id, name, name_key, settings, created_at, seen_at) values (1, 'ada', 'ada', '{}', 0, 0)`,
      );
      await run(sql`insert into maps (game, name, width, height, coins, owner_id)
        values ('coinfall', 'big', 1, 1, 0, 1), ('snake', 'maze', 1, 1, 0, 1), ('snake', 'classic', 1, 1, 0, 1)`);
      await run(sql`insert into replays (data) values (${gzipSync("{}")})`);
      for (const [game, setting] of tables)
        await run(
          sql`insert into scores (game, setting, score, player_id, replay_id, played_at) values (${game}, ${setting}, 5, 1, 1, 1)`,
        );
    })
    .finally(() => MIGRATIONS.push(...later));
  const rows = await (await open(old)).read((database) => database.selectFrom("score_tables").selectAll().execute());
  expect(
    rows.map(({ game, setting, map_name, map_owner_id }) => [game, setting, map_name, map_owner_id]).sort(),
  ).toEqual(tables.map((table) => [...table, table[2] && 1]));
});
