import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";

/** A game playing by itself in the menu. */
export interface Preview {
  /** Called five times a second. */
  advance(): void;
  draw(pane: Pane, theme: Theme): void;
}
