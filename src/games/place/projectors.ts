import { imageColors } from "../../art/sheet.ts";
import { cancellable, onAbort, sleep } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { memo } from "../../base/memo.ts";
import { printableJson } from "../../base/text.ts";
import type { Services } from "../../services/services.ts";
import { LiveCanvas } from "./live-canvas.ts";
import { inkOf } from "./marks.ts";
import type { ProjectorNews } from "./projector-news.ts";
import type { CanvasScene } from "./view.ts";

const HEARTBEAT = 15_000;
const NEWS_GAP = 100;
const MAX_PROJECTORS = 200;

/** The cells that have changed from that time on. Without a time, a whole new canvas. */
function formatNews({ canvas, moment }: CanvasScene, since: number | undefined): string {
  const { times, glyphs, colors } = moment;
  const news: ProjectorNews = { width: canvas.width, height: canvas.height, fresh: since === undefined, cells: [] };
  for (let cell = 0; cell < times.length; cell++) {
    if ((times[cell] ?? 0) >= (since || 1))
      news.cells.push([cell, glyphs[cell] ?? 32, imageColors(inkOf(colors[cell] ?? 0), 0)[0]]);
  }
  return `retry: 1000\ndata: ${printableJson(news)}\n\n`;
}

/** The open projector pages. Those that are equally far along share their news. */
export class Projectors {
  readonly #live: LiveCanvas;
  readonly #newsOf = memo((_scene: CanvasScene) => new Map<number | undefined, string>());
  #count = 0;

  constructor(services: Services) {
    this.#live = services.shared(LiveCanvas);
  }

  open(signal: AbortSignal): AsyncGenerator<string> {
    if (this.#count >= MAX_PROJECTORS)
      throw new Failure(`This server has its limit of ${MAX_PROJECTORS} projector pages.`);
    this.#count++;
    onAbort(signal, () => this.#count--);
    return this.#stream(signal);
  }

  /** A watcher who is behind gets no queue, but all that changed since the last news. */
  async *#stream(signal: AbortSignal): AsyncGenerator<string> {
    const live = this.#live;
    await live.view(signal);
    let sent: CanvasScene | undefined;
    let time = 0;
    while (live.scene) {
      const { scene } = live;
      const since = scene === sent ? Infinity : scene.canvas.id === sent?.canvas.id ? time : undefined;
      const known = this.#newsOf(scene);
      const news = known.get(since) ?? formatNews(scene, since);
      known.set(since, news);
      sent = scene;
      time = scene.moment.time;
      yield news;
      await sleep(NEWS_GAP, signal);
      if (live.scene !== sent) continue;
      await cancellable<void>(signal, (resolve, _reject, settled) => {
        live.changes.add(resolve, settled);
        sleep(HEARTBEAT, settled).then(resolve, () => {});
      });
    }
  }
}
