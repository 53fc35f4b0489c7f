// A map's name is also that of its score tables, and its replays show it. So those are hidden and erased with it.
import { type RawBuilder, sql } from "kysely";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { loadLines, type MapKind, removeMap } from "../services/maps.ts";
import { eraseTable } from "../services/moderation/erasure.ts";
import { HELD } from "../services/moderation/rules.ts";
import type { Moderation } from "./moderation.ts";

const PREVIEW_LINES = 60;

function isTableOf({ tablePrefix = "" }: MapKind, name: RawBuilder<string>): RawBuilder<boolean> {
  const start = sql`(${sql.lit(tablePrefix)} || ${name} || ' ')`;
  return sql`substr(setting, 1, length(${start})) = ${start}`;
}

function mapsOf(database: Database, { game }: MapKind, players: readonly number[]) {
  return database
    .selectFrom("maps")
    .select(["id", "name"])
    .where("game", "=", game)
    .where("owner_id", "in", players)
    .execute();
}

async function erase(store: Store, kind: MapKind, players: readonly number[]): Promise<void> {
  for (const { id, name } of await store.read((database) => mapsOf(database, kind, players))) {
    const tables = await store.read((database) =>
      database
        .selectFrom("score_tables")
        .select(["game", "setting"])
        .where("game", "=", kind.game)
        .where(isTableOf(kind, sql`cast(${name} as text)`))
        .execute(),
    );
    const length = `${kind.tablePrefix ?? ""}${name}`.length;
    for (const table of tables)
      await eraseTable(store, table, `erased ${kind.noun} ${id}${table.setting.slice(length)}`);
    await removeMap(store, kind, name, "anybody");
  }
}

export function mapModeration(kind: MapKind): Moderation {
  return {
    works: {
      noun: kind.noun,
      table: "maps",
      published: sql`game = ${kind.game} and hidden_at is null`,
      async changed(database) {
        const hidden = sql<number>`case when exists (select 1 from maps where held <> 0 and held > ${sql.lit(HELD.waiting)}
          and maps.game = score_tables.game and ${isTableOf(kind, sql`maps.name`)}) then 1 else 0 end`;
        await database
          .updateTable("score_tables")
          .set({ hidden })
          .where("game", "=", kind.game)
          .where("hidden", "!=", hidden)
          .execute();
      },
      async preview({ services: { store } }, id) {
        const map = await store.read((database) =>
          database.selectFrom("maps").select(["id", "name", "height"]).where("id", "=", id).executeTakeFirst(),
        );
        const lines = map ? await loadLines(store, map, PREVIEW_LINES) : [];
        return (pane, theme) => {
          for (const [y, line] of lines.entries()) pane.text(0, y, line.slice(0, pane.width), { fg: theme.text });
        };
      },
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
