// The gallery's list, as its screen, its page and its command show it.

import { countOf } from "../../base/numbers.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry, HandedIn } from "../catalog/game-entry.ts";
import { type Popularity, popularity } from "./store/games.ts";
import { LIKES_TOPIC } from "./store/likes.ts";

/** Plays are not announced, so their count may be this old. */
export const FIGURES_TIME = 5000;

export type GalleryEntry = GameEntry & { readonly handedIn: HandedIn };

export function isHandedIn(game: GameEntry): game is GalleryEntry {
  return game.handedIn !== undefined;
}

export interface Exhibit extends Popularity {
  readonly game: GalleryEntry;
  /** Only games that the reader can open are named here. */
  readonly original: GalleryEntry | undefined;
  readonly remixes: readonly GalleryEntry[];
}

/** One reading of the plays and likes serves all of a process's visitors. */
export class Figures {
  #last: { readonly time: number; readonly figures: Promise<Map<string, Popularity>> } | undefined;

  constructor(readonly services: Services) {
    services.store.bus.subscribe(LIKES_TOPIC, () => this.forget(), services.closed);
  }

  forget(): void {
    this.#last = undefined;
  }

  read(): Promise<Map<string, Popularity>> {
    if (this.#last && Math.abs(Date.now() - this.#last.time) < FIGURES_TIME) return this.#last.figures;
    const figures = this.services.store.read(popularity);
    this.#last = { time: Date.now(), figures };
    figures.catch(() => this.forget());
    return figures;
  }
}

/** The handed-in ones among these games, in the order in which they came. */
export function exhibitsOf(games: readonly GameEntry[], figures: ReadonlyMap<string, Popularity>): Exhibit[] {
  const all = games.filter(isHandedIn);
  const byId = new Map(all.map((game) => [game.id, { game, remixes: [] as GalleryEntry[] }]));
  for (const game of all) byId.get(game.handedIn.remixOf ?? "")?.remixes.push(game);
  return Array.from(byId.values(), ({ game, remixes }) => ({
    game,
    plays: 0,
    likes: 0,
    ...figures.get(game.id),
    original: byId.get(game.handedIn.remixOf ?? "")?.game,
    remixes,
  }));
}

export const ORDERS = { liked: "Most liked", played: "Most played", new: "Newest" } as const;

export type Order = keyof typeof ORDERS;

/** Those that have all the words in their title, tagline, ID or author's name. Among equals, the newest comes first. */
export function arrange(exhibits: readonly Exhibit[], order: Order, search: string): Exhibit[] {
  const words = search.toLowerCase().split(/\s+/);
  const found = exhibits.filter(({ game: { id, title, tagline, handedIn } }) => {
    const text = `${id} ${title} ${tagline} ${handedIn.author}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const [first, second] = order === "liked" ? (["likes", "plays"] as const) : (["plays", "likes"] as const);
  return found.reverse().sort((a, b) => (order === "new" ? 0 : b[first] - a[first] || b[second] - a[second]));
}

export function describeFigures({ plays, likes }: Popularity): string {
  return `${countOf(plays, "play")} · ${countOf(likes, "like")}`;
}

export function titleAndAuthor({ title, handedIn }: GalleryEntry): string {
  return `${title} by ${handedIn.author}`;
}
