// Each cell is a pile of placements, and the top placement shows. A rollback takes a player's placements out of every
// pile, its undo puts them back, and a restore returns a region's piles to an earlier state. The piles are not stored:
// they follow from the placements and repairs.

import { type Selectable, sql } from "kysely";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Canvas, Cell, Mark, Placement } from "./canvas-state.ts";

export type Repair = Selectable<Schema["repairs"]>;
type Layer = Omit<Placement, "time">;

/** A cell, and the highest number that its top placement can have. */
interface Probe extends Cell {
  readonly ceiling: number;
}

/** Cells in one statement: few enough not to block writers. */
const PROBES = 500;
/** Repairs are numbered from 1, so this number comes before all of them. */
export const NO_REPAIR = 0;

/** Newest first. */
export function repairsOf(database: Database, canvas: Canvas): Promise<Repair[]> {
  return database
    .selectFrom("repairs")
    .selectAll()
    .where("canvas_id", "=", canvas.id)
    .orderBy("number", "desc")
    .execute();
}

function isWithin(cell: Cell, { x, y, width, height }: Repair): boolean {
  if (x === null || y === null || width === null || height === null) return false;
  return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
}

/** The placement's own number if it is still in its pile, or else the highest lower number that may be in the pile. */
function ceilingAt(layer: Layer, repairs: readonly Repair[]): number {
  let lastInForce = Infinity;
  const undone = new Set<number>();
  for (const repair of repairs) {
    if (repair.through < layer.number) break;
    if (repair.number > lastInForce) continue;
    if (repair.to_placement === null) {
      if (repair.player_id !== layer.player_id) continue;
      if (repair.undoes !== null) undone.add(repair.undoes);
      else if (!undone.has(repair.job)) return layer.number - 1;
    } else if (isWithin(layer, repair)) {
      if (repair.to_placement < layer.number) return repair.to_placement;
      lastInForce = repair.to_repair ?? NO_REPAIR;
    }
  }
  return layer.number;
}

/**
 * For each probe, the last placement by anybody but `players`, if any. Placements made by repairs count only up to
 * `trusted`.
 */
async function lastLayers(
  database: Database,
  canvas: Canvas,
  probes: readonly Probe[],
  players: readonly number[],
  trusted: number,
): Promise<Layer[]> {
  // As literals, since PostgreSQL would take parameters in this place for text.
  const values = sql.raw(probes.map(({ x, y, ceiling }) => `(${x}, ${y}, ${ceiling})`).join());
  // The order matches the index exactly. Without statistics, the planner would otherwise scan the whole history by
  // number.
  const { rows } = await sql<Layer>`
    with probes (x, y, ceiling) as (values ${values})
    select number, x, y, glyph, color, player_id, origin from placements
    where canvas_id = ${canvas.id} and number in (
      select (
        select number from placements
        where canvas_id = ${canvas.id} and x = probes.x and y = probes.y and number <= ceiling
          ${players.length > 0 ? sql`and (player_id is null or player_id not in (${sql.join(players)}))` : sql``}
          ${trusted < canvas.count ? sql`and (number <= ${trusted} or origin is null)` : sql``}
        order by canvas_id desc, x desc, y desc, number desc limit 1
      ) from probes
    )`.execute(database);
  return rows;
}

/**
 * What those cells show after the repairs. `players` are those whom the newest repair rolled back, so their placements
 * can be skipped.
 */
export async function uncover(
  database: Database,
  canvas: Canvas,
  repairs: readonly Repair[],
  players: readonly number[],
  cells: readonly Cell[],
): Promise<Mark[]> {
  // Repairs made after a rollback that is now undone were computed without that player's placements, and cannot be
  // trusted.
  const undone = new Set(repairs.map(({ undoes }) => undoes));
  const trusted = repairs.findLast(({ job }) => undone.has(job))?.through ?? canvas.count;
  const found = new Map<number, Mark>();
  const probes: Probe[] = cells.map((cell) => ({ ...cell, ceiling: canvas.count }));
  while (probes.length > 0) {
    for (const layer of await lastLayers(database, canvas, probes.splice(0, PROBES), players, trusted)) {
      const { number, x, y, glyph, color, player_id, origin } = layer;
      const ceiling = ceilingAt(layer, repairs);
      if (ceiling < number) probes.push({ x, y, ceiling });
      else found.set(y * canvas.width + x, { x, y, glyph, color, player_id, origin: origin ?? number });
    }
  }
  return cells.map(
    ({ x, y }) => found.get(y * canvas.width + x) ?? { x, y, glyph: 32, color: 0, player_id: null, origin: 0 },
  );
}
