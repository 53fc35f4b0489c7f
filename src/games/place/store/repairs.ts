// The host's repairs of the canvas. A rollback, undo or restore is recorded first, and takes effect as of that step.
// Its cells then follow in batches, as placements whose `origin` names the placement that they restore. Players can
// place between batches.

import { setTimeout as delay } from "node:timers/promises";
import { inChunks } from "../../../base/chunks.ts";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { selvesOf } from "../../../features/accounts/store/device-links.ts";
import type { Canvas, Cell, Mark } from "./canvas-state.ts";
import {
  append,
  CANVAS_TOPIC,
  canvasKey,
  findCanvas,
  findMoment,
  loadWhole,
  lockCanvas,
  placementsOf,
  type When,
} from "./canvases.ts";
import { NO_REPAIR, type Repair, repairsOf, uncover } from "./layers.ts";

/** Cells in one transaction. */
const BATCH = 500;
/** The minimum wait before a repair retries, after another repair has overtaken it. */
const RETRY_TIME = 250;

export interface Region extends Cell {
  readonly width: number;
  readonly height: number;
}

type RepairEntry = Partial<Omit<Repair, "canvas_id" | "number" | "through" | "time" | "job">>;

interface Plan {
  readonly entries: readonly RepairEntry[];
  /** What the cells must become, a batch at a time, given the canvas as it was when the entries were noted. */
  batches(canvas: Canvas): AsyncGenerator<Mark[]>;
}

function change<T>(store: Store, work: (database: Database, canvas: Canvas) => Promise<T>): Promise<T> {
  return store.write(async (database, announce) => {
    announce(CANVAS_TOPIC);
    return work(database, await lockCanvas(database));
  }, []);
}

async function lastRepair(database: Database, canvas: Canvas): Promise<number> {
  const { number } = await database
    .selectFrom("repairs")
    .select(({ fn }) => fn.max<number | null>("number").as("number"))
    .where("canvas_id", "=", canvas.id)
    .executeTakeFirstOrThrow();
  return number ?? NO_REPAIR;
}

/** Records the entries, and returns the last entry's number. Without `job`, they start a new job. */
async function note(
  database: Database,
  canvas: Canvas,
  entries: readonly RepairEntry[],
  job?: number,
): Promise<number> {
  const last = await lastRepair(database, canvas);
  if (entries.length === 0) return last;
  const shared = {
    job: job ?? last + 1,
    canvas_id: canvas.id,
    through: canvas.count,
    time: Math.max(Date.now(), canvas.changed_at),
  };
  await database
    .insertInto("repairs")
    .values(entries.map((entry, index) => ({ ...entry, ...shared, number: last + index + 1 })))
    .execute();
  return last + entries.length;
}

/** Column by column, which is the order of the index of cells, so that a batch touches few of its pages. */
function cellsOf({ x, y, width, height }: Region): Cell[] {
  return Array.from({ length: width * height }, (_, index) => ({
    x: x + Math.floor(index / height),
    y: y + (index % height),
  }));
}

/** Returns how many cells changed. An interrupted repair is finished by running it again. */
async function repair(store: Store, id: number, { entries, batches }: Plan, job?: number): Promise<number> {
  const { start, number } = await store.write(
    async (database) => {
      const start = await findCanvas(database, id);
      return { start, number: await note(database, start, entries, job) };
    },
    [canvasKey(id)],
  );
  /** The cells on which players have placed since the start. Those placements are later than the repair, and stay. */
  const covered = new Set<number>();
  let seen = start.count;
  let changed = 0;
  let rest: Promise<void> | undefined;
  for await (const batch of batches(start)) {
    await rest;
    const written = await store.write(
      async (database, announce) => {
        const canvas = await findCanvas(database, id);
        if ((await lastRepair(database, canvas)) !== number) return undefined;
        for (const { x, y } of await placementsOf(database, canvas, seen, canvas.count))
          covered.add(y * canvas.width + x);
        const marks = batch.filter(({ x, y }) => !covered.has(y * canvas.width + x));
        await append(database, canvas, marks, Date.now());
        announce(CANVAS_TOPIC);
        return { cells: marks.length, count: canvas.count + marks.length };
      },
      [canvasKey(id)],
    );
    if (written === undefined) {
      // The computed batches may restore what the other repair removes, so this repair starts again.
      await delay(RETRY_TIME * (1 + Math.random()));
      return changed + (await repair(store, id, { entries, batches }, job ?? number - entries.length + 1));
    }
    seen = written.count;
    changed += written.cells;
    rest = store.rest();
  }
  return changed;
}

/**
 * Rolls back all of a player's placements, and returns how many cells showed any. With `again`, only finishes their
 * last rollback.
 */
export async function rollBack(store: Store, playerId: number, again = false): Promise<number> {
  const { id } = await store.read((database) => findCanvas(database));
  const selves = await store.read((database) => selvesOf(database, playerId));
  return repair(store, id, {
    entries: again ? [] : selves.map((player_id) => ({ player_id })),
    async *batches(canvas) {
      const state = await store.read((database) => loadWhole(database, canvas));
      const repairs = await store.read((database) => repairsOf(database, canvas));
      const cells = cellsOf({ ...canvas, x: 0, y: 0 }).filter(({ x, y }) =>
        selves.some((self) => self === state.players[y * canvas.width + x]),
      );
      for (const batch of inChunks(cells, BATCH))
        yield await store.read((database) => uncover(database, canvas, repairs, selves, batch));
    },
  });
}

/** The entries that would undo the player's last rollback of the present canvas. There are none if no rollback stands. */
async function undoEntries(database: Database, playerId: number): Promise<RepairEntry[]> {
  const selves = await selvesOf(database, playerId);
  const own = (await repairsOf(database, await findCanvas(database))).filter(
    ({ player_id }) => player_id !== null && selves.includes(player_id),
  );
  const last = own.find(({ job, undoes }) => undoes === null && !own.some((other) => other.undoes === job));
  return last ? selves.map((player_id) => ({ player_id, undoes: last.job })) : [];
}

export async function isRolledBack(store: Store, playerId: number): Promise<boolean> {
  return (await store.read((database) => undoEntries(database, playerId))).length > 0;
}

/** Undoes the player's last rollback on the present canvas, and returns how many cells changed. Later work stays on top. */
export async function undoRollBack(store: Store, playerId: number): Promise<number> {
  const { id } = await store.read((database) => findCanvas(database));
  const selves = await store.read((database) => selvesOf(database, playerId));
  const entries = await store.read((database) => undoEntries(database, playerId));
  if (entries.length === 0) return 0;
  return repair(store, id, {
    entries,
    async *batches(canvas) {
      const now = await store.read((database) => loadWhole(database, canvas));
      const repairs = await store.read((database) => repairsOf(database, canvas));
      const cells = await store.read((database) =>
        database
          .selectFrom("placements")
          .select(["x", "y"])
          .distinct()
          .where("canvas_id", "=", id)
          .where("player_id", "in", selves)
          .execute(),
      );
      for (const batch of inChunks(cells, BATCH)) {
        const marks = await store.read((database) => uncover(database, canvas, repairs, [], batch));
        yield marks.filter(
          ({ x, y, player_id, origin }) =>
            player_id !== null && selves.includes(player_id) && origin !== now.markAt(x, y).origin,
        );
      }
    },
  });
}

/** Restores a region of the current canvas, including its covered placements, and returns how many cells changed. */
export async function restoreRegion(store: Store, region: Region, when: When): Promise<number> {
  const present = await store.read((database) => findCanvas(database));
  if (when.canvas !== undefined && when.canvas !== present.id)
    throw new Failure(`Only the present canvas can be restored, and that is canvas ${present.id}.`);
  if (region.x + region.width > present.width || region.y + region.height > present.height)
    throw new UsageFailure(`That region reaches off the canvas, which is ${present.width} x ${present.height}.`);
  const then = await store.read((database) => findMoment(database, { ...when, canvas: present.id }));
  // A step is the instant of its placement. A time can be later, and take in repairs that changed no cell.
  const inForce = (await store.read((database) => repairsOf(database, present))).find(
    ({ through, time }) =>
      through < then.number || (through === then.number && when.time !== undefined && time <= when.time),
  );
  return repair(store, present.id, {
    entries: [{ ...region, to_placement: then.number, to_repair: inForce?.number ?? NO_REPAIR }],
    async *batches(canvas) {
      const now = await store.read((database) => loadWhole(database, canvas));
      const marks = cellsOf(region).map(({ x, y }) => then.markAt(x, y));
      yield* inChunks(
        marks.filter(({ x, y, origin }) => origin !== now.markAt(x, y).origin),
        BATCH,
      );
    },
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
  return change(store, async (database, { id, changed_at }) => {
    await database
      .updateTable("canvases")
      .set({ frozen: 1, ended_at: Math.max(Date.now(), changed_at) })
      .where("id", "=", id)
      .execute();
    await database
      .insertInto("canvases")
      .values({ id: id + 1, width, height })
      .execute();
    return id + 1;
  });
}
