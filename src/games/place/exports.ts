import { exportAnimation, exportLosses, exportPicture, PICTURE_FORMATS, type Pieces } from "../../art/export.ts";
import { UTF8 } from "../../art/file-format.ts";
import { parseTime } from "../../base/dates.ts";
import { UsageFailure } from "../../base/failure.ts";
import { printableJson } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import { downloadScreen, exportDialog } from "../../features/commands/export.ts";
import type { Session } from "../../session/session.ts";
import type { Grid } from "../../terminal/grid.ts";
import { COLORS, pictureOf } from "./marks.ts";
import type { CanvasState } from "./store/canvas-state.ts";
import { findMoment, loadMoment, namesOf, PAGE, placementsOf, type When } from "./store/canvases.ts";

export const FORMATS = [...PICTURE_FORMATS, "gif", "json"] as const;
export type Format = (typeof FORMATS)[number];

const GIF_FRAMES = 100;

export interface MomentOptions {
  readonly canvas?: number;
  readonly step?: number;
  readonly at?: string;
}

export function whenOf({ canvas, step, at }: MomentOptions): When {
  if (step !== undefined && at !== undefined) throw new UsageFailure("Give a step or a time, not both.");
  return { canvas, step, time: at === undefined ? undefined : parseTime(at) };
}

export function selectMoment(store: Store, selection: MomentOptions): Promise<CanvasState> {
  const when = whenOf(selection);
  return store.read((database) => findMoment(database, when));
}

interface HistoryEntry {
  readonly x: number;
  readonly y: number;
  readonly char: string;
  readonly player: string;
  readonly time: string;
  /** Omitted for the plain colour. */
  readonly color?: string;
}

/** The placements up to a moment, a page at a time. */
export async function* historyOf(
  store: Store,
  { canvas, number, concealed }: CanvasState,
): AsyncGenerator<HistoryEntry[]> {
  for (let after = 0; after < number; after += PAGE) {
    const all = await store.read((database) => placementsOf(database, canvas, after, Math.min(number, after + PAGE)));
    const page = all.filter(({ player_id }) => player_id === null || !concealed.has(player_id));
    if (page.length === 0) continue;
    const names = await store.read((database) =>
      namesOf(
        database,
        page.flatMap(({ player_id }) => player_id ?? []),
      ),
    );
    yield page.map(({ x, y, glyph, color, player_id, origin, time }) => ({
      x,
      y,
      char: String.fromCodePoint(glyph),
      player: origin === null ? (player_id !== null && names.get(player_id)) || "" : "(host)",
      time: new Date(time).toISOString(),
      color: color === 0 ? undefined : COLORS[color],
    }));
  }
}

export async function* historyAsJson(store: Store, moment: CanvasState): AsyncGenerator<string> {
  let opening = "[\n";
  for await (const page of historyOf(store, moment)) {
    yield opening + page.map((entry) => printableJson(entry)).join(",\n");
    opening = ",\n";
  }
  yield opening === "[\n" ? "[]\n" : "\n]\n";
}

async function* framesOf(store: Store, { canvas, number }: CanvasState): AsyncGenerator<{ grid: Grid; last: boolean }> {
  const frames = Math.min(GIF_FRAMES, number);
  for (let frame = 0; frame <= frames; frame++) {
    const moment = await store.read((database) =>
      loadMoment(database, canvas, Math.round((number * frame) / (frames || 1))),
    );
    yield { grid: pictureOf(moment), last: frame === frames };
  }
}

/** A picture of the moment, or the history up to it. */
export function exportCanvas(store: Store, moment: CanvasState, format: Format, signal: AbortSignal): Pieces {
  if (format === "json") return historyAsJson(store, moment);
  if (format === "gif") return exportAnimation(framesOf(store, moment), signal);
  const grid = pictureOf(moment);
  return exportPicture(
    { grid, fileFormat: { ...UTF8, ends: new Array<number>(grid.height).fill(grid.width) } },
    format,
    signal,
  );
}

/** What a picture of the moment would not keep. A GIF is drawn as a PNG is. */
export async function canvasLosses(moment: CanvasState, format: Format, signal: AbortSignal): Promise<string[]> {
  if (format === "json") return [];
  return exportLosses({ grid: pictureOf(moment), fileFormat: UTF8 }, format === "gif" ? "png" : format, signal);
}

/** Exports the moment that was shown, even if the canvas changes or is replaced before the file is made. */
export async function offerExport(session: Session, shown: CanvasState): Promise<void> {
  const { signal, services } = session;
  const { store } = services;
  const canvas = shown.canvas.id;
  const step = shown.number;
  if (session.principal.files) {
    const moment = await selectMoment(store, { canvas, step });
    return exportDialog(
      session,
      "place.png",
      FORMATS,
      (format) => exportCanvas(store, moment, format, signal),
      (format) => canvasLosses(moment, format, signal),
    );
  }
  const files = FORMATS.map((format) => ({
    file: `place.${format}`,
    path: `place.${format}?canvas=${canvas}&step=${step}`,
  }));
  await session.screens.show(
    downloadScreen(
      services,
      "Download the canvas",
      files,
      [],
      `place export --format png --canvas ${canvas} --step ${step} > place.png`,
    ),
  );
}
