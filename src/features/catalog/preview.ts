import { onAbort } from "../../base/abort.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { View } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";

/** A game playing by itself in the menu. */
export interface Preview {
  /** Called five times a second. */
  advance(): void;
  draw(pane: Pane, theme: Theme): void;
}

const FRAME = 200;
/** After this long without a key a preview stands still, so that a forgotten window costs nothing. */
const PLAYING_TIME = 60_000;

/** All of a process's previews share this many frames a second, so a full hall sees them slower and plays no slower. */
const SHARED_FRAMES = 100;

const playing = new Set<PreviewPlayer>();

/** The clock of a preview, for as long as a screen shows. */
export class PreviewPlayer {
  #timeLeft = 0;

  constructor(
    readonly view: View<unknown>,
    readonly advance: () => void,
  ) {
    this.wake();
    onAbort(view.signal, () => playing.delete(this));
  }

  get playing(): boolean {
    return playing.has(this);
  }

  wake(): void {
    this.#timeLeft = PLAYING_TIME;
    if (this.playing || this.view.signal.aborted) return;
    playing.add(this);
    this.#schedule();
  }

  #schedule(): void {
    const wait = Math.max(FRAME, (1000 * playing.size) / SHARED_FRAMES);
    this.view.after(wait, () => {
      this.advance();
      this.#timeLeft -= wait;
      if (this.#timeLeft > 0) this.#schedule();
      else playing.delete(this);
    });
  }
}
