import { sql } from "kysely";
import type { Store } from "../src/db/store.ts";
import { playerOf } from "../src/features/accounts/store/players.ts";
import { exportCanvas, historyOf, selectMoment } from "../src/games/place/exports.ts";
import { CanvasState, type Placement } from "../src/games/place/store/canvas-state.ts";
import { findCanvas, listCanvases, namesOf, SNAPSHOT_EVERY } from "../src/games/place/store/canvases.ts";
import { placeAll, waitOf } from "../src/games/place/store/placements.ts";

const YEAR = 365 * 24 * 3600 * 1000;
const PACE = { cooldown: 0, perAddress: 0 };

/** Fills the first canvas, which must be empty. The last placements are player 1's, one on each cell. */
export async function fillPlace(store: Store, playerCount: number, placementCount: number): Promise<void> {
  const canvas = await store.read((database) => findCanvas(database));
  const cells = canvas.width * canvas.height;
  const start = Date.now() - YEAR;
  const moment = new CanvasState(canvas);
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const placementAt = (number: number): Placement => {
    const vandal = number > placementCount - cells;
    const cell = vandal ? placementCount - number : random(cells);
    return {
      number,
      x: cell % canvas.width,
      y: Math.floor(cell / canvas.width),
      glyph: vandal ? 35 : 36 + random(90),
      color: random(16),
      player_id: vandal ? 1 : 1 + random(playerCount),
      origin: null,
      time: start + Math.floor((YEAR * number) / placementCount),
    };
  };
  await store.write(async (database) => {
    // The indexes are filled in no order, which is slow unless they fit in the cache.
    if (!store.isPostgres) await sql`pragma cache_size = -200000`.execute(database);
    while (moment.number < placementCount) {
      const rows: string[] = [];
      for (let left = Math.min(SNAPSHOT_EVERY, placementCount - moment.number); left > 0; left--) {
        const placement = placementAt(moment.number + 1);
        const { number, x, y, glyph, color, player_id, time } = placement;
        moment.apply(placement);
        rows.push(`(${canvas.id},${number},${x},${y},${glyph},${color},${player_id},${time})`);
      }
      const values = sql.raw(rows.join());
      await sql`insert into placements (canvas_id, number, x, y, glyph, color, player_id, time) values ${values}`.execute(
        database,
      );
      if (moment.number % SNAPSHOT_EVERY !== 0) break;
      const snapshot = { canvas_id: canvas.id, number: moment.number, time: moment.time, data: await moment.pack() };
      await database.insertInto("snapshots").values(snapshot).execute();
    }
    await database
      .updateTable("canvases")
      .set({ count: moment.number, changed_at: moment.time })
      .where("id", "=", canvas.id)
      .execute();
  });
  if (!store.isPostgres) await store.read((database) => sql`pragma cache_size = -2000`.execute(database));
}

async function placer(store: Store) {
  const row = await store.read((database) =>
    database.selectFrom("players").selectAll().where("id", "=", 2).executeTakeFirstOrThrow(),
  );
  return { player: playerOf(row), address: "192.0.2.1" };
}

/** In the middle of the history and one short of a snapshot, which is the slowest to load at any size. */
async function slowStep(store: Store): Promise<number> {
  const { count } = await store.read((database) => findCanvas(database));
  return Math.max(0, Math.floor(count / 2 / SNAPSHOT_EVERY) * SNAPSHOT_EVERY - 1);
}

export const PLACE_QUERIES: Record<string, (store: Store) => Promise<unknown>> = {
  "Place: open the canvas": async (store) =>
    Promise.all([waitOf(store, await placer(store), PACE), selectMoment(store, {})]),
  "Place: place a character": async (store) =>
    placeAll(store, [{ ...(await placer(store)), x: 0, y: 0, glyph: 35, color: 0 }], PACE),
  "Place: who placed this cell": (store) => store.read((database) => namesOf(database, [2])),
  "Place: a jump in the time machine": async (store) => selectMoment(store, { step: await slowStep(store) }),
  async "Place: show --at"(store) {
    const step = await slowStep(store);
    const { time } = await store.read((database) =>
      database
        .selectFrom("placements")
        .select("time")
        .where("canvas_id", "=", 1)
        .where("number", "=", step)
        .executeTakeFirstOrThrow(),
    );
    return selectMoment(store, { at: new Date(time).toISOString() });
  },
  async "Place: /place.txt"(store) {
    const pieces = [];
    for await (const piece of exportCanvas(store, await selectMoment(store, {}), "txt", new AbortController().signal))
      pieces.push(piece);
    return pieces;
  },
  "Place: a page of /place.json": async (store) => historyOf(store, await selectMoment(store, {})).next(),
  "Place: the list of canvases": listCanvases,
};
