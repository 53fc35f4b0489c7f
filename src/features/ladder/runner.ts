// Plays the ladders' games while a server runs, and rests once all are settled. Each node chooses and plays games of its
// own, so they share the work without claims or leases.

import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { randomFrom } from "../../game/random.ts";
import { leastSeats } from "../../runtime/definition.ts";
import { freshSeed } from "../../runtime/seed.ts";
import type { Services } from "../../session/services.ts";
import { type Contender, clientOf, finishedBotMatch, playBotMatch } from "../bots/bot-match.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { BotClient, greet } from "../bots/store/client.ts";
import { protocolOf } from "../bots/store/protocol.ts";
import { BOTS_TOPIC, type BotRecord } from "../bots/store/records.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { ladderOf } from "./ladders.ts";
import { least, opponentsFor } from "./pairing.ts";
import { recordLadderGame } from "./store/results.ts";
import { type Competitor, competitorsOf } from "./store/standings.ts";

/** One slow bot holds up only its own game. */
const GAMES_AT_ONCE = 3;
/** A bot that has just been entered is left alone for this long, for its owner's first try. */
const ARRIVAL_TIME = 5000;
/** After a game that could not be played, its bots are left alone for this long. */
const RETRY_TIME = 10_000;
/** Milliseconds of games by which an owner can be behind, so that nobody saves up a claim to the whole ladder. */
const MOST_CREDIT = 5000;

interface Candidate {
  readonly game: BotEntry;
  readonly own: Competitor;
  /** All on its ladder who could play now. */
  readonly free: readonly Competitor[];
}

/** Whose time a game takes. Each built-in bot has its own. */
function ownerOf({ key, bot }: Competitor, game: BotEntry): string {
  return bot ? `player ${bot.ownerId}` : `${game.id} ${key}`;
}

class LadderRunner {
  readonly #playing = new Set<readonly string[]>();
  /** Milliseconds of games, by owner. */
  readonly #used = new Map<string, number>();
  /** The uptime until which a claim of a bot, or a ladder's built-in bot, is left alone. */
  readonly #resting = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly services: Services,
    readonly games: () => readonly GameEntry[],
    readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => clearTimeout(this.#timer));
  }

  readonly wake = coalesce(() =>
    this.#fill().catch((error) => {
      this.#report(error);
      this.#wakeIn(RETRY_TIME);
    }),
  );

  async #fill(): Promise<void> {
    const { store, settings } = this.services;
    clearTimeout(this.#timer);
    if (this.signal.aborted || this.#playing.size >= GAMES_AT_ONCE) return;
    const ladders: [BotEntry, Competitor[]][] = [];
    for (const game of this.games().filter(takesBots)) {
      const all = settings.isOpen(game.id)
        ? await store.read((database) => competitorsOf(database, ladderOf(game)))
        : [];
      // The built-in bots are only rungs for players' bots.
      if (all.some(({ bot }) => bot?.online)) ladders.push([game, all]);
    }
    while (!this.signal.aborted && this.#playing.size < GAMES_AT_ONCE) {
      const next = this.#choose(ladders);
      if (!next) break;
      this.#begin(next);
    }
    const waits = [...this.#resting.values()].map((until) => until - store.clock.uptime).filter((wait) => wait > 0);
    if (waits.length > 0) this.#wakeIn(Math.min(...waits));
  }

  #wakeIn(milliseconds: number): void {
    if (!this.signal.aborted) this.#timer = setTimeout(this.wake, milliseconds).unref();
  }

  #report(error: unknown): void {
    if (!(error instanceof Failure) && !this.signal.aborted) this.services.onFault(error);
  }

  #restKey({ key, bot }: Competitor, game: BotEntry): string {
    return `${game.id} ${key} ${bot?.claim}`;
  }

  #isInContest({ id }: BotRecord): boolean {
    return this.services.events.current.some(
      ({ event, entrants }) =>
        event.status === "running" && entrants.some(({ botId, active }) => active && botId === id),
    );
  }

  #isFree(competitor: Competitor, game: BotEntry): boolean {
    const { bot } = competitor;
    const { uptime } = this.services.store.clock;
    const key = this.#restKey(competitor, game);
    if (bot && bot.revision === 0) {
      if (!bot.online || this.#isInContest(bot)) return false;
      if (!this.#resting.has(key)) this.#resting.set(key, uptime + ARRIVAL_TIME);
    }
    const busy = bot && [...this.#playing].some((owners) => owners.includes(ownerOf(competitor, game)));
    return !busy && (this.#resting.get(key) ?? 0) <= uptime;
  }

  /** Of those who need games: one whose owner has had the least time, and of theirs the one that needs most. */
  #choose(ladders: readonly [BotEntry, Competitor[]][]): Candidate | undefined {
    const busy = new Set([...this.#playing].flat());
    const candidates = ladders.flatMap(([game, all]) => {
      const free = all.filter((one) => this.#isFree(one, game));
      const waiting = free.length < 2 ? [] : free.filter((own) => own.due > 0 && !busy.has(ownerOf(own, game)));
      return waiting.map((own) => ({ game, own, free }));
    });
    const most = Math.max(0, ...this.#used.values());
    const usedBy = ({ own, game }: Candidate): number => this.#used.get(ownerOf(own, game)) ?? most - MOST_CREDIT;
    // Time counts in steps, so that among quick bots the games go round evenly. Players' bots come before the rungs.
    return least(
      randomFrom(freshSeed()).shuffle(candidates),
      (one) => 100 * Math.floor(usedBy(one) / MOST_CREDIT) - one.own.due - (one.own.bot ? 0.5 : 0),
    );
  }

  #begin({ game, own, free }: Candidate): void {
    const { clock } = this.services.store;
    const random = randomFrom(freshSeed());
    const seats = Math.max(2, leastSeats(game.bots.definition));
    const rated = [own, ...opponentsFor(own, free, seats - 1, random)];
    const owners = rated.map((one) => ownerOf(one, game));
    this.#playing.add(owners);
    const seated = random.shuffle(Array.from({ length: seats }, (_, index) => rated[index]));
    void this.#play(game, seated)
      .catch((error) => {
        this.#report(error);
        for (const one of rated) this.#resting.set(this.#restKey(one, game), clock.uptime + RETRY_TIME);
      })
      .finally(() => {
        this.#playing.delete(owners);
        void this.wake();
      });
  }

  #contenderOf(game: BotEntry, competitor: Competitor | undefined, signal: AbortSignal): Contender {
    const { bot, name = "random" } = competitor ?? {};
    if (!bot) return name;
    const connection = this.services.bots.lineTo(bot, signal, { owner: `player ${bot.ownerId}`, background: true });
    return new BotClient(name, connection, protocolOf(game.bots.definition).moveTime);
  }

  /** Whether all these bots answer. One that does not is away, which costs it nothing. */
  async #answer(
    game: BotEntry,
    seated: readonly (Competitor | undefined)[],
    bots: readonly (BotClient | undefined)[],
  ): Promise<boolean> {
    const faults = await Promise.all(bots.map((bot) => bot && greet(bot.connection)));
    for (const [seat, competitor] of seated.entries())
      if (competitor && faults[seat])
        this.#resting.set(this.#restKey(competitor, game), this.services.store.clock.uptime + RETRY_TIME);
    return !faults.some(Boolean);
  }

  async #play(game: BotEntry, seated: readonly (Competitor | undefined)[]): Promise<void> {
    const { store } = this.services;
    const { bots: support } = game;
    const { terms } = support;
    const contenders = seated.map((competitor) => this.#contenderOf(game, competitor, this.signal));
    const clients = contenders.map(clientOf);
    if (!(await this.#answer(game, seated, clients))) return;
    const { downtime } = store.clock;
    const seed = freshSeed(support.definition);
    const opening = support.opening?.(terms, seed);
    const match = await playBotMatch({ support, terms, contenders, seed, opening }, this.signal);
    const most = Math.max(0, ...this.#used.values());
    for (const [seat, competitor] of seated.entries()) {
      const owner = competitor && ownerOf(competitor, game);
      const before = Math.max(this.#used.get(owner ?? "") ?? 0, most - 2 * MOST_CREDIT);
      if (owner) this.#used.set(owner, before + (clients[seat]?.game.latency ?? 0));
    }
    const failed = clients.map((bot) => (bot?.game.fault && !bot.connection.sandboxed ? bot : undefined));
    // A frozen server takes bots on other machines for late.
    const away = failed.some((bot) => bot && (bot.game.fault?.kind === "offline" || store.clock.downtime !== downtime));
    if (!(await this.#answer(game, seated, failed)) || away) return;
    await recordLadderGame(store, ladderOf(game), seated, await finishedBotMatch(match, contenders));
  }
}

/** Runs until the signal aborts. */
export function runLadders(services: Services, games: () => readonly GameEntry[], signal: AbortSignal): void {
  const { wake } = new LadderRunner(services, games, signal);
  services.store.bus.subscribe(BOTS_TOPIC, wake, signal);
  services.settings.changes.add(wake, signal);
  // The end of a contest frees its bots.
  let running = 0;
  services.events.changes.add(() => {
    const before = running;
    running = services.events.current.filter(({ event }) => event.bots && event.status === "running").length;
    if (running < before) void wake();
  }, signal);
  void wake();
}
