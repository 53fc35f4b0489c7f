// A map's name appears in its score tables and its replays, so those are hidden and erased with the map.

import { sql } from "kysely";
import { makeCode } from "../../base/codes.ts";
import { Missing } from "../../base/failure.ts";
import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { textPicture } from "../../ui/picture.ts";
import { finishEvent } from "../events/store/lifecycle.ts";
import { contestSetting, lockEvents, selectEvents } from "../events/store/records.ts";
import { eraseTable } from "../moderation/store/erasure.ts";
import type { Moderation } from "../moderation/submission-kind.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import { setTableHidden } from "../scores/store/scores.ts";
import { loadLines, type MapKind, removeMap } from "./store/maps.ts";

function mapsOf(database: Database, { game }: MapKind, players: readonly number[]) {
  return database
    .selectFrom("maps")
    .select(["id", "name"])
    .where("game", "=", game)
    .where("owner_id", "in", players)
    .execute();
}

/** Ends each event on one of these players' maps, keeping its standings. Returns those events' score tables. */
function eraseFromEvents(store: Store, { game }: MapKind, players: readonly number[]): Promise<ScoreTable[]> {
  return store.write(async (database, announce) => {
    const events = await lockEvents(
      database,
      selectEvents(database).where("game", "=", game).where("map_owner_id", "in", players),
    );
    for (const event of events) {
      await database.updateTable("events").set({ setup: "null", map_name: null }).where("id", "=", event.id).execute();
      if (event.status !== "over") await finishEvent({ database, announce }, event);
    }
    return events.map((event) => ({ game, setting: contestSetting(event) }));
  }, []);
}

/** An erased map's table keeps its scores, but has no replays. */
export function isErasedTable({ setting }: { readonly setting: string }): boolean {
  return /^erased \w+ [A-Z\d]{6}$/.test(setting);
}

async function erase(store: Store, kind: MapKind, players: readonly number[]): Promise<void> {
  const contests = await eraseFromEvents(store, kind, players);
  const tables = await store.read((database) =>
    database
      .selectFrom("score_tables")
      .select(["game", "setting"])
      .where("game", "=", kind.game)
      .where("map_owner_id", "in", players)
      .execute(),
  );
  for (const table of [...tables, ...contests]) await eraseTable(store, table, `erased ${kind.noun} ${makeCode(6)}`);
  for (const { name } of await store.read((database) => mapsOf(database, kind, players)))
    await removeMap(store, kind, name, "anybody");
}

export function mapModeration(kind: MapKind): Moderation {
  return {
    works: {
      noun: kind.noun,
      table: "maps",
      published: sql`game = ${kind.game} and hidden_at is null`,
      async hideDependents(database, bit, hidden, { ownerId, name }) {
        const isItsMap = sql<boolean>`game = ${kind.game} and ${ownerId === null ? sql`map_owner_id is null` : sql`map_owner_id = ${ownerId}`}
          and ${name === undefined ? sql`1 = 1` : sql`map_name = ${name}`}`;
        // An event has a copy of its map, and so can make a table after the map has been removed.
        const contests = (await selectEvents(database).where(isItsMap).execute()).map(contestSetting);
        const tables = await database
          .selectFrom("score_tables")
          .select(["game", "setting"])
          .where("game", "=", kind.game)
          .where((row) => row.or([isItsMap, ...contests.map((setting) => row("setting", "=", setting))]))
          .execute();
        for (const table of tables) await setTableHidden(database, table, bit, hidden);
      },
      async read(store, id) {
        const map = await store.read((database) =>
          database
            .selectFrom("maps")
            .select(["id", "name", "height"])
            .where("id", "=", id)
            .where("hidden_at", "is", null)
            .executeTakeFirst(),
        );
        if (!map) throw new Missing(`That ${kind.noun} has been replaced or removed.`);
        return { key: `${kind.noun} ${id}`, content: (await loadLines(store, map)).join("\n") };
      },
      picture: async (content) => textPicture(content.split("\n")),
    },
    erase: (store, players) => erase(store, kind, players),
    async export(database, players) {
      const maps = [];
      for (const { id, name } of await mapsOf(database, kind, players))
        maps.push({
          name,
          lines: await database
            .selectFrom("map_lines")
            .select(["y", "text"])
            .where("map_id", "=", id)
            .orderBy("y")
            .execute(),
        });
      return { [`${kind.noun}s`]: maps };
    },
  };
}
