import { type Markup, markup } from "../../formats/html.ts";
import type { Grid } from "../../terminal/grid.ts";

/** What the stage shows at one moment. */
export interface SlideContent {
  /** Its name in the style sheet. */
  readonly name: string;
  readonly title: string;
  /** Beside the title, such as the number of the page. */
  readonly note?: string;
  readonly body: Markup;
  /** One for each canvas in the body. */
  readonly pictures?: readonly Grid[];
}

/** Called for each frame. Returns undefined when the slide has nothing more to show. */
export type Stage = () => SlideContent | undefined;

export interface Slide {
  readonly seconds: number;
  /** Whether the slide shows games in progress. */
  readonly live?: boolean;
  /** `turn` counts the slide's earlier showings, for paging. The slide unsubscribes when the signal aborts. */
  open(turn: number, signal: AbortSignal): Stage | undefined | Promise<Stage | undefined>;
}

/** A rotation of slides. A slide may be listed several times. */
export interface Programme {
  /** When this changes, the new programme begins with its first slide. */
  readonly key: string;
  /** The featured event, if any. */
  readonly eventId?: number;
  /** Whether the programme follows a round's last move, and so leaves a live slide in view for a moment. */
  readonly afterPlay?: boolean;
  /** Called again after each full rotation. */
  slides(): readonly Slide[];
  /** Shown when no slide has anything to show. */
  readonly fallback: Slide;
}

interface SlidePage<Item> {
  readonly items: readonly Item[];
  readonly note: string;
}

/** The page for that turn. Pages are about equally full, so the last is never left with one item. */
export function pageOf<Item>(all: readonly Item[], most: number, turn: number): SlidePage<Item> {
  const count = Math.max(1, Math.ceil(all.length / most));
  const size = Math.ceil(all.length / count);
  const index = turn % count;
  return {
    items: all.slice(index * size, (index + 1) * size),
    note: count > 1 ? `${index + 1} / ${count}` : "",
  };
}

export function nameTag(name: string): Markup {
  return markup`<bdi class="name">${name}</bdi>`;
}

/** `2½`. */
export function formatPoints(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
}
