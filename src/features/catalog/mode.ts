import * as z from "zod/mini";
import type { Rules } from "../../game/rules.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";

/** A player's name in a replay. */
export const NAME_SHAPE = z.string().check(z.maxLength(200));

/** The move that ends a turn-based match for one of its two seats. */
export const FORFEIT_SHAPE = z.object({ ending: z.enum(["resigned", "left", "abandoned"]), seat: z.literal([0, 1]) });

/** What a picture of a game shows besides its state. */
export interface Scene {
  /** Milliseconds of play. */
  readonly time: number;
  /** The score to beat. */
  readonly best?: number;
}

/** A set of rules, with all that is needed to check and show a replay of them. */
export interface Mode<Setup = unknown, State = unknown, Move = unknown> {
  readonly rules: Rules<Setup, State, Move>;
  readonly setupShape: z.ZodMiniType<Setup>;
  readonly moveShape: z.ZodMiniType<Move>;
  draw(pane: Pane, theme: Theme, state: State, scene: Scene): void;
  /** For each seat, the CSS colour of its pieces, which the big screen puts beside its name. */
  readonly pieceColors?: readonly string[];
}
