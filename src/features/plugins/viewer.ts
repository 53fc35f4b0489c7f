import type { Key, Seat, TurnGame } from "../../game/api.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import { asStored, type Guard } from "./calls.ts";
import { PaneCanvas } from "./canvas.ts";
import { ClickTargets } from "./click-targets.ts";

/** One person's view of a turn-based game: their cursors, and where their last picture can be clicked. */
export class Viewer<State, Move> {
  /** Two at one keyboard have one each. */
  readonly #cursors = new Map<Seat, unknown>();
  #targets = new ClickTargets<Move>();

  constructor(
    readonly game: TurnGame<State, Move>,
    readonly guard: Guard,
  ) {}

  moveForKey(key: Key, state: State, seat: Seat): Move | undefined {
    const cursor = this.#cursorOf(seat);
    return asStored(this.guard("key", () => this.game.key(key, state, cursor)));
  }

  moveForClick(x: number, y: number): Move | undefined {
    return this.#targets.moveAt(x, y);
  }

  draw(pane: Pane, theme: Theme, state: State, seat?: Seat, toMove = false): void {
    const cursor = toMove && seat !== undefined ? this.#cursorOf(seat) : undefined;
    this.#targets = new ClickTargets();
    const { onClick } = this.#targets;
    this.guard("draw", () => this.game.draw(new PaneCanvas(pane, theme), state, { seat, cursor, onClick }));
  }

  #cursorOf(seat: Seat): unknown {
    if (!this.#cursors.has(seat)) {
      const cursor = this.guard("cursor", () => this.game.cursor?.());
      this.#cursors.set(seat, cursor);
    }
    return this.#cursors.get(seat);
  }
}
