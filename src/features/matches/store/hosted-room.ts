import { onAbort } from "../../../base/abort.ts";
import { causeOf } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import { Room } from "../../../runtime/game-loop.ts";
import type { Replay } from "../../../runtime/replay.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import {
  type Arrangement,
  hasBot,
  type LocalRoom,
  type RoomConfig,
  RoomMoved,
  type SeatedPerson,
  type Visitor,
  type Waiting,
} from "./live-room.ts";
import { type Round, saveRound } from "./results.ts";
import type { BuiltInBot, RealTime } from "./types.ts";

interface Visit {
  readonly visitor: Visitor | undefined;
  readonly seated: boolean;
}

/** A real-time room that runs in this process, round after round, for as long as anybody is there. */
export class HostedRoom<Setup = unknown, State = unknown, Move = unknown> implements LocalRoom<Setup, State, Move> {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  /** Told when the leader has changed the terms. */
  readonly rearranged = new Listeners();
  /** In the order in which they came. */
  readonly #visits = new Set<Visit>();
  readonly #people: (SeatedPerson | undefined)[];
  readonly #bots: BuiltInBot<State, Move>[];
  readonly #closing = new AbortController();
  /** Only those who played a whole round are rated for it. */
  #starters: readonly (SeatedPerson | undefined)[] = [];
  #sitters = new Map<string, number>();
  #round: Room<Setup, State, Move>;
  #saving: Promise<unknown> | undefined;
  #opener: number | undefined;
  #waits: boolean;
  #nextRound: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    readonly type: RealTime<Setup, State, Move>,
    public config: RoomConfig,
  ) {
    this.#waits = !!config.terms.waits;
    this.#people = type.botNames.map(() => undefined);
    this.#bots = type.botNames.map((_, seat) => type.bot(seat, freshSeed()));
    this.#round = this.#startRound();
    shutdown.waitFor(() => !this.#waits && !this.#round.over && this.#people.some(Boolean), this.closed);
    shutdown.protect(
      {
        describe: () =>
          this.#round.over
            ? []
            : this.#scorers().map(({ playerId, score }) => ({ playerId, what: `Your score of ${score}` })),
        save: () => {
          this.#round.stop();
          return this.#waits ? Promise.resolve() : this.#save("stopped");
        },
      },
      this.closed,
    );
  }

  /** Aborts when the last visitor has left. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  get state(): State {
    return this.#round.state;
  }

  get replay(): Replay<Setup, Move> {
    return this.#round.replay;
  }

  get freeSeats(): number[] {
    return [...this.#people.keys()].filter((seat) => !this.#people[seat]);
  }

  get waiting(): Waiting | undefined {
    if (!this.#waits) return undefined;
    const visits = [...this.#visits].filter(({ visitor }) => visitor);
    const leading =
      visits.find(({ visitor }) => visitor?.playerId === this.#opener) ?? visits.find(({ seated }) => seated);
    return { names: this.#people.map((person) => person?.name ?? ""), leader: leading?.visitor };
  }

  async enter(entrants: readonly SeatedPerson[], signal: AbortSignal, visitor?: Visitor): Promise<readonly number[]> {
    if (this.closed.aborted) throw new RoomMoved();
    const seats = entrants.length <= this.freeSeats.length ? this.freeSeats.slice(0, entrants.length) : [];
    const visit = { visitor, seated: seats.length > 0 };
    this.#visits.add(visit);
    this.#opener ??= visitor?.playerId;
    for (const [index, seat] of seats.entries()) this.#seat(seat, entrants[index]);
    if (this.#waits) this.#changed();
    onAbort(signal, () => {
      this.#visits.delete(visit);
      for (const seat of seats) this.#seat(seat, undefined);
      if (this.#visits.size === 0) this.close();
      else if (this.#waits) this.#changed();
    });
    return seats;
  }

  send(move: Move): void {
    this.#round.send(move);
  }

  arrange(playerId: number, arrangement: Arrangement): void {
    if (this.closed.aborted || this.waiting?.leader?.playerId !== playerId) return;
    if (arrangement !== "start") {
      this.config = { ...this.config, terms: { ...this.config.terms, ...arrangement.terms } };
      this.rearranged.emit();
    } else if (!this.shutdown.draining.aborted) {
      this.#waits = false;
      this.#round = this.#startRound();
    }
    this.#changed();
  }

  close(fault?: unknown): void {
    this.#round.stop();
    clearTimeout(this.#nextRound);
    this.#closing.abort();
    if (fault) this.faults.emit(fault);
  }

  #nameOf(seat: number): string {
    const bot = hasBot(this.type, this.config.terms, seat) ? this.type.botNames[seat] : "";
    return this.#people[seat]?.name ?? bot ?? "";
  }

  #seat(seat: number, entrant: SeatedPerson | undefined): void {
    this.#people[seat] = entrant;
    if (entrant) this.#sitters.set(entrant.name, entrant.playerId);
    if (this.#round.send(this.type.takeSeat(seat, this.#nameOf(seat)))) this.#changed();
  }

  #changed(): void {
    this.type.observe?.(this.state);
    this.changes.emit();
  }

  #startRound(): Room<Setup, State, Move> {
    const names = this.#people.map((_, seat) => this.#nameOf(seat));
    const round = new Room(this.type.rules, this.type.setup(this.config.terms, names), freshSeed());
    this.#starters = [...this.#people];
    this.#sitters = new Map(
      this.#people.flatMap((person) => (person ? [[person.name, person.playerId] as const] : [])),
    );
    this.#saving = undefined;
    round.faults.add((error) => this.close(error));
    round.ticks.add(() => {
      this.#changed();
      if (round.over) return this.#endRound();
      for (const [seat, bot] of this.#bots.entries()) {
        const move =
          this.#people[seat] || !hasBot(this.type, this.config.terms, seat) ? undefined : bot.choose(round.state);
        if (move !== undefined) round.send(move);
      }
    });
    if (!this.#waits) round.resume();
    return round;
  }

  #scorers(): { readonly playerId: number; readonly score: number }[] {
    return this.type.scores(this.state).flatMap((score, seat) => {
      const person = this.#people[seat];
      return person && score > 0 ? { playerId: person.playerId, score } : [];
    });
  }

  #save(ending: Round["ending"]): Promise<unknown> {
    const seats = this.#people.map((person, seat) => {
      if (!person) return this.#nameOf(seat);
      const once = this.#people.filter((other) => other?.playerId === person.playerId).length === 1;
      return {
        playerId: person.playerId,
        rated: person.rated && once && this.config.listed && this.#starters[seat] === person,
      };
    });
    const round = {
      ...this.config,
      seats,
      sitters: this.#sitters,
      scores: this.type.scores(this.state),
      replay: this.replay,
      ending,
    };
    this.#saving ??= this.shutdown.saveEventually((retry) => saveRound(this.store, this.type, round, retry));
    return this.#saving;
  }

  #endRound(): void {
    if (this.#scorers().length > 0) this.#save("time").catch((error) => this.troubles.emit(causeOf(error)));
    this.#nextRound = setTimeout(() => {
      if (this.shutdown.draining.aborted) return;
      this.#waits = !!this.config.terms.waits;
      this.#round = this.#startRound();
      this.#changed();
    }, this.type.breakTime);
  }
}
