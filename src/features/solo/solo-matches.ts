// A solo game belongs to its player, not to a terminal. So it can wait while their link is down, and go on at another.

import { markHandled, onAbort } from "../../base/abort.ts";
import { makeCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { replayDocument } from "../../runtime/log.ts";
import { Match } from "../../runtime/match.ts";
import { Playback } from "../../runtime/playback.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { WallClock } from "../../runtime/wall-clock.ts";
import type { Principal } from "../../session/principal.ts";
import type { Services } from "../../session/services.ts";
import { CODE_LENGTHS } from "../matches/store/records.ts";
import { bestIn } from "../profiles/store/achievements.ts";
import { loadRankings } from "../scores/score-table.ts";
import { findSavedScore, type SavedScore, saveScore } from "../scores/store/scores.ts";
import { dailyRecord, dayOfSetting } from "./daily.ts";
import type { SoloConfig, SoloResult } from "./solo-config.ts";

/** How long a game waits for a player who was cut off. Its score is then stored as it stands. */
const WAITING_TIME = 10 * 60_000;
/** Beyond this many, the game that has waited longest is stored at once. */
const MAX_WAITING = 1000;

export class SoloMatch<Setup = unknown, State = unknown, Move = unknown> {
  readonly code = makeCode(CODE_LENGTHS.soloGame);
  readonly match: Match<State, Move>;
  readonly clock: WallClock<State, Move>;
  /** Set once it is being stored. It rejects only for a bug. */
  result: Promise<SoloResult<State>> | undefined;
  /** Whether its player is at the other end. */
  attended = true;
  readonly #ended = new AbortController();
  #holder = new AbortController();

  constructor(
    readonly services: Services,
    readonly owner: Pick<Principal, "id" | "name">,
    readonly game: GameDefinition<State, Move, Setup>,
    readonly round: SoloConfig<Setup, State>,
  ) {
    this.match = new Match(game, { setup: round.setup, seed: round.seed ?? freshSeed(game) });
    this.clock = new WallClock(this.match);
    this.match.changes.add(() => round.changed?.(this.match.state), this.ended);
    round.timeUp?.addEventListener("abort", () => this.finish(), { signal: this.ended });
    services.shutdown.waitFor(() => this.attended && !this.result, this.ended);
    services.shutdown.protect(
      {
        describe: () => (this.counts ? [{ playerId: owner.id, what: `Your score of ${this.score}` }] : []),
        save: async () => requireSaved(await this.finish()),
      },
      this.ended,
    );
  }

  get score(): number {
    return this.match.scoreOf(0);
  }

  /** Whether it is worth storing if it is cut short. */
  get counts(): boolean {
    return this.score > 0 || this.round.attemptsLeft !== undefined;
  }

  /** A contest's entrants all get the same games, and a daily with a limit has a secret, so nobody may watch those. */
  get watchable(): boolean {
    return !this.round.record && this.round.attemptsLeft === undefined;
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
    this.clock.stop();
    this.result ??= this.#record();
    markHandled(this.result);
    return this.result;
  }

  /** A game that has not been finished is gone. */
  close(): void {
    this.clock.stop();
    this.#ended.abort();
  }

  async #record(): Promise<SoloResult<State>> {
    const { game, round } = this;
    const { store, shutdown } = this.services;
    // An instance answers in order, so after this every move is in the log.
    await this.match.advance(this.clock.time);
    const revised = round.revise && { ...this.match.replay, setup: await round.revise() };
    const match = revised ? new Playback(game, revised).seek(revised.duration).match : this.match;
    const score = match.scoreOf(0);
    const { table, name, finished, record } = round;
    const result = { match, score, table, verdict: await match.instance.verdict() };
    const entry = { ...table, score, playerId: this.owner.id, name, playedAt: Date.now() };
    const own = name === undefined || name === this.owner.name;
    let formerBest: number | undefined;
    const save = async (retry: boolean): Promise<SavedScore> => {
      const earlier = retry ? await findSavedScore(store, entry) : undefined;
      if (earlier) return earlier;
      await finished?.(match.state);
      if (own) formerBest = (await store.read((database) => bestIn(database, this.owner.id, table)))?.score;
      return saveScore(store, entry, replayDocument(match.replay), record);
    };
    try {
      const saved = await shutdown.saveEventually(save);
      const day = dayOfSetting(table.setting);
      const daily = day === undefined ? undefined : await dailyRecord(store, game, this.owner.id, day);
      return {
        ...result,
        saved,
        formerBest,
        streak: daily?.streak,
        rankings: await loadRankings(store, table, saved.id),
      };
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
    definition: GameDefinition<State, Move, Setup>,
    round: SoloConfig<Setup, State>,
  ): SoloMatch<Setup, State, Move> {
    this.services.shutdown.refuseIfDraining();
    const isSameRound = (other: SoloMatch): boolean =>
      other.owner.id === owner.id && other.game === definition && other.round.table.setting === round.table.setting;
    if (round.attemptsLeft !== undefined && [...this.#byCode.values()].filter(isSameRound).length >= round.attemptsLeft)
      throw new Failure("You have no attempt left today; there is a new challenge at midnight UTC.");
    const game = new SoloMatch(this.services, owner, definition, round);
    this.#byCode.set(game.code, game as SoloMatch);
    onAbort(game.ended, () => this.#byCode.delete(game.code));
    return game;
  }

  /** One that may be watched. */
  find(code: string): SoloMatch | undefined {
    const game = this.#byCode.get(code);
    return game?.watchable ? game : undefined;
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
      if (game.counts) game.finish().catch((error) => this.services.store.faults.emit(error));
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
