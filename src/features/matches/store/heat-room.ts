import { onAbort } from "../../../base/abort.ts";
import { causeOf } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import { readClock } from "../../../db/clock.ts";
import type { Store } from "../../../db/store.ts";
import { Room } from "../../../runtime/game-loop.ts";
import { type Replay, replayDocument } from "../../../runtime/replay.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import { insertReplay, packReplay } from "../../replays/store/replays.ts";
import { type LocalRoom, type RoomConfig, RoomMoved, type SeatedPerson } from "./live-room.ts";
import { type MatchRecord, matchKey, SEAT_TIME, selectMatch } from "./records.ts";
import { conclude } from "./results.ts";
import type { RealTime } from "./types.ts";

/** The board stands still for this long, so that the players can find themselves. */
const COUNTDOWN = 3000;

/** One round of a real-time game for the people that its match names. It runs to its end, whoever stays. */
export class HeatRoom<Setup = unknown, State = unknown, Move = unknown> implements LocalRoom<Setup, State, Move> {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  readonly #closing = new AbortController();
  readonly #settling = new AbortController();
  readonly #round: Room<Setup, State, Move>;
  /** The seat of somebody who never came may still stumble on points, so that seat is stored without a score. */
  readonly #came = new Set<number>();
  #visitors = 0;

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    readonly type: RealTime<Setup, State, Move>,
    readonly config: RoomConfig,
    readonly record: MatchRecord,
  ) {
    const names = type.botNames.map((bot, seat) => record.seats[seat]?.name ?? bot);
    const bots = names.map((_, seat) => type.bot(seat, freshSeed())).slice(record.seats.length);
    const round = new Room(type.rules, type.setup(record.terms, names), record.seed);
    this.#round = round;
    type.observe?.(round.state);
    round.faults.add((error) => this.close(error));
    round.ticks.add(() => {
      type.observe?.(round.state);
      this.changes.emit();
      if (round.over)
        return void this.#save()
          .catch((error) => this.troubles.emit(causeOf(error)))
          .finally(() => this.#settling.abort());
      for (const move of bots.map((bot) => bot.choose(round.state))) if (move !== undefined) round.send(move);
    });
    const start = setTimeout(() => round.resume(), COUNTDOWN);
    const renewal = setInterval(() => round.over || this.#renew().catch(() => {}), SEAT_TIME / 3).unref();
    onAbort(this.closed, () => {
      clearTimeout(start);
      clearInterval(renewal);
      if (!round.over) this.#settling.abort();
      round.stop();
    });
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** Aborts once its result has been stored, or there will be none. */
  get settled(): AbortSignal {
    return this.#settling.signal;
  }

  get state(): State {
    return this.#round.state;
  }

  get replay(): Replay<Setup, Move> {
    return this.#round.replay;
  }

  async enter([entrant]: readonly SeatedPerson[], signal: AbortSignal): Promise<readonly number[]> {
    if (this.closed.aborted) throw new RoomMoved();
    const seats = this.record.seats.filter(({ player_id }) => player_id === entrant?.playerId).map(({ seat }) => seat);
    for (const seat of seats) this.#came.add(seat);
    this.#visitors++;
    onAbort(signal, () => --this.#visitors === 0 && this.#round.over && this.close());
    return seats;
  }

  send(move: Move): void {
    this.#round.send(move);
  }

  close(fault?: unknown): void {
    this.#closing.abort();
    if (fault) this.faults.emit(fault);
  }

  /** If this process dies, the deadline passes, and the match ends as interrupted. */
  #renew(): Promise<unknown> {
    return this.store.write(
      async (database) =>
        database
          .updateTable("matches")
          .set({ deadline: (await readClock(database)).now + SEAT_TIME })
          .where("id", "=", this.record.id)
          .where("deadline", ">", 0)
          .execute(),
      [matchKey(this.record.id)],
    );
  }

  async #save(): Promise<void> {
    const all = this.type.scores(this.state);
    const scores = this.record.seats.map(({ seat }) => (this.#came.has(seat) ? (all[seat] ?? 0) : undefined));
    const best = Math.max(...scores.map((score) => score ?? 0));
    const seats = this.record.seats.map(({ seat, player_id }) => ({
      playerId: player_id,
      score: scores[seat],
      points: Number(scores[seat] === best),
      rated: false,
    }));
    if (this.#visitors === 0) this.close();
    const replay = await packReplay(replayDocument(this.replay));
    const write = (): Promise<void> =>
      this.store.write(
        async (database, announce) => {
          const latest = await selectMatch(database, this.record.id);
          if (latest?.status === "playing")
            await conclude({ database, announce }, latest, {
              ending: "time",
              seats,
              replayId: await insertReplay(database, replay),
            });
        },
        [matchKey(this.record.id)],
      );
    await this.shutdown.saveEventually(write);
  }
}
