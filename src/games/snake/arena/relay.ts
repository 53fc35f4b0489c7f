// A private arena runs on one node. Players on others send it their keys through the database's signals, get its
// accepted moves back the same way, and play those through the same rules.
import { cancellable, onAbort } from "../../../base/abort.ts";
import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import { Playback, type Replay, type TimedMove } from "../../../engine/replay.ts";
import type { Store } from "../../../store/store.ts";
import type { Heading } from "../field.ts";
import type { Arena } from "./arena.ts";
import { Picture } from "./picture.ts";
import { arenaRules, type Move, type Setup, type State } from "./rules.ts";
import type { Entrant, Stage } from "./stage.ts";

const [HEARTBEAT, SILENCE, SEARCH_TIME] = [1000, 10_000, 1500];
/** Keeps a message within a signal's size, even if each move has a name. */
const MOVES_PER_MESSAGE = 40;

type Request = { readonly visit: string } & ( // Said every second. It brings the seats, and the moves that are missing.
  | { readonly type: "here"; readonly entrants?: readonly Entrant[]; readonly seed?: number; readonly have: number }
  | { readonly type: "steer"; readonly seat: number; readonly heading: Heading }
  | { readonly type: "leave" }
);

interface Report extends Pick<Replay<Setup, Move>, "setup" | "seed" | "moves"> {
  /** The index of the first of the moves. */
  readonly from: number;
  /** How far the round has got, once all its moves have been sent. */
  readonly time?: number;
  /** In an answer to one visit. */
  readonly visit?: string;
  readonly seats?: readonly number[];
}

const [toHost, fromHost] = [(code: string): string => `arena ${code}`, (code: string): string => `arena ${code} news`];

/** Lets players on other nodes into an arena, until it closes. */
export function hostRelay(store: Store, arena: Arena): void {
  const visits = new Map<
    string,
    { readonly left: AbortController; readonly timer: NodeJS.Timeout; readonly seats: Promise<readonly number[]> }
  >();
  let sent = { seed: -1, moves: 0 };
  const report = (first: number, answer?: Pick<Report, "visit" | "seats">): void => {
    const { setup, seed, moves, duration } = arena.replay;
    for (let from = first, last = false; !last; from += MOVES_PER_MESSAGE) {
      last = from + MOVES_PER_MESSAGE >= moves.length;
      const message: Report = {
        setup,
        seed,
        from,
        moves: moves.slice(from, from + MOVES_PER_MESSAGE),
        ...(last && { time: duration, ...answer }),
      };
      store.signal(fromHost(arena.code), JSON.stringify(message));
    }
  };
  const admit = (visit: string, entrants: readonly Entrant[]): void => {
    const left = new AbortController();
    const timer = setTimeout(() => left.abort(), SILENCE);
    onAbort(left.signal, () => [visits.delete(visit), clearTimeout(timer)]);
    visits.set(visit, { left, timer, seats: arena.enter(entrants, left.signal) });
  };
  const handle = async (request: Request): Promise<void> => {
    if (request.type === "here" && request.entrants && !visits.has(request.visit))
      admit(request.visit, request.entrants);
    const visit = visits.get(request.visit);
    const seats = await visit?.seats;
    if (request.type === "leave") visit?.left.abort();
    else if (request.type === "steer") seats?.includes(request.seat) && arena.steer(request.seat, request.heading);
    else {
      visit?.timer.refresh();
      report(request.seed === arena.replay.seed ? request.have : 0, { visit: request.visit, seats });
    }
  };
  store.watch(toHost(arena.code), (message) => message && handle(JSON.parse(message)), arena.closed);
  arena.changes.add(() => {
    const { seed, moves } = arena.replay;
    if (visits.size > 0) report(seed === sent.seed ? sent.moves : 0);
    sent = { seed, moves: moves.length };
  });
}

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
      store.signal(toHost(code), JSON.stringify({ type: "here", visit: "", have: 0 } satisfies Request));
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
      const [heartbeat, silence] = [setInterval(call, HEARTBEAT), setTimeout(lost, SILENCE)];
      const receive = (report: Report): void => {
        this.#follow(report);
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
