import { imageColors } from "../../art/sheet.ts";
import { cancellable, onAbort, sleep, sleepUpTo } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { memo } from "../../base/memo.ts";
import { printableJson } from "../../base/text.ts";
import type { Services } from "../../session/services.ts";
import { LiveCanvas } from "./live-canvas.ts";
import { inkOf } from "./marks.ts";
import type { ProjectorUpdate } from "./projector-update.ts";
import type { CanvasScene } from "./view.ts";

const HEARTBEAT = 15_000;
const UPDATE_INTERVAL = 100;
const MAX_PROJECTORS = 200;

/** An event with the cells changed since that time, or with the whole canvas if there is no time. */
function formatUpdate({ canvas, moment }: CanvasScene, since: number | undefined): string {
  const { times, glyphs, colors } = moment;
  const update: ProjectorUpdate = { width: canvas.width, height: canvas.height, fresh: since === undefined, cells: [] };
  for (let cell = 0; cell < times.length; cell++) {
    if ((times[cell] ?? 0) >= (since || 1))
      update.cells.push([cell, glyphs[cell] ?? 32, imageColors(inkOf(colors[cell] ?? 0), 0)[0]]);
  }
  return `retry: 1000\ndata: ${printableJson(update)}\n\n`;
}

/** The open projector pages. An update is formatted once for all pages that need the same one. */
export class Projectors {
  readonly #live: LiveCanvas;
  readonly #updatesOf = memo((_scene: CanvasScene) => new Map<number | undefined, string>());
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

  /** Updates are not queued: a slow client gets one update with everything that it missed. */
  async *#stream(signal: AbortSignal): AsyncGenerator<string> {
    const live = this.#live;
    await live.view(signal);
    let sent: CanvasScene | undefined;
    let time = 0;
    while (live.scene) {
      const { scene } = live;
      const since = scene === sent ? Infinity : scene.canvas.id === sent?.canvas.id ? time : undefined;
      const known = this.#updatesOf(scene);
      const update = known.get(since) ?? formatUpdate(scene, since);
      known.set(since, update);
      sent = scene;
      time = scene.moment.time;
      yield update;
      await sleep(UPDATE_INTERVAL, signal);
      if (live.scene !== sent) continue;
      await cancellable<void>(signal, (resolve, _reject, settled) => {
        live.changes.add(resolve, settled);
        void sleepUpTo(HEARTBEAT, settled).then(resolve);
      });
    }
  }
}
