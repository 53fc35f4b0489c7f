import { sql } from "kysely";
import { wordsOfSauce } from "../../art/sauce.ts";
import { drawPicture } from "../../art/sheet.ts";
import { Missing } from "../../base/failure.ts";
import { playerKey } from "../../db/locks.ts";
import type { Store } from "../../db/store.ts";
import type { Evidence } from "../../features/moderation/store/evidence.ts";
import { withIsoTime } from "../../features/moderation/store/personal-data.ts";
import type { Moderation } from "../../features/moderation/submission-kind.ts";
import { type Picture, stackPictures, textPicture } from "../../ui/picture.ts";
import { unpackArt } from "./gallery.ts";
import { DRAWINGS_KEY, unpack } from "./store/drawings.ts";

async function unpackAll<Row extends { time: number; data: Uint8Array }>(rows: readonly Row[]): Promise<object[]> {
  const unpacked = [];
  for (const { data, ...row } of withIsoTime(rows)) unpacked.push({ ...row, content: JSON.parse(await unpack(data)) });
  return unpacked;
}

export async function readPublished(store: Store, id: number): Promise<Evidence> {
  const row = await store.read((database) =>
    database
      .selectFrom("drawings")
      .select(["revision", "data"])
      .where("id", "=", id)
      .where("public_name", "is not", null)
      .executeTakeFirst(),
  );
  if (!row) throw new Missing("That drawing is no longer published.");
  return { key: `drawing ${id} ${row.revision}`, content: await unpack(row.data) };
}

/** Shows the file's SAUCE title and comments below the picture, since every download includes them. */
async function pictureOf(content: string): Promise<Picture> {
  const { grid, fileFormat } = await unpackArt(content);
  const { width, height } = grid;
  return stackPictures(
    { width, height, draw: (pane, theme, { x, y }) => drawPicture(pane, theme, grid, x, y) },
    textPicture(fileFormat.sauce ? wordsOfSauce(Buffer.from(fileFormat.sauce, "base64")) : []),
  );
}

export const paintModeration: Moderation = {
  works: {
    noun: "drawing",
    table: "drawings",
    published: sql`public_name is not null`,
    revision: sql`revision`,
    order: sql`changed_at`,
    read: readPublished,
    picture: pictureOf,
  },
  erase: (store, players) =>
    store.write(
      async (database) => {
        await database.deleteFrom("drawings").where("owner_id", "in", players).execute();
        await database.deleteFrom("drafts").where("player_id", "in", players).execute();
      },
      [...players.map(playerKey), DRAWINGS_KEY],
    ),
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
