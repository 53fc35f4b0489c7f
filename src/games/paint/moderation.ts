import { sql } from "kysely";
import { drawPicture } from "../../art/sheet.ts";
import type { Moderation } from "../../play/moderation.ts";
import { withIsoTime } from "../../services/moderation/personal-data.ts";
import { unpackArt } from "./gallery.ts";
import { unpack } from "./store/drawings.ts";

async function unpackAll<Row extends { time: number; data: Uint8Array }>(rows: readonly Row[]): Promise<object[]> {
  const unpacked = [];
  for (const { data, ...row } of withIsoTime(rows)) unpacked.push({ ...row, content: JSON.parse(await unpack(data)) });
  return unpacked;
}

export const paintModeration: Moderation = {
  works: {
    noun: "drawing",
    table: "drawings",
    published: sql`public_name is not null`,
    revision: sql`revision`,
    order: sql`changed_at`,
    async preview({ services }, id) {
      const row = await services.store.read((database) =>
        database.selectFrom("drawings").select("data").where("id", "=", id).executeTakeFirst(),
      );
      const art = row && (await unpackArt(await unpack(row.data)));
      return (pane, theme) => void (art && drawPicture(pane, theme, art.grid, 0, 0));
    },
  },
  erase: (store, players) =>
    store.write(async (database) => {
      await database.deleteFrom("drawings").where("owner_id", "in", players).execute();
      await database.deleteFrom("drafts").where("player_id", "in", players).execute();
    }),
  export: async (database, players) => ({
    drawings: await unpackAll(
      await database
        .selectFrom("drawings")
        .select(["name", "kind", "changed_at as time", "data"])
        .where("owner_id", "in", players)
        .execute(),
    ),
    drafts: await unpackAll(
      await database
        .selectFrom("drafts")
        .select(["name", "kind", "changed_at as time", "data"])
        .where("player_id", "in", players)
        .execute(),
    ),
  }),
};
