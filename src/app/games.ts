import type { GameEntry } from "../features/catalog/game-entry.ts";
import { coinfall } from "../games/coinfall/index.ts";
import { connect4 } from "../games/connect4/index.ts";
import { digits } from "../games/digits/index.ts";
import { paintFor } from "../games/paint/index.ts";
import { place } from "../games/place/index.ts";
import { snake } from "../games/snake/index.ts";

// biome-ignore format: one game a line, so that a game is removed by deleting its folder and the lines that name it
const PLAYABLE: readonly GameEntry[] = [
  snake,
  digits,
  coinfall,
  connect4,
  place,
];

/** In the order of the menu. */
// biome-ignore format: one game a line
export const GAMES: readonly GameEntry[] = [
  ...PLAYABLE,
  paintFor(PLAYABLE),
];
