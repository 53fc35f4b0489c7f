import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";
import { PaneCanvas } from "./canvas.ts";
import { Engine } from "./engine.ts";
import type { ClickTarget, Instance, Sight } from "./instance.ts";

/** A game in this thread: a built-in one, or one that its author tests. */
export class LocalInstance<State = unknown, Move = unknown>
  extends Engine<State, Move>
  implements Instance<State, Move>
{
  draw(pane: Pane, theme: Theme, sight: Sight<Move>): ClickTarget<Move>[] {
    const targets = this.paint(new PaneCanvas(pane, theme), sight);
    return targets.map(({ area, move }) => ({ pane: PaneCanvas.unwrap(area).pane, move }));
  }

  fork(): Instance<State, Move> | undefined {
    return this.game.copy && new LocalInstance(this.game, this.setup, this);
  }
}
