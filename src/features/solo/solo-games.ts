// A solo game belongs to its player, not to a terminal. So it can wait while their link is down, and go on at another.
import { onAbort } from "../../base/abort.ts";
import { makeCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { Room } from "../../runtime/game-loop.ts";
import { replayDocument } from "../../runtime/replay.ts";
import { freshSeed } from "../../runtime/seed.ts";
import type { Principal } from "../../session/principal.ts";
import type { Services } from "../../session/services.ts";
import { CODE_LENGTHS } from "../matches/store/records.ts";
import { bestIn } from "../profiles/store/achievements.ts";
import { loadRankings } from "../scores/score-table.ts";
import { findSavedScore, type SavedScore, saveScore } from "../scores/store/scores.ts";
import type { SoloConfig, SoloMode, SoloResult } from "./solo-mode.ts";

/** How long a game waits for a player who was cut off. Its score is then stored as it stands. */
const WAITING_TIME = 10 * 60_000;
/** Beyond this many, the game that has waited longest is stored at once. */
const MAX_WAITING = 1000;

export class SoloMatch<Setup = unknown, State = unknown, Move = unknown> {
  readonly code = makeCode(CODE_LENGTHS.soloGame);
  readonly room: Room<Setup, State, Move>;
  /** Set once it is being stored. It rejects only for a bug. */
  result: Promise<SoloResult<State>> | undefined;
  /** Whether its player is at the other end. */
  attended = true;
  readonly #ended = new AbortController();
  #holder = new AbortController();

  constructor(
    readonly services: Services,
    readonly owner: Pick<Principal, "id" | "name">,
    readonly mode: SoloMode<Setup, State, Move>,
    readonly round: SoloConfig<Setup, State>,
  ) {
    this.room = new Room(mode.rules, round.setup, round.seed ?? freshSeed());
    this.room.changes.add(() => round.changed?.(this.room.state), this.ended);
    round.timeUp?.addEventListener("abort", () => this.finish(), { signal: this.ended });
    services.shutdown.waitFor(() => this.attended && !this.result, this.ended);
    services.shutdown.protect(
      {
        describe: () => (this.score > 0 ? [{ playerId: owner.id, what: `Your score of ${this.score}` }] : []),
        save: async () => requireSaved(await this.finish()),
      },
      this.ended,
    );
  }

  get score(): number {
    return this.mode.score(this.room.state);
  }

  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  /** Takes the game from whichever session had it. The signal aborts when another does the same. */
  claim(): AbortSignal {
    this.#holder.abort();
    this.#holder = new AbortController();
    this.attended = true;
    return this.#holder.signal;
  }

  /** Stops the game and stores it, once. If that fails, the player still gets to see how it went. */
  finish(): Promise<SoloResult<State>> {
    this.room.stop();
    this.result ??= this.#record();
    this.result.catch(() => {});
    return this.result;
  }

  /** A game that has not been finished is gone. */
  close(): void {
    this.room.stop();
    this.#ended.abort();
  }

  async #record(): Promise<SoloResult<State>> {
    const { mode, room, round } = this;
    const { store, shutdown } = this.services;
    const { state, replay } = round.revise ? await round.revise(room) : room;
    const score = mode.score(state);
    const { table, name, finished, record } = round;
    const result = { state, score, table, verdict: mode.verdict(state), controls: mode, recording: { mode, replay } };
    const entry = { ...table, score, playerId: this.owner.id, name, playedAt: Date.now() };
    const own = name === undefined || name === this.owner.name;
    let formerBest: number | undefined;
    const save = async (retry: boolean): Promise<SavedScore> => {
      const earlier = retry ? await findSavedScore(store, entry) : undefined;
      if (earlier) return earlier;
      await finished?.(state);
      if (own) formerBest = (await store.read((database) => bestIn(database, this.owner.id, table)))?.score;
      return saveScore(store, entry, replayDocument(replay), record);
    };
    try {
      const saved = await shutdown.saveEventually(save);
      return { ...result, saved, formerBest, rankings: await loadRankings(store, table, saved.id) };
    } catch (error) {
      if (error instanceof Failure) return { ...result, saved: error };
      throw error;
    }
  }
}

/** For a command's last words: a score that could not be stored is its failure. */
export function requireSaved(result: SoloResult | undefined): void {
  if (result?.saved instanceof Failure) throw result.saved;
}

/** The solo games in this process. */
export class SoloMatches {
  readonly #byCode = new Map<string, SoloMatch>();
  /** Those that have no session, each with the function that gives up on it. */
  readonly #waiting = new Map<SoloMatch, () => void>();

  constructor(readonly services: Services) {}

  start<Setup, State, Move>(
    owner: Principal,
    mode: SoloMode<Setup, State, Move>,
    round: SoloConfig<Setup, State>,
  ): SoloMatch<Setup, State, Move> {
    this.services.shutdown.refuseIfDraining();
    const game = new SoloMatch(this.services, owner, mode, round);
    this.#byCode.set(game.code, game as SoloMatch);
    onAbort(game.ended, () => this.#byCode.delete(game.code));
    return game;
  }

  /** A game of a contest cannot be found, since it may not be watched. */
  find(code: string): SoloMatch | undefined {
    const game = this.#byCode.get(code);
    return game?.round.record ? undefined : game;
  }

  /** Those that somebody is at. */
  playing(): SoloMatch[] {
    return [...this.#byCode.values()].filter((game) => game.attended && !game.result);
  }

  /** The player's games that they were cut off from, the latest first. */
  interrupted(playerId: number): SoloMatch[] {
    return [...this.#byCode.values()]
      .filter((game) => game.owner.id === playerId && !game.attended && !game.result)
      .reverse();
  }

  /** Keeps a game whose session has gone, until it is claimed. */
  park(game: SoloMatch): void {
    const claimed = game.claim();
    game.attended = false;
    const giveUp = (): void => {
      if (game.score > 0) game.finish().catch((error) => this.services.store.faults.emit(error));
      game.claim();
      game.close();
    };
    const timer = setTimeout(giveUp, WAITING_TIME).unref();
    this.#waiting.set(game, giveUp);
    onAbort(claimed, () => {
      clearTimeout(timer);
      this.#waiting.delete(game);
    });
    if (this.#waiting.size > MAX_WAITING) this.#waiting.values().next().value?.();
  }
}
