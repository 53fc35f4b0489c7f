import { gzipSync } from "node:zlib";
import { parseAnsi } from "../src/art/ansi.ts";
import { UTF8 } from "../src/art/file-format.ts";
import type { Store } from "../src/db/store.ts";
import { nameKey } from "../src/features/accounts/store/names.ts";
import { packArt } from "../src/games/paint/gallery.ts";
import { LOBBY_PAGE } from "../src/games/paint/lobby-entries.ts";
import { listOwnMaps } from "../src/games/paint/own-maps.ts";
import { GALLERY_PAGE } from "../src/games/paint/pages.ts";
import { listDrafts } from "../src/games/paint/store/drafts.ts";
import { listDrawings, MAX_LISTED } from "../src/games/paint/store/drawing-list.ts";
import { loadDrawing, requireDrawing } from "../src/games/paint/store/drawings.ts";

const YEAR = 365 * 24 * 60 * 60_000;
const BATCH = 250;
const SUBJECTS = ["cat", "castle", "dragon", "rocket", "tree"];
const WIDTH = 80;
const HEIGHT = 20;

/** A full sheet in colour. */
async function picture(seed: number): Promise<Buffer> {
  const cell = (x: number, y: number): string =>
    `\x1b[3${1 + ((seed + (x >> 2) + y) % 7)}m${"#*.o/ "[(seed + x * y) % 6]}`;
  const rows = Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => cell(x, y)).join(""));
  return gzipSync(await packArt({ grid: parseAnsi(rows.join("\n"), { name: "The picture" }).grid, fileFormat: UTF8 }));
}

/** Three drawings in five are published, the first among them, and every fifth has a draft. */
export async function fillPaint(store: Store, playerCount: number, drawingCount: number): Promise<void> {
  const pictures = await Promise.all(SUBJECTS.map((_, seed) => picture(seed)));
  const start = Date.now() - YEAR;
  for (let first = 0; first < drawingCount; first += BATCH) {
    const rows = Array.from({ length: Math.min(BATCH, drawingCount - first) }, (_, offset) => {
      const number = first + offset;
      const name = `${SUBJECTS[Math.floor(number / 5) % SUBJECTS.length]} ${number}`;
      return {
        owner_id: 1 + (Math.floor(number / 4) % playerCount),
        name,
        search_key: nameKey(name),
        public_name: number % 5 < 3 ? name : null,
        kind: "art",
        width: WIDTH,
        height: HEIGHT,
        changed_at: start + Math.floor((YEAR * number) / drawingCount),
        data: pictures[number % pictures.length],
      };
    });
    const drafts = rows
      .filter((_, offset) => offset % 5 === 0)
      .map(({ owner_id, kind, changed_at, data }) => ({ player_id: owner_id, kind, resumes: 1, changed_at, data }));
    await store.write(async (database) => {
      await database.insertInto("drawings").values(rows).execute();
      await database.insertInto("drafts").values(drafts).execute();
    });
  }
}

/** As player 1, or as a visitor without a cookie. Drawing 101 is published, and near the end of every list. */
export const PAINT_QUERIES: Record<string, (store: Store) => Promise<unknown>> = {
  async "Paint's lobby"(store) {
    return [
      await listDrawings(store, 1, { limit: LOBBY_PAGE + 1 }),
      await listDrafts(store, 1),
      await listOwnMaps(store, 1),
    ];
  },
  "Paint's search": (store) => listDrawings(store, 1, { search: "dragon", limit: LOBBY_PAGE + 1 }),
  "Paint's search, without a match": (store) => listDrawings(store, 1, { search: "zebra", limit: LOBBY_PAGE + 1 }),
  "Paint opens a drawing": async (store) => [await loadDrawing(store, 1, 1), await listDrafts(store, 1)],
  "paint list": (store) => listDrawings(store, 1, { limit: MAX_LISTED + 1 }),
  "/gallery": (store) => listDrawings(store, 0, { limit: GALLERY_PAGE + 1 }),
  "/gallery, a late page": async (store) =>
    listDrawings(store, 0, { after: await requireDrawing(store, 101, 0), limit: GALLERY_PAGE + 1 }),
  "/drawing.png?name=": (store) => loadDrawing(store, "cat 0", 0),
};
