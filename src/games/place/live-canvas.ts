import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Listeners } from "../../base/listeners.ts";
import { Bulletin } from "../../db/bulletins.ts";
import type { Venue } from "../../session/venue.ts";
import type { CanvasState } from "./store/canvas-state.ts";
import { advance, CANVAS_TOPIC, findCanvas, loadMoment, namesOf, PAGE } from "./store/canvases.ts";
import { type Pace, placeAll, type Request } from "./store/placing.ts";
import { CanvasScene } from "./view.ts";

const LOCAL_PACE: Pace = { cooldown: 10_000, perAddress: 0 };
const MAX_BATCH = 1000;
/** How long a name is remembered, and so how long a renaming takes to show. */
const NAME_TIME = 30_000;
const RETRY_TIME = 1000;

interface Pending {
  readonly request: Request;
  settle(refusal: unknown): void;
}

/** The canvas as one process sees it, for all its players. It only shows what the database has. */
export class LiveCanvas {
  readonly changes = new Listeners();
  readonly pace: Pace;
  scene: CanvasScene | undefined;
  readonly #pending: Pending[] = [];
  readonly #commit = coalesce(() => this.#commitBatch());
  readonly #catchUp = coalesce(() => this.#load());
  readonly #names = new Map<number, { readonly name: string; readonly until: number }>();
  readonly #crowd: Bulletin<number>;
  #here = 0;
  #viewers = 0;
  #watching = new AbortController();

  constructor(readonly venue: Venue) {
    this.pace = venue.hosting?.pace ?? LOCAL_PACE;
    this.#crowd = new Bulletin(venue.store, "place crowd", () => (this.#here > 0 ? [this.#here] : []));
    this.#crowd.changes.add(() => this.changes.emit());
  }

  /** How many players have it open, in all processes. */
  get crowd(): number {
    return this.#crowd.others.reduce((sum, count) => sum + count, this.#here);
  }

  /** Keeps `scene` up to date until the signal aborts. */
  async view(signal: AbortSignal): Promise<void> {
    const follow = (): void =>
      void this.#catchUp().catch(() => setTimeout(() => this.#viewers > 0 && follow(), RETRY_TIME).unref());
    if (this.#viewers++ === 0) {
      this.#watching = new AbortController();
      this.venue.store.watch(CANVAS_TOPIC, follow, this.#watching.signal);
    }
    onAbort(signal, () => --this.#viewers === 0 && this.#watching.abort());
    await this.#catchUp();
  }

  /** Counts a player in or out. The last one's leaving is written before the promise resolves. */
  async count(step: 1 | -1): Promise<void> {
    this.#here += step;
    if (this.#here === 0) return this.#crowd.flush();
    // The others see the new figure at their cursor's next blink.
    this.#crowd.changed();
  }

  /** Resolves once it is on disk. Requests that come during one commit share the next. */
  place(request: Request): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ request, settle: (refusal) => (refusal ? reject(refusal) : resolve()) });
      void this.#commit();
    });
  }

  /** A player's name if it is at hand. If not, `found` is called when it is. */
  nameOf(id: number, found: () => void): string {
    const known = this.#names.get(id);
    if (known && known.until > performance.now()) return known.name;
    if (this.#names.size > 10_000) this.#names.clear();
    const remember = (name: string): void => void this.#names.set(id, { name, until: performance.now() + NAME_TIME });
    remember(known?.name ?? "");
    this.venue.store
      .read((database) => namesOf(database, [id]))
      .then(
        (names) => {
          remember(names.get(id) ?? "somebody");
          found();
        },
        () => {},
      );
    return known?.name ?? "";
  }

  async #commitBatch(): Promise<void> {
    const batch = this.#pending.splice(0, MAX_BATCH);
    if (this.#pending.length > 0) void this.#commit();
    const refusals = await placeAll(
      this.venue.store,
      batch.map(({ request }) => request),
      this.pace,
    ).catch((error: unknown) => batch.map(() => error));
    for (const [index, { settle }] of batch.entries()) settle(refusals[index]);
  }

  #load(): Promise<void> {
    return this.venue.store.read(async (database) => {
      const canvas = await findCanvas(database);
      const old = this.scene;
      if (old?.canvas.id === canvas.id && old.canvas.count === canvas.count && old.canvas.frozen === canvas.frozen)
        return;
      const near = old?.canvas.id === canvas.id && canvas.count - old.moment.number <= 2 * PAGE;
      const moment: CanvasState = near ? old.moment : await loadMoment(database, canvas);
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
