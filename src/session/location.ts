import { onAbort } from "../base/abort.ts";
import { Listeners } from "../base/listeners.ts";
import type { PlayerLocation } from "../features/presence/store/presence.ts";

/** A stack of the places that a player has entered and not left. The stack is empty at the menu. */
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

  /** The location for an interruption, whose places stay on top, as with `Screens.above`. */
  above(): Location {
    return new Location(this.changes, this.level + 1, this.#places);
  }

  /** A view of the same stack that ignores every place but replays. */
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
