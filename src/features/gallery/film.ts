// A game's preview for the web: a few seconds of it, recorded once and played in a loop. A page gets cells, and never code.

import pLimit from "p-limit";
import { drawWhole } from "../../runtime/viewer.ts";
import { Grid } from "../../terminal/grid.ts";
import { AutoCrop, encodePicture, THEME } from "../big-screen/pictures.ts";
import type { GalleryEntry } from "./listing.ts";

const SIZE = { width: 64, height: 20 };
const FRAMES = 60;
/** A slow game gets a shorter film. */
const RECORDING_TIME = 3000;
const MAX_LENGTH = 200_000;
const MAX_FILMS = 200;

/** The JSON of a list of pictures, five to a second. A null repeats the picture before it. */
export async function record(game: Pick<GalleryEntry, "preview">): Promise<string> {
  const preview = game.preview();
  const crop = new AutoCrop(SIZE);
  const end = performance.now() + RECORDING_TIME;
  const grids: Grid[] = [];
  do {
    const grid = new Grid(SIZE.width, SIZE.height);
    await drawWhole(grid, THEME, (pane) => preview.draw(pane, THEME));
    crop.crop(grid);
    grids.push(grid);
    preview.advance();
  } while (grids.length < FRAMES && performance.now() < end);
  const pictures = grids.map((grid) => encodePicture(crop.crop(grid)));
  let film = pictures[0] ?? "";
  for (const [index, picture] of pictures.slice(1).entries())
    if (film.length < MAX_LENGTH) film += `,${picture === pictures[index] ? null : picture}`;
  return `[${film}]`;
}

/** However many ask, a revision is recorded once, and only two at a time. */
export class Films {
  readonly #films = new Map<number, Promise<string>>();
  readonly #inTurn = pLimit(2);

  of(game: GalleryEntry): Promise<string> {
    const { id } = game.handedIn.revision;
    const film = this.#films.get(id) ?? this.#inTurn(() => record(game));
    this.#films.delete(id);
    this.#films.set(id, film);
    if (this.#films.size > MAX_FILMS) this.#films.delete(this.#films.keys().next().value ?? id);
    film.catch(() => this.#films.delete(id));
    return film;
  }
}
