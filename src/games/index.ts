import type { Game, Mode } from "../play/game.ts";
import { coinfall } from "./coinfall/index.ts";
import { connect4 } from "./connect4/index.ts";
import { digits } from "./digits/index.ts";
import { paintFor } from "./paint/index.ts";
import { place } from "./place/index.ts";
import { snake } from "./snake/index.ts";

/** In the order of the menu. */
const PLAYABLE: readonly Game[] = [snake, digits, coinfall, connect4, place];

export const GAMES: readonly Game[] = [...PLAYABLE, paintFor(PLAYABLE)];

export const MODES: readonly Mode[] = GAMES.flatMap((game) => game.modes);
