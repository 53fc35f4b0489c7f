// How the gallery's screens look: a list, and beside or below it a game that plays by itself.

import { truncate } from "../../base/text.ts";
import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawBox, wrapAtMost } from "../../ui/frame.ts";
import { columns, FLEX, rows } from "../../ui/layout.ts";
import type { Menu } from "../../ui/menu.ts";
import type { View } from "../../ui/screen.ts";
import type { ColorName, Theme } from "../../ui/theme.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { type Preview, PreviewPlayer } from "../catalog/preview.ts";
import type { Panel } from "../lobby/lobby.ts";
import { describeFigures, type Exhibit, titleAndAuthor } from "./listing.ts";

/** What a game may count on. A smaller stage shows the middle of that. */
const LEAST = { width: 38, height: 14 };

/** The chosen game's preview. A frame never waits for it, and a game that is only scrolled past is never started. */
export class Stage {
  #chosen: GameEntry | undefined;
  #playing: { readonly game: GameEntry; readonly preview: Preview } | undefined;
  #player: PreviewPlayer | undefined;
  #awaited = false;

  start(view: View<unknown>): void {
    this.#player = new PreviewPlayer(view, () => {
      const game = this.#chosen;
      if (this.#preview) this.#preview.advance();
      else this.#playing = game && { game, preview: game.preview() };
    });
  }

  wake(): void {
    this.#player?.wake();
  }

  choose(game: GameEntry | undefined): void {
    this.#chosen = game;
  }

  get #preview(): Preview | undefined {
    return this.#playing?.game.definitions === this.#chosen?.definitions ? this.#playing?.preview : undefined;
  }

  draw(pane: Pane, theme: Theme): void {
    if (pane.width < 1 || pane.height < 1) return;
    const grid = new Grid(Math.max(LEAST.width, pane.width), Math.max(LEAST.height, pane.height));
    grid.clear(theme.background);
    this.#preview?.draw(new Pane(grid), theme);
    pane.copyPane(new Pane(grid).centred(pane.width, pane.height));
    if (!grid.late || this.#awaited) return;
    this.#awaited = true;
    void grid.late.ready.then(() => {
      this.#awaited = false;
      this.#player?.view.redraw();
    });
  }
}

function creditsOf({ original, remixes }: Exhibit): string[] {
  return [
    ...(original ? [`A remix of ${titleAndAuthor(original)}`] : []),
    ...(remixes.length > 0 ? [`Remixed as ${remixes.map(titleAndAuthor).join(", ")}`] : []),
  ];
}

export function exhibitPanel(exhibit: Exhibit, stage: Stage, note = ""): Panel {
  const { game } = exhibit;
  stage.choose(game);
  return {
    title: game.title,
    draw(pane, theme) {
      const inside = drawBox(pane, theme, truncate(titleAndAuthor(game), pane.width - 6), theme[game.color]);
      const lines = (text: string, color: ColorName, most = 1): [string, ColorName][] =>
        text === "" ? [] : wrapAtMost(text, inside.width, most).map((line) => [line, color]);
      const words = [
        ...lines(game.tagline, "text", inside.height < 14 ? 1 : 2),
        ...creditsOf(exhibit).flatMap((credit) => lines(credit, "muted")),
        ...lines(note, "yellow", 3),
      ];
      const [picture, below] = rows(inside, [FLEX, words.length]);
      stage.draw(picture, theme);
      for (const [y, [line, color]] of words.entries()) below.centre(y, line, { fg: theme[color] });
      const foot = pane.part(0, pane.height - 1, pane.width - 2);
      foot.right(0, ` ${describeFigures(exhibit)} `, { fg: theme.text });
    },
  };
}

export interface GalleryLayout {
  readonly head: Pane;
  /** One row under the title. */
  readonly tools: Pane;
  readonly list: Pane;
  readonly side: Pane;
}

export function layOutGallery(window: Pane, menu: Menu): GalleryLayout {
  const large = window.width >= 120 && window.height >= 38;
  const pane = window.centred(170, 54).inset(Number(window.width >= 72), Number(large));
  const [head, tools, body] = rows(pane, [large ? 6 : 1, 2, FLEX]);
  const [list, side] =
    window.width >= 72
      ? columns(body, [Math.min(48, Math.max(30, Math.floor(0.35 * body.width))), FLEX], 1)
      : rows(body, [menu.heightAt(body.width, Math.max(5, Math.min(body.height >> 1, body.height - 16))), FLEX]);
  return { head, tools: tools.part(0, 0, tools.width, 1), list, side };
}

export function drawTitle(head: Pane, theme: Theme, title: string, color: ColorName): void {
  const name = title.toUpperCase();
  const letters = name.replaceAll("'", "");
  const style = { fg: theme[color], bold: true };
  const width = /^[A-Z\d ]+$/.test(letters) && head.height > 1 ? bigWidth(letters, "large") : Infinity;
  if (width <= head.width) drawBig(head.centred(width, head.height), theme, letters, "large", () => style);
  else head.centre(Math.max(0, head.height - 2), name, style);
}
