import { onAbort } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { EventState } from "../events/store/state.ts";
import { LINGER } from "./boards.ts";
import { eventProgramme, featuredEvent, programmeKey } from "./event-programme.ts";
import { IDLE, idleProgramme, welcome } from "./idle-programme.ts";
import type { Programme, Slide, SlideContent, Stage } from "./slide.ts";

interface Showing {
  readonly slide: Slide;
  readonly stage: Stage;
  readonly closing: AbortController;
  until: number;
}

/** Chooses the programme that fits the arcade's current activity, and rotates its slides. */
export class Director {
  #programme: Programme | undefined;
  #queue: Slide[] = [];
  readonly #turns = new Map<Slide, number>();
  /** Slides that have thrown a bug. They are skipped, so that the bug is reported only once. */
  readonly #broken = new Set<Slide>();
  #showing: Showing | undefined;

  constructor(
    readonly services: Services,
    readonly games: readonly GameEntry[],
    readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => this.#showing?.closing.abort());
  }

  /** The next frame's scene, and the event that it belongs to. A slide that fails is passed over. */
  async next(): Promise<{ readonly scene: SlideContent; readonly event: EventState | undefined }> {
    const programme = this.#follow();
    const scene = this.#present() ?? (await this.#advance(programme));
    const { eventId } = programme;
    return { scene, event: eventId === undefined ? undefined : this.services.events.get(eventId) };
  }

  #follow(): Programme {
    const { services, games } = this;
    const event = featuredEvent(services);
    if (this.#programme?.key === (event ? programmeKey(event) : IDLE)) return this.#programme;
    this.#programme = event ? eventProgramme(services, games, event) : idleProgramme(services, games);
    this.#queue = [];
    this.#turns.clear();
    this.#broken.clear();
    const showing = this.#showing;
    const lingers = showing?.slide.live && this.#programme.afterPlay;
    if (showing) showing.until = lingers ? performance.now() + LINGER : 0;
    return this.#programme;
  }

  #present(): SlideContent | undefined {
    const showing = this.#showing;
    try {
      return showing && performance.now() < showing.until ? showing.stage() : undefined;
    } catch (error) {
      if (showing) this.#report(showing.slide, error);
      return undefined;
    }
  }

  async #advance(programme: Programme): Promise<SlideContent> {
    // The old slide is closed last, so that a room which both slides follow stays open.
    const old = this.#showing;
    try {
      for (let refilled = false; this.#queue.length > 0 || !refilled; ) {
        if (this.#queue.length === 0) {
          this.#queue = [...programme.slides()];
          refilled = true;
        }
        const slide = this.#queue.shift();
        const scene = slide && (await this.#open(slide));
        if (scene) return scene;
      }
      return (await this.#open(programme.fallback)) ?? welcome(this.services);
    } finally {
      old?.closing.abort();
    }
  }

  async #open(slide: Slide): Promise<SlideContent | undefined> {
    const closing = new AbortController();
    const turn = this.#turns.get(slide) ?? 0;
    this.#showing = undefined;
    try {
      const stage = this.#broken.has(slide) ? undefined : await slide.open(turn, closing.signal);
      const scene = stage?.();
      if (stage && scene && !this.signal.aborted) {
        this.#turns.set(slide, turn + 1);
        this.#showing = { slide, stage, closing, until: performance.now() + 1000 * slide.seconds };
        return scene;
      }
    } catch (error) {
      this.#report(slide, error);
    }
    closing.abort();
    return undefined;
  }

  /** A `Failure`, such as a database outage, may be over by the slide's next turn, so only a bug disables the slide. */
  #report(slide: Slide, error: unknown): void {
    if (error instanceof Failure) return;
    this.#broken.add(slide);
    this.services.onFault(error);
  }
}
