import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Selectable } from "kysely";
import type { Schema } from "../../../db/schema.ts";

export type Canvas = Selectable<Schema["canvases"]>;
export type Placement = Omit<Selectable<Schema["placements"]>, "canvas_id">;

export type Cell = Pick<Placement, "x" | "y">;

/** What a cell shows, and who placed it. */
export type Mark = Pick<Placement, "x" | "y" | "glyph" | "color" | "player_id" | "origin">;

const CELL_BYTES = 21;
/** The entry of `players` for an empty cell, since a typed array has no null. IDs start at 1. */
const NO_PLAYER = 0;

/** A canvas after its first `number` placements. */
export class CanvasState {
  number = 0;
  /** For each cell: when it last changed, its code point, the player, and the number of that player's placement. */
  readonly times: Float64Array;
  readonly glyphs: Int32Array;
  readonly players: Int32Array;
  readonly origins: Int32Array;
  readonly colors: Uint8Array;
  time = 0;
  readonly #bytes: Uint8Array;

  /** What the `concealed` players have placed counts as an empty cell. */
  constructor(
    readonly canvas: Canvas,
    readonly concealed: ReadonlySet<number> = new Set(),
  ) {
    const cells = canvas.width * canvas.height;
    this.#bytes = new Uint8Array(CELL_BYTES * cells);
    const { buffer } = this.#bytes;
    this.times = new Float64Array(buffer, 0, cells);
    this.glyphs = new Int32Array(buffer, 8 * cells, cells).fill(32);
    this.players = new Int32Array(buffer, 12 * cells, cells);
    this.origins = new Int32Array(buffer, 16 * cells, cells);
    this.colors = new Uint8Array(buffer, 20 * cells, cells);
  }

  apply({ number, x, y, glyph, color, player_id, origin, time }: Placement): void {
    const cell = y * this.canvas.width + x;
    this.times[cell] = time;
    this.glyphs[cell] = glyph;
    this.players[cell] = player_id ?? NO_PLAYER;
    this.origins[cell] = origin ?? number;
    this.colors[cell] = color;
    this.number = number;
    this.time = time;
    this.#conceal(cell);
  }

  #conceal(cell: number): void {
    if (!this.concealed.has(this.players[cell] ?? NO_PLAYER)) return;
    this.glyphs[cell] = 32;
    this.players[cell] = NO_PLAYER;
    this.origins[cell] = 0;
    this.colors[cell] = 0;
  }

  markAt(x: number, y: number): Mark {
    const cell = y * this.canvas.width + x;
    const glyph = this.glyphs[cell] ?? 32;
    const color = this.colors[cell] ?? 0;
    const origin = this.origins[cell] ?? 0;
    return { x, y, glyph, color, origin, player_id: this.players[cell] || null };
  }

  /** A snapshot is these arrays one after another, little-endian and gzipped. */
  pack(): Promise<Uint8Array> {
    return promisify(gzip)(this.#bytes, { level: 3 });
  }

  async unpack({ number, time, data }: Pick<Schema["snapshots"], "number" | "time" | "data">): Promise<void> {
    this.#bytes.set(await promisify(gunzip)(data, { chunkSize: Math.max(64, this.#bytes.length) }));
    for (let cell = 0; this.concealed.size > 0 && cell < this.players.length; cell++) this.#conceal(cell);
    this.number = number;
    this.time = time;
  }
}
