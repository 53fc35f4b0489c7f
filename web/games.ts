// Plays the previews on the gallery's pages. Each is fetched when it first comes into view, and only moves while it is there.

import type { EncodedPicture } from "../src/features/big-screen/update.ts";
import { paint } from "./picture.ts";

const FRAME_TIME = 200;
/** A browser has six connections to a server, and a click on a link needs one of them. */
const FETCHES = 3;

type Film = readonly (EncodedPicture | null)[];

const films = new Map<HTMLCanvasElement, Film>();
const visible = new Set<HTMLCanvasElement>();
const shown = new Map<HTMLCanvasElement, EncodedPicture>();
const still = matchMedia("(prefers-reduced-motion: reduce)");
let frame = 0;
let fetching = 0;

function fetchNext(): void {
  const canvas = [...visible].find((one) => !films.has(one));
  if (!canvas || fetching >= FETCHES) return;
  films.set(canvas, []);
  fetching++;
  fetch(canvas.dataset.film ?? "")
    .then(async (response) => films.set(canvas, await response.json()))
    .catch(() => canvas.replaceWith("No preview just now"))
    .finally(() => fetching--);
  fetchNext();
}

function show(canvas: HTMLCanvasElement): void {
  const film = films.get(canvas) ?? [];
  const played = film.slice(0, 1 + (still.matches ? film.length >> 1 : frame % film.length));
  const picture = played.filter(Boolean).pop();
  if (!picture || picture === shown.get(canvas)) return;
  shown.set(canvas, picture);
  paint(canvas, picture, canvas.clientWidth / 24);
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries)
    visible[isIntersecting ? "add" : "delete"](target as HTMLCanvasElement);
  fetchNext();
});

export function playFilm(canvas: Element): void {
  observer.observe(canvas);
}

document.querySelectorAll("canvas[data-film]").forEach(playFilm);
addEventListener("resize", () => shown.clear());
setInterval(() => {
  if (document.hidden) return;
  frame++;
  fetchNext();
  for (const canvas of visible) show(canvas);
}, FRAME_TIME);
