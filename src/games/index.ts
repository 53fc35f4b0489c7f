import type { Game, Mode } from "../play/game.ts";
import { coinfall } from "./coinfall/index.ts";
import { connect4 } from "./connect4/index.ts";
import { digits } from "./digits/index.ts";
import { snake } from "./snake/index.ts";

/** In the order of the menu. */
export const GAMES: readonly Game[] = [snake, digits, coinfall, connect4];

export const MODES: readonly Mode[] = GAMES.flatMap((game) => game.modes);
