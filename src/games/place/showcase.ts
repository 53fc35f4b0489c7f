import { drawPicture } from "../../art/sheet.ts";
import { memo } from "../../base/memo.ts";
import { clamp } from "../../base/numbers.ts";
import type { Showcase } from "../../features/big-screen/showcase.ts";
import { Grid, type Size, SPACE } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { drawBox } from "../../ui/frame.ts";
import type { Theme } from "../../ui/theme.ts";
import { LiveCanvas } from "./live-canvas.ts";
import type { CanvasScene } from "./view.ts";

const LEAST: Size = { width: 60, height: 18 };

/** The stretch of one side that has all these positions, widened to the least length. */
function spanOf(positions: readonly number[], least: number, side: number): { start: number; length: number } {
  const first = positions.reduce((a, b) => Math.min(a, b), side);
  const last = positions.reduce((a, b) => Math.max(a, b), 0);
  const length = Math.min(side, Math.max(least, last - first + 1));
  return { start: clamp((first + last + 1 - length) >> 1, 0, side - length), length };
}

/** Only the part that has been drawn on, so that the first few characters can be read from the back. */
function closeUp({ picture }: CanvasScene, theme: Theme): Grid {
  const { width, height, glyphs } = picture;
  const cells = [...glyphs.keys()].filter((cell) => glyphs[cell] !== SPACE);
  const across = spanOf(
    cells.map((cell) => cell % width),
    LEAST.width,
    width,
  );
  const down = spanOf(
    cells.map((cell) => Math.floor(cell / width)),
    LEAST.height,
    height,
  );
  const pane = new Pane(new Grid(across.length + 2, down.length + 2));
  drawBox(pane, theme);
  drawPicture(pane.inset(1, 1), theme, picture, across.start, down.start);
  return pane.grid;
}

export const canvasShowcase: Showcase = {
  title: "The canvas",
  invitation: "Choose Place to add a character",
  async open(services, theme, signal) {
    const live = services.shared(LiveCanvas);
    await live.view(signal);
    const first = live.scene;
    const pictureOf = memo((scene: CanvasScene) => closeUp(scene, theme));
    return first?.canvas.count ? () => pictureOf(live.scene ?? first) : undefined;
  },
};
