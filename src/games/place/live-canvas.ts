import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Listeners } from "../../base/listeners.ts";
import type { Services } from "../../session/services.ts";
import { paceOf } from "./options.ts";
import type { CanvasState } from "./store/canvas-state.ts";
import { advance, CANVAS_TOPIC, findCanvas, loadWhole, namesOf, PAGE } from "./store/canvases.ts";
import { type Pace, type PlacementRequest, placeAll } from "./store/placements.ts";
import { CanvasScene } from "./view.ts";

const MAX_BATCH = 1000;
/** How long a name is cached, and so how long a rename takes to show. */
const NAME_TIME = 30_000;
const RETRY_TIME = 1000;

interface Pending {
  readonly request: PlacementRequest;
  settle(refusal: unknown): void;
}

/** This process's cache of the canvas, shared by all its players. It shows only committed placements. */
export class LiveCanvas {
  readonly changes = new Listeners();
  readonly pace: Pace;
  scene: CanvasScene | undefined;
  readonly #pending: Pending[] = [];
  readonly #commit = coalesce(() => this.#commitBatch());
  readonly #catchUp = coalesce(() => this.#load());
  readonly #names = new Map<number, { readonly name: string; readonly until: number }>();
  #viewers = 0;
  #watching = new AbortController();

  constructor(readonly services: Services) {
    this.pace = paceOf(services.hosting);
  }

  /** How many players have the canvas open, on all nodes. At least 1, since the caller is such a player. */
  get playerCount(): number {
    return Math.max(1, this.services.online.current.countByGame.get("place") ?? 0);
  }

  /** Keeps `scene` up to date until the signal aborts. */
  async view(signal: AbortSignal): Promise<void> {
    const follow = (): void =>
      void this.#catchUp().catch(() => setTimeout(() => this.#viewers > 0 && follow(), RETRY_TIME).unref());
    if (this.#viewers++ === 0) {
      this.#watching = new AbortController();
      this.services.store.bus.subscribe(CANVAS_TOPIC, follow, this.#watching.signal);
      // Viewers see a new count at their cursor's next blink.
      this.services.online.watch(() => {}, this.#watching.signal);
    }
    onAbort(signal, () => --this.#viewers === 0 && this.#watching.abort());
    await this.#catchUp();
  }

  /** Resolves once the placement is committed. Requests that arrive during a commit share the next commit. */
  place(request: PlacementRequest): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ request, settle: (refusal) => (refusal ? reject(refusal) : resolve()) });
      void this.#commit();
    });
  }

  /** A player's cached name. On a miss, the name is loaded and `found` is called. */
  nameOf(id: number, found: () => void): string {
    const known = this.#names.get(id);
    if (known && known.until > performance.now()) return known.name;
    if (this.#names.size > 10_000) this.#names.clear();
    const remember = (name: string): void => void this.#names.set(id, { name, until: performance.now() + NAME_TIME });
    remember(known?.name ?? "");
    this.services.store
      .read((database) => namesOf(database, [id]))
      .then((names) => {
        remember(names.get(id) ?? "somebody");
        found();
      })
      .catch(this.services.store.logFault);
    return known?.name ?? "";
  }

  async #commitBatch(): Promise<void> {
    const batch = this.#pending.splice(0, MAX_BATCH);
    if (this.#pending.length > 0) void this.#commit();
    const refusals = await placeAll(
      this.services.store,
      batch.map(({ request }) => request),
      this.pace,
    ).catch((error: unknown) => batch.map(() => error));
    for (const [index, { settle }] of batch.entries()) settle(refusals[index]);
  }

  #load(): Promise<void> {
    return this.services.store.read(async (database) => {
      const canvas = await findCanvas(database);
      const old = this.scene;
      if (old?.canvas.id === canvas.id && old.canvas.count === canvas.count && old.canvas.frozen === canvas.frozen)
        return;
      const near = old?.canvas.id === canvas.id && canvas.count - old.moment.number <= 2 * PAGE;
      const moment: CanvasState = near ? old.moment : await loadWhole(database, canvas);
      const since = moment.number;
      await advance(database, moment, canvas.count);
      const cells: number[] = [];
      for (let cell = 0; near && cell < moment.times.length; cell++)
        if ((moment.times[cell] ?? 0) >= (old.canvas.changed_at || 1)) cells.push(cell);
      this.scene = new CanvasScene(
        canvas,
        moment,
        near && old.canvas.frozen === canvas.frozen ? { since, cells } : undefined,
      );
      this.changes.emit();
    });
  }
}
