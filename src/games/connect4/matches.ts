import { onAbort } from "../../base/abort.ts";
import { holdSeats, type MatchRow, SEAT_TIME } from "../../services/matches.ts";
import type { Venue } from "../../session/venue.ts";
import { Match } from "./match.ts";

interface Followed {
  readonly match: Match;
  readonly dropped: AbortController;
  followers: number;
}

/** The matches that this process follows, each once however many play or watch it. */
export class Matches {
  readonly #followed = new Map<number, Followed>();

  constructor(readonly venue: Venue) {
    setInterval(() => this.#renewSeats(), SEAT_TIME / 3).unref();
  }

  /** `adopted` is called for the first follower, and the match's own signal aborts after the last. */
  follow(row: MatchRow, signal: AbortSignal, adopted: (match: Match) => void): Match {
    const known = this.#followed.get(row.id);
    const dropped = known?.dropped ?? new AbortController();
    const followed = known ?? { match: new Match(this.venue.store, row, dropped.signal), dropped, followers: 0 };
    this.#followed.set(row.id, followed);
    if (followed.followers++ === 0) adopted(followed.match);
    onAbort(signal, () => {
      if (--followed.followers > 0) return;
      this.#followed.delete(row.id);
      dropped.abort();
    });
    return followed.match;
  }

  #renewSeats(): void {
    const running = Array.from(this.#followed.values(), ({ match }) => match).filter(({ state }) => !state.result);
    const seats = [0, 1].map((seat) => running.filter(({ attending }) => attending[seat]).map(({ row }) => row.id));
    // A failure shows when a move is made.
    if (seats.flat().length > 0) holdSeats(this.venue.store, seats, Date.now() + SEAT_TIME).catch(() => {});
  }
}
