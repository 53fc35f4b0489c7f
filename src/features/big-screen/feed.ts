import { cancellable, onAbort, sleepUpTo } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { Listeners } from "../../base/listeners.ts";
import { printableJson } from "../../base/text.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { Director } from "./director.ts";
import { heading, joinDetails, joinPanel, stage } from "./layout.ts";
import { encodePicture } from "./pictures.ts";
import { HEARTBEAT } from "./update.ts";

const FRAME_TIME = 100;
const MAX_VIEWERS = 200;

/** The fields of an `Update`, each as JSON. */
type UpdateFields = ReadonlyMap<string, string>;

/** Renders the big screen once for all its pages, and only while a page is open. */
export class Feed {
  readonly #changes = new Listeners();
  #parts: UpdateFields = new Map();
  #viewers = 0;
  #watching = new AbortController();
  /** A cache of the join panel, whose QR code is too slow to generate for each frame. */
  #join = { key: "", html: "" };

  constructor(
    readonly services: Services,
    readonly games: readonly GameEntry[],
  ) {}

  /** Server-sent events, until the signal aborts. */
  open(signal: AbortSignal): AsyncGenerator<string> {
    if (this.#viewers >= MAX_VIEWERS) throw new Failure(`This server has its limit of ${MAX_VIEWERS} big screens.`);
    if (this.#viewers++ === 0) {
      this.#watching = new AbortController();
      this.#parts = new Map();
      this.#run(this.#watching.signal).catch((error) => this.services.onFault(error));
    }
    onAbort(signal, () => --this.#viewers === 0 && this.#watching.abort());
    return this.#stream(signal);
  }

  /** Nothing is queued: a slow page skips frames, and gets the fields that differ from what it was last sent. */
  async *#stream(signal: AbortSignal): AsyncGenerator<string> {
    let sent: UpdateFields = new Map();
    for (;;) {
      const parts = this.#parts;
      const fields = [...parts].filter(([name, json]) => sent.get(name) !== json);
      sent = parts;
      yield `data: {${fields.map(([name, json]) => `"${name}":${json}`).join(",")}}\n\n`;
      if (this.#parts !== sent) continue;
      await cancellable<void>(signal, (resolve, _reject, settled) => {
        this.#changes.add(resolve, settled);
        void sleepUpTo(HEARTBEAT, settled).then(resolve);
      });
    }
  }

  async #run(signal: AbortSignal): Promise<void> {
    const director = new Director(this.services, this.games, signal);
    while (!signal.aborted) {
      const showing = await director.next();
      if (signal.aborted) return;
      const { scene, event } = showing;
      const ways = joinDetails(this.services, event);
      const key = JSON.stringify(ways);
      if (key !== this.#join.key) this.#join = { key, html: printableJson(joinPanel(ways).source) };
      this.#publish(
        new Map([
          ["scene", printableJson(scene.name)],
          ["head", printableJson(heading(this.services, event).source)],
          ["stage", printableJson(stage(scene).source)],
          ["join", this.#join.html],
          ...(scene.pictures ?? []).map((grid, index) => [`picture${index}`, encodePicture(grid)] as const),
        ]),
      );
      await sleepUpTo(FRAME_TIME, signal);
    }
  }

  #publish(parts: UpdateFields): void {
    const old = this.#parts;
    if (parts.size === old.size && [...parts].every(([name, json]) => old.get(name) === json)) return;
    this.#parts = parts;
    this.#changes.emit();
  }
}
