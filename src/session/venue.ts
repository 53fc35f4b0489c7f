import { Listeners } from "../base/listeners.ts";
import type { Store } from "../db/store.ts";
import type { Pace } from "../games/place/store/placing.ts";
import { Shutdown } from "../services/shutdown.ts";
import type { Session } from "./session.ts";

/** A game in progress that others can join or watch. */
export interface Listing {
  readonly action: "Join" | "Watch";
  readonly label: string;
  open(session: Session): Promise<void>;
}

/** How `arcade serve` was set up, as far as games need to know. */
export interface Hosting {
  /** The address of the web page, ending in a slash. */
  readonly url: string;
  readonly pace: Pace;
}

const NEWS_DELAY = 250;

/** What all the sessions of one process share. Local play has one too, with a single player in it. */
export class Venue {
  /** Told a moment after somebody comes or goes or a listing changes, so that a rush of arrivals is one piece of news. */
  readonly changes = new Listeners();
  readonly shutdown = new Shutdown();
  readonly #present = new Set<Session>();
  readonly #listings = new Set<Listing>();
  readonly #services = new Map<unknown, unknown>();
  #names: string[] | undefined;
  #namesHere: string[] | undefined;
  #namesElsewhere: readonly string[] = [];
  #gameCount: number | undefined;
  #news: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    readonly hosting?: Hosting,
  ) {}

  /** Who is online on any node, each name once. */
  get names(): readonly string[] {
    this.#names ??= [...new Set([...this.namesHere, ...this.#namesElsewhere])];
    return this.#names;
  }

  /** The same list until somebody comes, goes or is renamed. */
  get namesHere(): readonly string[] {
    this.#namesHere ??= [...new Set(Array.from(this.#present, (session) => session.name))];
    return this.#namesHere;
  }

  setNamesElsewhere(names: readonly string[]): void {
    this.#namesElsewhere = names;
    this.#changed();
  }

  get listings(): ReadonlySet<Listing> {
    return this.#listings;
  }

  /** One that can be both joined and watched counts once. */
  get gameCount(): number {
    this.#gameCount ??= new Set(Array.from(this.#listings, ({ label }) => label)).size;
    return this.#gameCount;
  }

  /** The one instance of a class that a game keeps for all its players. */
  shared<Service>(kind: new (venue: Venue) => Service): Service {
    if (!this.#services.has(kind)) this.#services.set(kind, new kind(this));
    return this.#services.get(kind) as Service;
  }

  setPresent(session: Session, present: boolean): void {
    if (present) this.#present.add(session);
    else this.#present.delete(session);
    this.renamed();
  }

  renamed(): void {
    this.#namesHere = undefined;
    this.#changed();
  }

  /** Returns a function that takes the listing down. */
  list(listing: Listing): () => void {
    this.#listings.add(listing);
    this.#changed();
    return () => {
      if (this.#listings.delete(listing)) this.#changed();
    };
  }

  #changed(): void {
    this.#names = undefined;
    this.#gameCount = undefined;
    this.#news ??= setTimeout(() => {
      this.#news = undefined;
      this.changes.emit();
    }, NEWS_DELAY).unref();
  }
}
