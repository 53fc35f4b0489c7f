import { cancellable, onAbort } from "../../../base/abort.ts";
import { attempt } from "../../../base/awaitable.ts";
import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { asPlayed } from "../../../runtime/definition.ts";
import type { Refusal } from "../../../runtime/instance.ts";
import type { LogEntry, Who } from "../../../runtime/log.ts";
import { isSame, readEntry } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import { matchOf } from "../../../runtime/playback.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import { finishedMatchOf, saveMatch } from "./finished-match.ts";
import type { LiveRoom, RoomConfig, Visit, Visitor, Waiting } from "./live-room.ts";
import { RoomMoved, tableOf } from "./live-room.ts";
import type { RelayReport, RelayRequest } from "./relay.ts";
import { reportTopic, requestTopic, SILENCE } from "./relay.ts";
import { scoresAtStake } from "./room.ts";

const HEARTBEAT = 1000;
const SEARCH_TIME = 2000;

/** Asks the other processes who has a room of this game with this code, and which file it plays. */
export async function searchRoom<State, Move>(
  { bus }: Store,
  game: GameDefinition<State, Move>,
  code: string,
  signal: AbortSignal,
): Promise<(RelayReport & { readonly game: GameDefinition<State, Move> }) | undefined> {
  await bus.ready();
  const report = await cancellable<RelayReport | undefined>(signal, (resolve, _reject, settled) => {
    const timer = setTimeout(() => resolve(undefined), SEARCH_TIME);
    onAbort(settled, () => clearTimeout(timer));
    bus.subscribe(reportTopic(code), (message) => message && resolve(JSON.parse(message)), settled);
    bus.publish(requestTopic(code), JSON.stringify({ type: "search", visit: "" } satisfies RelayRequest));
  });
  if (report?.rules !== game.id) return undefined;
  if (game.revise || report.version === game.version) return { ...report, game: await asPlayed(game, report) };
  throw new Failure(
    `That room plays version ${report.version} of ${game.title}, and this arcade has version ${game.version}.`,
  );
}

/** A room in another process, for one session. Its match is a mirror, which follows the log. */
export class RemoteRoom<State, Move> implements LiveRoom<State, Move> {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  match: Match<State, Move> | undefined;
  waiting: Waiting | undefined;
  time: number | undefined;
  readonly #visit = makeCode(10);
  /** How many of the match's entries it has had. */
  #have = 0;

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    readonly game: GameDefinition<State, Move>,
    public config: RoomConfig,
  ) {}

  async enter(visitor: Visitor | undefined, signal: AbortSignal): Promise<Visit<Move>> {
    const visit = this.#visit;
    const refusals = new Listeners<Refusal>();
    let linked = true;
    const call = (): void =>
      this.#request({ type: "here", visit, visitor, linked, seed: this.match?.seed, have: this.#have });
    const who = await cancellable<readonly Who[]>(signal, (resolve, reject) => {
      const fail = (error: unknown): void => {
        reject(error);
        this.faults.emit(error);
      };
      const heartbeat = setInterval(call, HEARTBEAT);
      const silence = setTimeout(() => fail(new RoomMoved()), SILENCE);
      const receive = (report: RelayReport): void => {
        attempt(() => this.#follow(report), fail);
        if (report.trouble) this.troubles.emit(report.trouble);
        if (report.visit !== visit) return;
        if (report.refusal) refusals.emit(report.refusal);
        silence.refresh();
        resolve(report.who ?? []);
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
    this.shutdown.waitFor(() => who.length > 0 && !!this.match && !this.match.outcome, signal);
    if (!this.config.heat && this.game.join && visitor) this.#protect(visitor.playerId, signal);
    return {
      who,
      refusals,
      send: (seat, move) => this.#request({ type: "move", visit, seat, move }),
      arrange: (arrangement) => this.#request({ type: "arrange", visit, arrangement }),
      attend(here) {
        if (here === linked) return;
        linked = here;
        call();
      },
    };
  }

  /** If this process stops, the room goes on and gives the player's seats away, so their scores are stored from here. */
  #protect(playerId: number, signal: AbortSignal): void {
    const isOwn = (one: { readonly playerId: number | null }): boolean => one.playerId === playerId;
    const describe = (): { playerId: number; what: string }[] =>
      this.match?.outcome ? [] : scoresAtStake(this.match).filter(isOwn);
    const save = async (): Promise<unknown> => {
      const finished = this.match && finishedMatchOf(this.match, this.config.terms);
      this.#request({ type: "leave", visit: this.#visit });
      const venue = { ...this.config, table: tableOf(this.game, this.config) };
      return finished && saveMatch(this.store, { ...finished, seats: finished.seats.filter(isOwn) }, venue);
    };
    this.shutdown.protect({ describe, save }, signal);
  }

  #request(request: RelayRequest): void {
    this.store.bus.publish(requestTopic(this.config.code), JSON.stringify(request));
  }

  /** After a gap it stands still, until the next heartbeat brings what is missing. */
  #follow({ terms, waiting, log, time, seats }: RelayReport): void {
    this.config = { ...this.config, terms };
    if (log?.seed !== this.match?.seed) {
      if (log && !log.head) return;
      this.match = log?.head && matchOf(this.game, { ...log.head, seed: log.seed });
      this.match?.faults.add((error) => this.faults.emit(error));
      this.#have = 0;
    }
    if (log && log.from > this.#have) return;
    const { match } = this;
    if (match && log) {
      for (const [at, entry] of log.moves.slice(this.#have - log.from))
        match.apply(at, readEntry(entry, false) as LogEntry<Move>);
      this.#have = Math.max(this.#have, log.from + log.moves.length);
      if (log.duration > match.time) match.advance(log.duration);
      if (seats) match.rename(({ who }) => who && seats.find((seat) => isSame(seat.who, who))?.name);
    }
    this.waiting = waiting;
    this.time = time;
    this.changes.emit();
    void match?.pending?.then(() => this.changes.emit());
  }
}
