import { exportPicture } from "../../art/export.ts";
import type { Services } from "../../session/services.ts";
import { unpackArt } from "./gallery.ts";
import { type DrawingSummary, loadDrawing, type Viewer } from "./store/drawings.ts";

const MAX_BYTES = 32 * 1024 * 1024;

/** An LRU cache of the gallery's PNGs. Each revision is rendered once, on a worker thread. */
export class PictureCache {
  readonly #drawing = new Map<string, Promise<Buffer>>();
  readonly #drawn = new Map<string, Buffer>();
  #bytes = 0;

  constructor(readonly services: Services) {}

  /** `onMiss` is called if the picture has to be rendered. */
  async png(drawing: DrawingSummary, viewer: Viewer, onMiss: () => void): Promise<Buffer> {
    const key = `${drawing.id} ${drawing.revision}`;
    const drawn = this.#drawn.get(key);
    if (drawn) {
      this.#drawn.delete(key);
      this.#drawn.set(key, drawn);
      return drawn;
    }
    let job = this.#drawing.get(key);
    if (!job) {
      onMiss();
      job = this.#draw(key, drawing.id, viewer).finally(() => this.#drawing.delete(key));
      this.#drawing.set(key, job);
    }
    return job;
  }

  async #draw(key: string, id: number, viewer: Viewer): Promise<Buffer> {
    // Several requests may share this job, so no request may abort it.
    const { signal } = new AbortController();
    const art = await unpackArt((await loadDrawing(this.services.store, id, viewer)).content);
    const pieces: Buffer[] = [];
    for await (const piece of exportPicture(art, "png", signal)) pieces.push(Buffer.from(piece));
    const png = Buffer.concat(pieces);
    this.#drawn.set(key, png);
    this.#bytes += png.length;
    for (const [oldest, { length }] of this.#drawn) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#drawn.delete(oldest);
      this.#bytes -= length;
    }
    return png;
  }
}
