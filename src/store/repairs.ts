// What the host can do to the canvas. A repair is a placement like any other, whose `origin` says what it brings back.

import { sql } from "kysely";
import { Failure } from "../base/failure.ts";
import { append, CANVAS_TOPIC, findCanvas, loadMoment } from "./canvases.ts";
import { formerSelves } from "./links.ts";
import type { Canvas, Mark } from "./moment.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

function change<T>(store: Store, work: (database: Database, canvas: Canvas) => Promise<T>): Promise<T> {
  return store.write(async (database, announce) => {
    announce(CANVAS_TOPIC);
    return work(database, await findCanvas(database));
  });
}

/** The last thing that a cell showed, leaving out all work that has been rolled back. */
async function lastGoodMark(database: Database, canvas: Canvas, x: number, y: number): Promise<Mark> {
  const row = await database
    .selectFrom("placements")
    .leftJoin("rollbacks", (join) =>
      join
        .onRef("rollbacks.player_id", "=", "placements.player_id")
        .onRef("rollbacks.canvas_id", "=", "placements.canvas_id"),
    )
    .select(["glyph", "color", "placements.player_id", sql<number>`coalesce(origin, number)`.as("origin")])
    .where("placements.canvas_id", "=", canvas.id)
    .where("x", "=", x)
    .where("y", "=", y)
    .where(sql<boolean>`(through is null or coalesce(origin, number) > through)`)
    .orderBy("number", "desc")
    .limit(1)
    .executeTakeFirst();
  return { x, y, glyph: 32, color: 0, player_id: null, origin: 0, ...row };
}

/** Takes back all that a player has placed so far, and returns how many cells showed some of it. */
export function rollBack(store: Store, playerId: number): Promise<number> {
  return change(store, async (database, canvas) => {
    const selves = [playerId, ...(await formerSelves(database, playerId))];
    await database
      .insertInto("rollbacks")
      .values(selves.map((id) => ({ canvas_id: canvas.id, player_id: id, through: canvas.count })))
      .onConflict((conflict) => conflict.columns(["canvas_id", "player_id"]).doUpdateSet({ through: canvas.count }))
      .execute();
    const marks: Mark[] = [];
    for (const [cell, player] of (await loadMoment(database, canvas)).players.entries()) {
      if (selves.includes(player))
        marks.push(await lastGoodMark(database, canvas, cell % canvas.width, Math.floor(cell / canvas.width)));
    }
    await append(database, canvas, marks, Date.now());
    return marks.length;
  });
}

export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Makes a region what it was at that time, and returns how many cells that changed. */
export function restoreRegion(store: Store, region: Region, time: number): Promise<number> {
  return change(store, async (database, canvas) => {
    if (region.x + region.width > canvas.width || region.y + region.height > canvas.height) {
      throw new Failure(`That region reaches off the canvas, which is ${canvas.width} x ${canvas.height}.`, 2);
    }
    const now = await loadMoment(database, canvas);
    const then = await loadMoment(database, canvas, canvas.count, time);
    const marks: Mark[] = [];
    for (let y = region.y; y < region.y + region.height; y++) {
      for (let x = region.x; x < region.x + region.width; x++) {
        if (then.markAt(x, y).origin !== now.markAt(x, y).origin) marks.push(then.markAt(x, y));
      }
    }
    await append(database, canvas, marks, Date.now());
    return marks.length;
  });
}

export async function freezeCanvas(store: Store, frozen: boolean): Promise<void> {
  await change(store, (database, { id }) =>
    database
      .updateTable("canvases")
      .set({ frozen: Number(frozen) })
      .where("id", "=", id)
      .execute(),
  );
}

/** Freezes the present canvas and starts another. Returns its number. */
export function startCanvas(store: Store, width: number, height: number): Promise<number> {
  return change(store, async (database, { id }) => {
    await database.updateTable("canvases").set({ frozen: 1 }).where("id", "=", id).execute();
    await database
      .insertInto("canvases")
      .values({ id: id + 1, width, height })
      .execute();
    return id + 1;
  });
}
