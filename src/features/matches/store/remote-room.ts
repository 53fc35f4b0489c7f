import { cancellable, onAbort } from "../../../base/abort.ts";
import { makeCode } from "../../../base/codes.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import { Playback, type Replay, type TimedMove } from "../../../runtime/replay.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import {
  type Arrangement,
  type LiveRoom,
  type RoomConfig,
  RoomMoved,
  type SeatedPerson,
  type Visitor,
  type Waiting,
} from "./live-room.ts";
import { type RelayReport, type RelayRequest, reportTopic, requestTopic, SILENCE } from "./relay.ts";
import { saveRound } from "./results.ts";
import type { RealTime } from "./types.ts";

const HEARTBEAT = 1000;
const SEARCH_TIME = 2000;

interface Mirror<Setup, State, Move> {
  readonly replay: Omit<Replay<Setup, Move>, "moves" | "duration"> & { duration: number; moves: TimedMove<Move>[] };
  readonly playback: Playback<Setup, State, Move>;
}

/** Asks the other processes who has the room with this code. */
export async function searchRoom<Setup, Move>(
  { bus }: Store,
  code: string,
  signal: AbortSignal,
): Promise<RelayReport<Setup, Move> | undefined> {
  await bus.ready();
  return cancellable(signal, (resolve, _reject, settled) => {
    const timer = setTimeout(() => resolve(undefined), SEARCH_TIME);
    onAbort(settled, () => clearTimeout(timer));
    bus.subscribe(reportTopic(code), (message) => message && resolve(JSON.parse(message)), settled);
    bus.publish(requestTopic(code), JSON.stringify({ type: "search", visit: "" } satisfies RelayRequest));
  });
}

/** A room in another process, for one session. */
export class RemoteRoom<Setup, State, Move> implements LiveRoom<Setup, State, Move> {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  waiting: Waiting | undefined;
  readonly #visit = makeCode(10);
  #mirror: Mirror<Setup, State, Move>;

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    readonly type: RealTime<Setup, State, Move>,
    public config: RoomConfig,
    first: RelayReport<Setup, Move>,
  ) {
    this.#mirror = this.#startRound(first);
  }

  get state(): State {
    return this.#mirror.playback.state;
  }

  get replay(): Replay<Setup, Move> {
    return this.#mirror.replay;
  }

  async enter(entrants: readonly SeatedPerson[], signal: AbortSignal, visitor?: Visitor): Promise<readonly number[]> {
    const visit = this.#visit;
    const call = (): void =>
      this.#request({ type: "here", visit, entrants, visitor, seed: this.replay.seed, have: this.replay.moves.length });
    const seats = await cancellable<readonly number[]>(signal, (resolve, reject) => {
      const heartbeat = setInterval(call, HEARTBEAT);
      const silence = setTimeout(() => {
        reject(new RoomMoved());
        this.faults.emit(new RoomMoved());
      }, SILENCE);
      const receive = (report: RelayReport<Setup, Move>): void => {
        this.#follow(report);
        if (report.trouble) this.troubles.emit(report.trouble);
        if (report.visit !== visit) return;
        silence.refresh();
        resolve(report.seats ?? []);
      };
      this.store.bus.subscribe(
        reportTopic(this.config.code),
        (message) => (message ? receive(JSON.parse(message)) : call()),
        signal,
      );
      onAbort(signal, () => {
        clearInterval(heartbeat);
        clearTimeout(silence);
        this.#request({ type: "leave", visit });
      });
      call();
    });
    this.shutdown.waitFor(() => seats.length > 0 && !this.waiting && !this.type.rules.isOver(this.state), signal);
    if (!this.config.heat) this.#protect(entrants, seats, signal);
    return seats;
  }

  send(move: Move): void {
    this.#request({ type: "move", visit: this.#visit, move });
  }

  arrange(playerId: number, arrangement: Arrangement): void {
    this.#request({ type: "arrange", visit: this.#visit, playerId, arrangement });
  }

  /** If this process stops, the room goes on without its players, so their scores are stored from here. */
  #protect(entrants: readonly SeatedPerson[], seats: readonly number[], signal: AbortSignal): void {
    const { type } = this;
    const describe = (): { playerId: number; what: string }[] =>
      seats.flatMap((seat, index) => {
        const score = type.rules.isOver(this.state) ? 0 : (type.scores(this.state)[seat] ?? 0);
        return score > 0 ? { playerId: entrants[index]?.playerId ?? 0, what: `Your score of ${score}` } : [];
      });
    const save = (): Promise<unknown> => {
      const occupants = type.botNames.map((_, seat) => {
        const entrant = entrants[seats.indexOf(seat)];
        return entrant ? { playerId: entrant.playerId, rated: false } : "";
      });
      const replay = { ...this.replay, moves: [...this.replay.moves] };
      this.#request({ type: "leave", visit: this.#visit });
      return saveRound(this.store, type, {
        ...this.config,
        seats: occupants,
        scores: type.scores(this.state),
        replay,
        ending: "stopped",
      });
    };
    this.shutdown.protect({ describe, save }, signal);
  }

  #request(request: RelayRequest): void {
    this.store.bus.publish(requestTopic(this.config.code), JSON.stringify(request));
  }

  #startRound({ setup, seed }: RelayReport<Setup, Move>): Mirror<Setup, State, Move> {
    const { rules } = this.type;
    const replay = { rules: rules.id, version: rules.version, setup, seed, duration: 0, moves: [] };
    return { replay, playback: new Playback(rules, replay) };
  }

  /** After a gap it stands still, until the next heartbeat brings what is missing. */
  #follow(report: RelayReport<Setup, Move>): void {
    this.waiting = report.waiting;
    this.config = { ...this.config, terms: report.terms };
    if (report.seed !== this.replay.seed) this.#mirror = this.#startRound(report);
    const { replay, playback } = this.#mirror;
    if (report.from > replay.moves.length) return;
    replay.moves.push(...report.moves.slice(replay.moves.length - report.from));
    replay.duration = Math.max(replay.duration, report.time ?? 0);
    while (playback.step()) this.type.observe?.(playback.state);
    this.changes.emit();
  }
}
