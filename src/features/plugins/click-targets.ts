import type { Canvas } from "../../game/api.ts";
import type { Pane } from "../../terminal/pane.ts";
import { asStored } from "./calls.ts";
import { PaneCanvas } from "./canvas.ts";

/** Where one picture can be clicked. What was drawn later lies on top. */
export class ClickTargets<Move> {
  readonly #targets: { readonly pane: Pane; readonly move: Move | undefined }[] = [];

  readonly onClick = (area: Canvas, move: Move): void => {
    this.#targets.push({ pane: PaneCanvas.paneOf(area), move: asStored(move) });
  };

  moveAt(x: number, y: number): Move | undefined {
    return this.#targets.findLast(({ pane }) => pane.contains(x, y))?.move;
  }
}
