import type { View } from "../ui/screen.ts";

const FRAME = 200;
/** After this long without a key a preview stands still, so that a forgotten window costs nothing. */
const PLAYING_TIME = 60_000;

/** The clock of a preview, for as long as a screen shows. */
export class PreviewPlayer {
  #framesLeft = 0;

  constructor(
    readonly view: View<unknown>,
    readonly advance: () => void,
  ) {
    this.wake();
  }

  get playing(): boolean {
    return this.#framesLeft > 0;
  }

  wake(): void {
    if (!this.playing) this.#schedule();
    this.#framesLeft = PLAYING_TIME / FRAME;
  }

  #schedule(): void {
    this.view.after(FRAME, () => {
      this.advance();
      if (--this.#framesLeft > 0) this.#schedule();
    });
  }
}
