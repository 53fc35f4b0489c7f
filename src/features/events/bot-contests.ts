// Plays the games of the events whose entrants are bots. Every server runs this. A game is played where its first HTTP bot is
// connected, or else anywhere, and its result is stored only if it is still open, so nothing is doubled if two nodes play it.

import { setMaxListeners } from "node:events";
import { onAbort, sleep, sleepUpTo } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import type { Services } from "../../session/services.ts";
import { finishedBotMatch, playBotMatch } from "../bots/bot-match.ts";
import { usualTimeout } from "../bots/open-bot.ts";
import { BotClient } from "../bots/store/client.ts";
import { type BotConnection, type BotRequest, isOffline, type Reply } from "../bots/store/connection.ts";
import { protocolOf } from "../bots/store/protocol.ts";
import { type BotRecord, botById, botsById } from "../bots/store/records.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { MatchOptions } from "../matches/store/records.ts";
import { findMatch } from "../matches/store/records.ts";
import { roundName } from "./labels.ts";
import { isReady } from "./store/attendance.ts";
import * as games from "./store/bot-games.ts";
import { eventDefinition, type FixtureRecord, setupOf } from "./store/records.ts";
import type { EventState } from "./store/state.ts";

const BEAT = 500;
const GAMES_AT_ONCE = 64;
/** Each bot in the sandbox holds an interpreter in memory. */
const SANDBOXED_AT_ONCE = 4;
/** A bot that was cut off by a server's stop is waited for at least this long. */
const RETURN_TIME = 120_000;
/** How often one game waits for the same bot, which could think meanwhile. */
const MOST_BREAKS = 2;
/** After a failure of the database or of another node. */
const RETRY_TIME = 1000;

interface Running {
  readonly eventId: number;
  readonly entrants: string;
  readonly sandboxed: boolean;
  readonly stop: AbortController;
}

class Contests {
  /** By the fixture's ID. */
  readonly #running = new Map<number, Running>();
  /** The node's uptime at which each bot was first missed. Its grace runs once, however many games it has. */
  #missedSince = new Map<number, number>();

  constructor(
    readonly services: Services,
    readonly games: readonly GameEntry[],
    readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => this.#stopDecided());
  }

  async step(): Promise<void> {
    const { events, store } = this.services;
    this.#stopDecided();
    const states = events.current.filter(isLiveContest);
    const ids = states.flatMap(({ entrants }) => entrants.flatMap(({ botId }) => botId ?? []));
    const records = ids.length === 0 ? [] : await store.read((database) => botsById(database, ids));
    const missed = records.filter(({ online }) => !online);
    this.#missedSince = new Map(missed.map(({ id }) => [id, this.#missedSince.get(id) ?? store.clock.uptime]));
    const bots = new Map(records.map((bot) => [bot.id, bot]));
    for (const state of states.flatMap(({ event }) => events.get(event.id) ?? [])) {
      for (const fixture of state.thisRound) {
        if (games.isOnShow(fixture)) await this.#reveal(state, fixture);
        else if (state.event.status === "running" && isReady(fixture, store.clock)) this.#begin(state, fixture, bots);
      }
    }
  }

  report(error: unknown): void {
    if (!(error instanceof Failure) && !this.signal.aborted) this.services.onFault(error);
  }

  #stopDecided(): void {
    for (const [id, { eventId, entrants, stop }] of this.#running) {
      const fixture = this.services.events.get(eventId)?.thisRound.find((one) => one.id === id);
      if (this.signal.aborted || fixture?.points !== null || `${fixture.entrants}` !== entrants)
        stop.abort(new Failure("The game has been decided."));
    }
  }

  async #reveal(state: EventState, fixture: FixtureRecord): Promise<void> {
    const { store } = this.services;
    const match = await findMatch(store, fixture.matchId ?? 0);
    if (match && store.clock.now >= (fixture.startAt ?? 0) + games.showTimeOf(match.played_time))
      await games.revealResult(store, state, fixture, match);
  }

  #isAwaited({ event }: EventState, { id, online, node }: BotRecord): boolean {
    const grace = node === null ? event.grace : Math.max(event.grace, RETURN_TIME);
    return !online && this.services.store.clock.uptime < (this.#missedSince.get(id) ?? 0) + grace;
  }

  #begin(state: EventState, fixture: FixtureRecord, bots: ReadonlyMap<number, BotRecord>): void {
    const { events, store } = this.services;
    if (this.signal.aborted || this.#running.has(fixture.id) || this.#running.size >= GAMES_AT_ONCE) return;
    const seated = fixture.entrants.map((id) => {
      const entrant = state.entrant(id);
      return entrant?.active ? bots.get(entrant.botId ?? 0) : undefined;
    });
    if (seated.some((bot) => bot && this.#isAwaited(state, bot))) return;
    const present = seated.flatMap((bot) => (bot?.online ? bot : []));
    const served = present.find(({ revision }) => revision === 0);
    if (served && served.node !== store.bus.node) return;
    const sandboxed = present.some(({ revision }) => revision > 0);
    if (sandboxed && [...this.#running.values()].filter((game) => game.sandboxed).length >= SANDBOXED_AT_ONCE) return;
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    this.#running.set(fixture.id, { eventId: state.event.id, entrants: `${fixture.entrants}`, sandboxed, stop });
    const run = async (): Promise<void> => {
      await (present.length < 2
        ? this.#walkOver(state, fixture, seated)
        : this.#play(state, fixture, present, stop.signal));
      // Until the result has been read back, the game looks as if it were still to be played.
      await events.refresh();
    };
    void run()
      .catch(async (error) => {
        this.report(error);
        await sleepUpTo(RETRY_TIME, stop.signal);
      })
      .finally(() => this.#running.delete(fixture.id));
  }

  async #walkOver(
    state: EventState,
    fixture: FixtureRecord,
    seated: readonly (BotRecord | undefined)[],
  ): Promise<void> {
    const { bots, store } = this.services;
    const present = seated.map((bot) => bot?.online ?? false);
    const winner = seated.find((bot) => bot?.online);
    if ((await games.walkOver(store, state, fixture, present)) && winner)
      void bots
        .lineTo(winner, this.signal)
        .report?.({ text: `${occasionOf(state)}: You win: no opponent was connected.` });
  }

  /**
   * A game waits for a bot that has lost its connection, and goes on from the same position. So a dead link costs it nothing
   * if it is back within its grace, and it cannot escape a lost game by leaving.
   */
  #patientLine({ event }: EventState, bot: BotRecord, stopped: AbortSignal): BotConnection {
    const { bots, store } = this.services;
    const line = bots.lineTo(bot, stopped);
    let breaks = 0;
    const ask = async (request: BotRequest): Promise<Reply> => {
      const reply = await line.ask(request);
      if (!isOffline(reply) || request.path === "end" || breaks++ >= MOST_BREAKS) return reply;
      const deadline = (this.#missedSince.get(bot.id) ?? store.clock.uptime) + event.grace;
      while (store.clock.uptime < deadline) {
        await sleep(BEAT, stopped);
        const now = await botById(store, bot.id);
        if (now?.online) return ask(request);
        if (!now || now.retired) break;
      }
      return reply;
    };
    return { ...line, ask };
  }

  async #play(state: EventState, fixture: FixtureRecord, present: BotRecord[], stopped: AbortSignal): Promise<void> {
    const { store } = this.services;
    const game = this.games.find(({ bots }) => bots?.event.id === state.event.game);
    if (!game?.bots) throw new Failure(`This arcade has no ${state.event.title}.`);
    const setup = (await store.read((database) => setupOf(database, state.event.id))) as MatchOptions;
    const { timeout, ...terms } = setup;
    const support = { ...game.bots, definition: await eventDefinition(store, state.event, game.bots.definition) };
    const bots = present.map((bot) => {
      // The report is sent after the game has been decided, which stops the rest of it.
      const { report } = this.services.bots.lineTo(bot, this.signal);
      const connection = { ...this.#patientLine(state, bot, stopped), report };
      return new BotClient(bot.name, connection, Number(timeout ?? usualTimeout(support, connection.sandboxed)));
    });
    const { downtime } = store.clock;
    const seed = games.seedOf(state, fixture);
    const opening = support.opening?.(terms, seed);
    const match = await playBotMatch({ support, terms, contenders: bots, seed, opening }, stopped);
    // A frozen server takes bots for late, so the game is played again.
    if (store.clock.downtime !== downtime) return;
    const replay = await games.recordBotGame(store, state, fixture, await finishedBotMatch(match, bots));
    if (replay === undefined) return;
    const tell = async (): Promise<void> => {
      if (games.isFinal(state, fixture)) {
        for (const { connection } of bots)
          void connection.report?.({ text: `${occasionOf(state)}: Watch it on the big screen.` });
        await sleep(games.showTimeOf(match.time), this.signal);
      }
      for (const [seat, bot] of bots.entries())
        void bot.report(`${occasionOf(state)}: ${protocolOf(match.game).describeResult(match, seat)}`, {
          game: game.id,
          replay,
        });
    };
    tell().catch((error) => this.report(error));
  }
}

function isLiveContest({ event }: EventState): boolean {
  return event.bots === 1 && ["running", "paused"].includes(event.status);
}

function occasionOf({ event }: EventState): string {
  return `${event.name}, ${roundName(event, event.round).toLowerCase()}`;
}

/** Runs until the signal aborts. */
export function runContests(services: Services, all: readonly GameEntry[], signal: AbortSignal): void {
  setMaxListeners(0, signal);
  const contests = new Contests(services, all, signal);
  let beat: NodeJS.Timeout | undefined;
  const step: () => Promise<void> = coalesce(async () => {
    if (signal.aborted) return;
    await contests.step().catch((error) => contests.report(error));
    clearTimeout(beat);
    if (services.events.current.some(isLiveContest)) beat = setTimeout(step, BEAT).unref();
  });
  services.events.changes.add(step, signal);
  onAbort(signal, () => clearTimeout(beat));
  void step();
}
