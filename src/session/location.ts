import { onAbort } from "../base/abort.ts";
import { Listeners } from "../base/listeners.ts";
import type { PlayerLocation } from "../features/presence/store/presence.ts";

/** Where a player is: the innermost of the places that they have entered and not left. The menu is no place. */
export class Location {
  readonly #places: { readonly location: PlayerLocation; readonly level: number }[];

  constructor(
    readonly changes = new Listeners(),
    readonly level = 0,
    places: { readonly location: PlayerLocation; readonly level: number }[] = [],
    readonly admits: (location: PlayerLocation) => boolean = () => true,
  ) {
    this.#places = places;
  }

  get current(): PlayerLocation | undefined {
    return this.#places.at(-1)?.location;
  }

  /** Places that cover these, as `Screens.above` does. */
  above(): Location {
    return new Location(this.changes, this.level + 1, this.#places);
  }

  /** The same places, of which only replays are entered. Anything else leaves the player where they are. */
  replaysOnly(): Location {
    return new Location(this.changes, this.level, this.#places, ({ route }) => route.replay !== undefined);
  }

  /** The player is there until the signal aborts. */
  enter(location: PlayerLocation, signal: AbortSignal): void {
    if (!this.admits(location)) return;
    const place = { location, level: this.level };
    this.#places.splice(this.#places.findLastIndex(({ level }) => level <= this.level) + 1, 0, place);
    this.changes.emit();
    onAbort(signal, () => {
      this.#places.splice(this.#places.indexOf(place), 1);
      this.changes.emit();
    });
  }

  /** The player is there while `work` runs. Its signal aborts when it is done. */
  async during<T>(location: PlayerLocation, work: (left: AbortSignal) => Promise<T>): Promise<T> {
    const left = new AbortController();
    this.enter(location, left.signal);
    try {
      return await work(left.signal);
    } finally {
      left.abort();
    }
  }
}
