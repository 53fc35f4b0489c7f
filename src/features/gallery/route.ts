import type { Route } from "../../base/route.ts";

/** The `game` of the routes to the gallery's screens. Their `room` is a game's ID. */
export const BROWSE = "browse";

export const GALLERY_TITLE = "Players' games";

export function galleryRoute(game?: string): Route {
  return { game: BROWSE, room: game };
}

/** A game's plain page, relative to the front page. */
export function gamePath(id: string): string {
  return `games/${id}`;
}

export function sourcePath(id: string, revision: number): string {
  return `${gamePath(id)}/source?revision=${revision}`;
}

export function remixPath(id: string, newId: string): string {
  return `${gamePath(id)}/remix?id=${newId}`;
}
