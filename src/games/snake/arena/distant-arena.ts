import { cancellable, onAbort } from "../../../base/abort.ts";
import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import { Playback, type Replay, type TimedMove } from "../../../engine/replay.ts";
import type { Heading } from "../field.ts";
import { Picture } from "./picture.ts";
import { fromHost, type Report, type Request, SILENCE, toHost } from "./relay.ts";
import { arenaRules, type Move, type Setup, type State } from "./rules.ts";
import type { Entrant, Stage } from "./stage.ts";

const HEARTBEAT = 1000;
const SEARCH_TIME = 1500;

interface Round {
  readonly replay: Omit<Replay<Setup, Move>, "moves" | "duration"> & { duration: number; moves: TimedMove<Move>[] };
  readonly playback: Playback<Setup, State, Move>;
  readonly picture: Picture;
}

function roundOf({ setup, seed }: Report): Round {
  const replay = { rules: arenaRules.id, version: arenaRules.version, setup, seed, duration: 0, moves: [] };
  const playback = new Playback(arenaRules, replay);
  return { replay, playback, picture: new Picture(playback.state) };
}

/** An arena on another node, for one session. */
export class DistantArena implements Stage {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  readonly #visit = makeCode(10);
  #round: Round;
  /** How many of the state's changes the picture has seen. */
  #drawn = 0;

  private constructor(
    readonly store: Store,
    readonly code: string,
    first: Report,
  ) {
    this.#round = roundOf(first);
  }

  /** Asks the other nodes who has that code. */
  static async find(store: Store, code: string, signal: AbortSignal): Promise<DistantArena | undefined> {
    if (!store.isPostgres || code.length > 20) return undefined;
    await store.listen();
    return cancellable(signal, (resolve, _reject, settled) => {
      const timer = setTimeout(() => resolve(undefined), SEARCH_TIME);
      onAbort(settled, () => clearTimeout(timer));
      store.watch(
        fromHost(code),
        (message) => message && resolve(new DistantArena(store, code, JSON.parse(message))),
        settled,
      );
      store.signal(toHost(code), JSON.stringify({ type: "search", visit: "" } satisfies Request));
    });
  }

  get picture(): Picture {
    return this.#round.picture;
  }

  get replay(): Replay<Setup, Move> {
    return this.#round.replay;
  }

  enter(entrants: readonly Entrant[], signal: AbortSignal): Promise<readonly number[]> {
    const visit = this.#visit;
    const call = (): void =>
      this.#send({ type: "here", visit, entrants, seed: this.replay.seed, have: this.replay.moves.length });
    return cancellable(signal, (resolve, reject) => {
      const lost = (): void => {
        const failure = new Failure("The server that this room was on has gone; open another room.");
        reject(failure);
        this.faults.emit(failure);
      };
      const heartbeat = setInterval(call, HEARTBEAT);
      const silence = setTimeout(lost, SILENCE);
      const receive = (report: Report): void => {
        this.#follow(report);
        if (report.trouble) this.troubles.emit(report.trouble);
        if (report.visit !== visit) return;
        silence.refresh();
        resolve(report.seats ?? []);
      };
      this.store.watch(fromHost(this.code), (message) => (message ? receive(JSON.parse(message)) : call()), signal);
      onAbort(signal, () => {
        clearInterval(heartbeat);
        clearTimeout(silence);
        this.#send({ type: "leave", visit });
      });
      call();
    });
  }

  steer(seat: number, heading: Heading): void {
    this.#send({ type: "steer", visit: this.#visit, seat, heading });
  }

  #send(request: Request): void {
    this.store.signal(toHost(this.code), JSON.stringify(request));
  }

  /** After a gap it stands still, until the next heartbeat brings what is missing. */
  #follow(report: Report): void {
    if (report.seed !== this.replay.seed) this.#round = roundOf(report);
    const { replay, playback, picture } = this.#round;
    if (report.from > replay.moves.length) return;
    replay.moves.push(...report.moves.slice(replay.moves.length - report.from));
    replay.duration = Math.max(replay.duration, report.time ?? 0);
    // The state lists the changes since its last tick, so the picture must see each before the next.
    while (playback.nextTime !== Infinity) {
      if (playback.nextTime === arenaRules.nextTick(playback.state) && playback.state.changed.length > this.#drawn)
        picture.update();
      const { steps } = playback.state;
      playback.step();
      if (playback.state.steps === steps) continue;
      picture.update();
      this.#drawn = playback.state.changed.length;
    }
    this.changes.emit();
  }
}
