import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { useStores } from "../../../test/support/stores.ts";
import { selvesOf } from "../../features/accounts/store/device-links.ts";
import { listPlayers } from "../../features/accounts/store/player-directory.ts";
import { loadReplay } from "../../features/replays/store/replays.ts";
import { standingsOf } from "../../features/scores/store/best-scores.ts";
import { saveScore, scoreTables } from "../../features/scores/store/scores.ts";
import { MIGRATIONS } from "./list.ts";

const open = useStores();

test("schema 5's replays give up their maps and come back whole, its scores rank, and its links hold", async () => {
  const lines = Array.from({ length: 200 }, () => randomBytes(30).toString("hex"));
  const replays = [1, 2].map((seed) => ({ setup: { name: "cave", lines, speed: "fast" }, seed }));
  const old = await open(undefined, []);
  const later = MIGRATIONS.splice(5);
  await old
    .write(async (database) => {
      await sql`insert into players (id, name, name_key, settings, created_at, seen_at)
        values (12, 'ada', 'ada', '{}', 0, 0), (3, 'ada', 'linked 3 to 12', '{}', 0, 0)`.execute(database);
      for (const { seed, ...rest } of replays) {
        await sql`insert into replays (data) values (${gzipSync(JSON.stringify({ ...rest, seed }))})`.execute(database);
        await sql`insert into scores (game, setting, score, player_id, replay_id, played_at)
          values ('g', 's', 5, 12, ${seed}, 1)`.execute(database);
      }
    })
    .finally(() => MIGRATIONS.push(...later));
  const store = await open(old);
  expect([await loadReplay(store, 1), await loadReplay(store, 2)]).toEqual(replays);
  const saved = await saveScore(store, { game: "g", setting: "s", score: 5, playerId: 12 }, replays[0]);
  const maps = await store.read((database) => database.selectFrom("replay_maps").select("hash").execute());
  expect([
    (await standingsOf(store, saved.id)).all,
    maps.length,
    await scoreTables(store, { order: "last played" }),
  ]).toEqual([{ id: 1, score: 5, rank: 1 }, 1, [{ game: "g", setting: "s" }]]);
  expect([await store.read((database) => selvesOf(database, 12)), await listPlayers(store)]).toMatchObject([
    [12, 3],
    [{ id: 12 }],
  ]);
});
