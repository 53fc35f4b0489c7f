import type { ZodMiniType } from "zod/mini";
import type { Rules } from "../engine/rules.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";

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
  readonly setupShape: ZodMiniType<Setup>;
  readonly moveShape: ZodMiniType<Move>;
  draw(pane: Pane, theme: Theme, state: State, scene: Scene): void;
}
