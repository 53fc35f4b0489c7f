import { drawPicture, sheetColors } from "../../art/sheet.ts";
import { clamp } from "../../base/numbers.ts";
import { Grid, type Size } from "../../terminal/grid.ts";
import type { Point } from "../../terminal/input.ts";
import { Pane } from "../../terminal/pane.ts";
import type { Patch } from "../../terminal/patch.ts";
import { drawBox } from "../../ui/frame.ts";
import { drawPixels } from "../../ui/pixels.ts";
import type { Theme } from "../../ui/theme.ts";
import { inkOf, pictureOf } from "./marks.ts";
import type { Canvas, CanvasState } from "./store/canvas-state.ts";

/** In cells of the terminal. Each shows two pixels, so a square canvas keeps the shape that it has on a screen. */
const MAP: Size = { width: 14, height: 14 };
const SIDE = MAP.width + 2;

/** One state of a canvas, drawn once for all who look at it. */
export class CanvasScene {
  readonly #maps = new Map<Theme, Grid>();
  #picture: Grid | undefined;

  constructor(
    readonly canvas: Canvas,
    readonly moment: CanvasState,
    /** The cells that differ from the scene with that many placements, if that is known. */
    readonly changes?: { readonly since: number; readonly cells: readonly number[] },
  ) {}

  get picture(): Grid {
    this.#picture ??= pictureOf(this.moment);
    return this.#picture;
  }

  /** Each pixel has the colour of the newest character in its part of the canvas. */
  minimap(theme: Theme): Grid {
    const known = this.#maps.get(theme);
    if (known) return known;
    const { width, height } = this.canvas;
    const { glyphs, colors, times } = this.moment;
    const newest = new Int32Array(2 * MAP.width * MAP.height).fill(-1);
    for (let cell = 0; cell < glyphs.length; cell++) {
      if (glyphs[cell] === 32) continue;
      const pixel =
        Math.floor((Math.floor(cell / width) * 2 * MAP.height) / height) * MAP.width +
        Math.floor(((cell % width) * MAP.width) / width);
      const rival = newest[pixel] ?? -1;
      if (rival < 0 || (times[cell] ?? 0) >= (times[rival] ?? 0)) newest[pixel] = cell;
    }
    const map = new Grid(MAP.width, MAP.height);
    drawPixels(new Pane(map), theme, { width: MAP.width, height: 2 * MAP.height }, (x, y) => {
      const cell = newest[y * MAP.width + x] ?? -1;
      return cell < 0 ? undefined : inkOf(colors[cell] ?? 0) || theme.text;
    });
    this.#maps.set(theme, map);
    return map;
  }
}

export interface Layout {
  readonly top: Pane;
  readonly frame: Pane;
  readonly sheet: Pane;
  /** Absent in a narrow window. */
  readonly side: Pane | undefined;
  readonly map: Pane | undefined;
  readonly bottom: Pane;
}

export function layoutOf(window: Pane, canvas: Size): Layout {
  const side = window.width >= 64 && window.height >= MAP.height + 4 ? SIDE : 0;
  const area = window.centred(Math.max(canvas.width + 2 + side, 64), Math.max(canvas.height, MAP.height + 5) + 4);
  const frame = area.part(0, 1, area.width - side, area.height - 2).centred(canvas.width + 2, canvas.height + 2);
  const column = side ? area.part(area.width - side, 1, side, area.height - 2) : undefined;
  return {
    top: area.part(0, 0, area.width, 1).inset(1, 0),
    frame,
    sheet: frame.inset(1, 1),
    side: column,
    map: column?.part(1, 1, MAP.width, MAP.height),
    bottom: area.part(0, area.height - 1).inset(1, 0),
  };
}

/** The cell of the canvas that a point on the minimap stands for. */
export function cellOnMap(map: Pane, canvas: Size, { x, y }: Point): Point {
  const scale = (offset: number, side: "width" | "height"): number =>
    clamp(Math.floor(((offset + 0.5) * canvas[side]) / MAP[side]), 0, canvas[side] - 1);
  return { x: scale(x - map.left, "width"), y: scale(y - map.top, "height") };
}

/** The minimap, with brackets round the part that is shown. */
function drawMap(map: Pane, theme: Theme, scene: CanvasScene, sheet: Size, corner: Point): void {
  const { width, height } = scene.canvas;
  const left = Math.floor((corner.x * MAP.width) / width);
  const right = Math.floor(((corner.x + sheet.width - 1) * MAP.width) / width);
  const top = Math.floor((corner.y * MAP.height) / height);
  const bottom = Math.floor(((corner.y + sheet.height - 1) * MAP.height) / height);
  map.copy(scene.minimap(theme));
  for (const [index, bracket] of [..."┌┐└┘"].entries()) {
    map.text(index % 2 ? right : left, index < 2 ? top : bottom, bracket, {
      fg: theme.accent,
      bg: theme.background,
      bold: true,
    });
  }
}

/** The canvas from `corner` on, and the minimap. */
export function drawScene({ frame, sheet, side, map }: Layout, theme: Theme, scene: CanvasScene, corner: Point): void {
  drawBox(frame, theme);
  drawPicture(sheet, theme, scene.picture, corner.x, corner.y);
  if (!side || !map) return;
  drawBox(side.part(0, 0, SIDE, MAP.height + 2), theme);
  drawMap(map, theme, scene, sheet, corner);
}

/** Only the cells that the scene says have changed. */
export function patchScene(
  patch: Patch,
  { sheet, map }: Layout,
  theme: Theme,
  scene: CanvasScene,
  corner: Point,
): void {
  const { glyphs, colors, canvas } = scene.moment;
  const { fg, bg } = sheetColors(theme);
  for (const cell of scene.changes?.cells ?? []) {
    const x = sheet.left + (cell % canvas.width) - corner.x;
    const y = sheet.top + Math.floor(cell / canvas.width) - corner.y;
    if (sheet.contains(x, y)) patch.cell(x, y, glyphs[cell] ?? 32, inkOf(colors[cell] ?? 0) || fg, bg);
  }
  if (map) patch.area(map, theme.background, () => drawMap(map, theme, scene, sheet, corner));
}
