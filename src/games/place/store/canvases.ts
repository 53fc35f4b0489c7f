import { sql } from "kysely";
import { inChunks } from "../../../base/chunks.ts";
import { Missing } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { shownName } from "../../../features/accounts/store/names.ts";
import { hiddenPlayers } from "../../../features/moderation/store/hidden-players.ts";
import { type Canvas, CanvasState, type Mark, type Placement } from "./canvas-state.ts";

export const CANVAS_TOPIC = "canvas";
export const MAX_CANVAS_SIDE = 250;
/** Any moment is a snapshot and fewer than this many placements after it. */
export const SNAPSHOT_EVERY = 5000;
export const PAGE = 2000;

/** The canvas with that ID or, by default, the newest canvas, on which people draw. */
export async function findCanvas(database: Database, id?: number): Promise<Canvas> {
  const all = database.selectFrom("canvases").selectAll();
  const canvas = await (id === undefined ? all : all.where("id", "=", id))
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!canvas) throw new Missing(`There is no canvas ${id}.`, `"arcade place canvases" lists them`);
  return canvas;
}

/** The lock for a write that adds to a canvas. A new canvas is started under the lock of the one before it. */
export function canvasKey(id: number): string {
  return `canvas ${id}`;
}

/** The current canvas, whose key the write holds afterwards. */
export async function lockCanvas(database: Database): Promise<Canvas> {
  const canvas = await findCanvas(database);
  return (await lock(database, [canvasKey(canvas.id)])) ? lockCanvas(database) : canvas;
}

export function listCanvases(store: Store): Promise<Canvas[]> {
  return store.read((database) => database.selectFrom("canvases").selectAll().orderBy("id").execute());
}

/** The placements with numbers above `after`, up to and with `last`. */
export function placementsOf(database: Database, canvas: Canvas, after: number, last: number): Promise<Placement[]> {
  return database
    .selectFrom("placements")
    .select(["number", "x", "y", "glyph", "color", "player_id", "origin", "time"])
    .where("canvas_id", "=", canvas.id)
    .where("number", ">", after)
    .where("number", "<=", last)
    .orderBy("number")
    .execute();
}

/** Applies later placements to a moment, a page at a time. Placement times never decrease. */
export async function advance(database: Database, moment: CanvasState, number: number, time = Infinity): Promise<void> {
  while (moment.number < number) {
    const page = await placementsOf(database, moment.canvas, moment.number, Math.min(number, moment.number + PAGE));
    for (const placement of page) if (placement.time <= time) moment.apply(placement);
    if ((page.at(-1)?.time ?? Infinity) > time || page.length === 0) return;
  }
}

/**
 * The canvas after that many placements, or at that time, whichever is earlier. Hidden players' placements are left
 * out.
 */
export async function loadMoment(
  database: Database,
  canvas: Canvas,
  number = canvas.count,
  time?: number,
): Promise<CanvasState> {
  return fill(database, new CanvasState(canvas, await hiddenPlayers(database)), number, time);
}

/**
 * Includes hidden players' placements. It serves snapshots, repairs and the live canvas, from which a rollback removes
 * them.
 */
export function loadWhole(database: Database, canvas: Canvas, number = canvas.count): Promise<CanvasState> {
  return fill(database, new CanvasState(canvas), number);
}

async function fill(database: Database, moment: CanvasState, number: number, time?: number): Promise<CanvasState> {
  const { canvas } = moment;
  const candidates = database
    .selectFrom("snapshots")
    .select(["number", "time", "data"])
    .where("canvas_id", "=", canvas.id)
    .where("number", "<=", number);
  const byTime = time === undefined ? candidates : candidates.where("time", "<=", time).orderBy("time", "desc");
  const snapshot = await byTime.orderBy("number", "desc").limit(1).executeTakeFirst();
  if (snapshot) await moment.unpack(snapshot);
  await advance(database, moment, number, time);
  return moment;
}

/**
 * A moment is a canvas and a step, which is a number of placements. A time only selects a step, since many steps can
 * share a time.
 */
export interface When {
  readonly canvas?: number;
  readonly step?: number;
  readonly time?: number;
}

/** The canvas that people were drawing on at that time, or else the present one. */
async function canvasAt(database: Database, time: number): Promise<Canvas> {
  const ended = await database
    .selectFrom("canvases")
    .select("id")
    .where("ended_at", ">=", time)
    .where(
      (row) => row.selectFrom("placements").select("time").whereRef("canvas_id", "=", "id").where("number", "=", 1),
      "<=",
      time,
    )
    .orderBy("id")
    .executeTakeFirst();
  return findCanvas(database, ended?.id);
}

export async function findMoment(database: Database, { canvas: id, step, time }: When): Promise<CanvasState> {
  const canvas = await (id === undefined && time !== undefined ? canvasAt(database, time) : findCanvas(database, id));
  if (step !== undefined && step > canvas.count)
    throw new Missing(`There is no step ${step}: canvas ${canvas.id} has ${countOf(canvas.count, "placement")}.`);
  return loadMoment(database, canvas, step, time);
}

/** Adds to the history, within a transaction. */
export async function append(database: Database, canvas: Canvas, marks: readonly Mark[], now: number): Promise<void> {
  const time = Math.max(now, canvas.changed_at);
  const count = canvas.count + marks.length;
  const canvas_id = canvas.id;
  // These are all numbers, so raw SQL is safe. As thousands of parameters, they would cost the query builder a tenth of
  // a rollback's time.
  const rows = marks.map(
    ({ x, y, glyph, color, player_id, origin }, index) =>
      `(${canvas_id}, ${canvas.count + index + 1}, ${x}, ${y}, ${glyph}, ${color}, ${player_id}, ${origin}, ${time})`,
  );
  for (const some of inChunks(rows, PAGE))
    await sql`insert into placements (canvas_id, number, x, y, glyph, color, player_id, origin, time)
      values ${sql.raw(some.join())}`.execute(database);
  await database.updateTable("canvases").set({ count, changed_at: time }).where("id", "=", canvas_id).execute();
  for (
    let number = canvas.count - (canvas.count % SNAPSHOT_EVERY) + SNAPSHOT_EVERY;
    number <= count;
    number += SNAPSHOT_EVERY
  ) {
    const data = await (await loadWhole(database, canvas, number)).pack();
    await database.insertInto("snapshots").values({ canvas_id, number, time, data }).execute();
  }
}

export async function namesOf(database: Database, ids: readonly number[]): Promise<Map<number, string>> {
  if (ids.length === 0) return new Map();
  const query = database
    .selectFrom("players")
    .select(["id", "name", "name_key"])
    .where("id", "in", [...new Set(ids)]);
  return new Map((await query.execute()).map((row) => [row.id, shownName(row)]));
}
