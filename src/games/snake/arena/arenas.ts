import { onAbort } from "../../../base/abort.ts";
import { makeCode } from "../../../base/codes.ts";
import type { Venue } from "../../../session/venue.ts";
import { Arena, ROUND_SECONDS } from "./arena.ts";
import { hostRelay } from "./relay-host.ts";

/** This process's arenas. */
export class Arenas {
  readonly #byCode = new Map<string, Arena>();

  constructor(readonly venue: Venue) {}

  /** The fullest public one that still has that many seats, if any. */
  withRoomFor(players: number): Arena | undefined {
    const fitting = [...this.#byCode.values()].filter(
      (arena) => arena.charter.open && arena.freeSeats.length >= players,
    );
    return fitting.sort((a, b) => a.freeSeats.length - b.freeSeats.length)[0];
  }

  find(code: string): Arena | undefined {
    return this.#byCode.get(code);
  }

  /** It closes when its last visitor leaves, so enter it at once. */
  create(open: boolean, seconds = ROUND_SECONDS): Arena {
    let code = makeCode(5);
    while (this.#byCode.has(code)) code = makeCode(5);
    const arena = new Arena(this.venue.store, this.venue.shutdown, { code, open, seconds });
    this.#byCode.set(code, arena);
    onAbort(arena.closed, () => this.#byCode.delete(code));
    if (!open && this.venue.store.isPostgres) hostRelay(this.venue.store, arena);
    return arena;
  }
}
