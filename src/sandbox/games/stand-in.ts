import type { Game } from "../../game/api.ts";
import type { Manifest } from "./messages.ts";

function notHere(): never {
  throw new Error("A function of a game from outside was called outside the sandbox.");
}

/** A game's default export as the arcade sees it: its facts, and a placeholder for each function that it has. */
export function standInFor({ facts, functions }: Pick<Manifest, "facts" | "functions">): Game {
  return { ...facts, ...Object.fromEntries(functions.map((name) => [name, notHere])) } as unknown as Game;
}
