import * as z from "zod/mini";
import type { Mode } from "../../play/game.ts";
import { LEAST_SIDE, MOST_SIDE } from "./board.ts";
import { connect4Rules, type Move, type Setup, type State } from "./rules.ts";
import { drawMatch } from "./view.ts";

const side = z.int().check(z.gte(LEAST_SIDE), z.lte(MOST_SIDE));
const name = z.string().check(z.maxLength(200));

export const connect4Mode: Mode<Setup, State, Move> = {
  rules: connect4Rules,
  setupShape: z.object({ rows: side, columns: side, clock: z.int().check(z.gte(0)), names: z.tuple([name, name]) }),
  moveShape: z.union([
    z.int().check(z.gte(0), z.lt(MOST_SIDE)),
    z.object({ ending: z.enum(["resigned", "left", "abandoned"]), seat: z.literal([0, 1]) }),
  ]),
  draw: (pane, theme, state) => void drawMatch(pane, theme, state),
};
