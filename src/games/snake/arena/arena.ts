import { onAbort } from "../../../base/abort.ts";
import { causeOf } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import type { Replay } from "../../../engine/replay.ts";
import { Room } from "../../../engine/room.ts";
import { freshSeed } from "../../../engine/seed.ts";
import { replayDocument } from "../../../play/replay-file.ts";
import { type NewScore, saveScores } from "../../../services/scores.ts";
import type { Shutdown, Unsaved } from "../../../services/shutdown.ts";
import type { Heading } from "../field.ts";
import { FILLER_NAMES, Filler } from "./filler.ts";
import { Picture } from "./picture.ts";
import { arenaRules, type Move, SEATS, type Setup, type State } from "./rules.ts";
import { type Entrant, PODIUM_TIME, type Stage } from "./stage.ts";

export const ROUND_SECONDS = 120;

export interface Charter {
  readonly code: string;
  readonly open: boolean;
  readonly seconds: number;
}

/** Round after round, for as long as anybody is there. Bots have the seats that people do not. */
export class Arena implements Stage {
  readonly code: string;
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  readonly people: (Entrant | undefined)[] = new Array(SEATS).fill(undefined);
  picture: Picture;
  readonly #fillers = this.people.map((_, seat) => new Filler(seat, freshSeed()));
  readonly #closing = new AbortController();
  #room: Room<Setup, State, Move>;
  #visitors = 0;
  #nextRound: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    shutdown: Shutdown,
    readonly charter: Charter,
  ) {
    this.code = charter.code;
    [this.#room, this.picture] = this.#startRound();
    const describe: Unsaved["describe"] = () =>
      this.#room.over
        ? []
        : this.#scores().map(({ playerId, score }) => ({ playerId, what: `Your score of ${score}` }));
    const save = (): Promise<void> => {
      this.#room.stop();
      return saveScores(store, this.#scores(), replayDocument(this.replay));
    };
    shutdown.protect({ describe, save }, this.closed);
  }

  /** Aborts when the last visitor has left. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  get replay(): Replay<Setup, Move> {
    return this.#room.replay;
  }

  get freeSeats(): number[] {
    return [...this.people.keys()].filter((seat) => !this.people[seat]);
  }

  async enter(entrants: readonly Entrant[], signal: AbortSignal): Promise<readonly number[]> {
    const seats = entrants.length <= this.freeSeats.length ? this.freeSeats.slice(0, entrants.length) : [];
    this.#visitors++;
    for (const [index, seat] of seats.entries()) this.#seat(seat, entrants[index]);
    onAbort(signal, () => {
      for (const seat of seats) this.#seat(seat, undefined);
      if (--this.#visitors === 0) this.#close();
    });
    return seats;
  }

  steer(seat: number, heading: Heading): void {
    this.#room.send([seat, heading]);
  }

  #nameOf(seat: number): string {
    return this.people[seat]?.name ?? FILLER_NAMES[seat] ?? "";
  }

  #seat(seat: number, entrant: Entrant | undefined): void {
    this.people[seat] = entrant;
    if (!this.#room.send({ seat, name: this.#nameOf(seat) })) return;
    this.picture.update();
    this.changes.emit();
  }

  #startRound(): [Room<Setup, State, Move>, Picture] {
    const names = this.people.map((_, seat) => this.#nameOf(seat));
    const room = new Room(arenaRules, { seconds: this.charter.seconds, names }, freshSeed());
    const picture = new Picture(room.state);
    room.faults.add((error) => {
      this.faults.emit(error);
      this.#close();
    });
    room.ticks.add(() => {
      picture.update();
      this.changes.emit();
      if (room.over) return this.#endRound();
      for (const filler of this.#fillers) {
        const heading = this.people[filler.seat] ? undefined : filler.choose(room.state);
        if (heading) room.send([filler.seat, heading]);
      }
    });
    room.resume();
    return [room, picture];
  }

  #scores(): NewScore[] {
    const { open, seconds } = this.charter;
    const setting = `arena${open ? "" : ", private"}${seconds === ROUND_SECONDS ? "" : `, ${seconds} s`}`;
    return this.#room.state.seats.flatMap(({ score }, seat) => {
      const person = this.people[seat];
      return person && score > 0 ? { game: "snake", setting, playerId: person.playerId, score } : [];
    });
  }

  #endRound(): void {
    const scores = this.#scores();
    if (scores.length > 0)
      saveScores(this.store, scores, replayDocument(this.replay)).catch((error) => this.troubles.emit(causeOf(error)));
    this.#nextRound = setTimeout(() => {
      [this.#room, this.picture] = this.#startRound();
      this.changes.emit();
    }, PODIUM_TIME);
  }

  #close(): void {
    this.#room.pause();
    clearTimeout(this.#nextRound);
    this.#closing.abort();
  }
}
