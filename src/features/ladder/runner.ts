// Chooses the ladders' games while a server runs, and rests once all bots are settled. Each node chooses and plays games of
// its own, so they share the work without claims or leases.

import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Cancelled, isBug } from "../../base/failure.ts";
import { FairQueue } from "../../base/fair-queue.ts";
import { randomFrom } from "../../game/random.ts";
import { leastSeats } from "../../runtime/definition.ts";
import { freshSeed } from "../../runtime/seed.ts";
import type { Services } from "../../session/services.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { BOTS_TOPIC, gamesWithBots } from "../bots/store/records.ts";
import type { Catalog } from "../catalog/game-entry.ts";
import { playLadderGame } from "./game.ts";
import { ladderOf } from "./ladders.ts";
import { isSlow, lineupFor } from "./pairing.ts";
import { isSame } from "./store/results.ts";
import { type Competitor, competitorsOf } from "./store/standings.ts";
import { TimeShare } from "./time-share.ts";

/** Games at once, of each kind. So no newcomer waits for its first result, and no quick bot for a slow one. */
const AT_ONCE = { first: 8, quick: 2, slow: 2 };
/** A bot that has just been entered is left alone for this long, for its owner's first try. */
const ARRIVAL_TIME = 5000;
/** After a game that could not be played, those to blame are left alone for this long. */
const RETRY_TIME = 10_000;
/** A bot that has spoilt another's game by changing is nobody's opponent for this long. */
const SHUNNED_TIME = 60_000;

/** A bot that needs a game. */
interface Turn {
  readonly game: BotEntry;
  readonly own: Competitor;
  readonly owner: string;
}

interface Playing extends Turn {
  readonly seated: readonly (Competitor | undefined)[];
  /** Its bots have changed or its game has closed, so it would not count. */
  stale: boolean;
}

/** A new revision, or a bot that is entered again, gets a new start. */
function claimOf({ key, bot }: Competitor): string {
  return `${key} ${bot?.claim}`;
}

function kindOf(own: Competitor): keyof typeof AT_ONCE {
  return own.games === 0 ? "first" : isSlow(own) ? "slow" : "quick";
}

function hasSameRules(one: BotEntry, other: BotEntry): boolean {
  return one.id === other.id && one.bots.definition.version === other.bots.definition.version;
}

class LadderRunner {
  readonly #playing = new Set<Playing>();
  readonly #share = new TimeShare(() => this.#playing.size - 1);
  /** The owner whose games have taken the least time goes next. */
  readonly #turns = new FairQueue<Turn>();
  /** For each bot that runs on its owner's machine, the claim with which it last arrived. */
  readonly #arrived = new Map<string, string>();
  /** The claims that play no game for now, and the keys that are no opponents. */
  readonly #pauses = new Map<string, NodeJS.Timeout>();

  constructor(
    readonly services: Services,
    readonly catalog: Catalog,
    readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => {
      for (const timer of this.#pauses.values()) clearTimeout(timer);
    });
  }

  readonly wake = coalesce(() =>
    this.#fill().catch((error) => {
      this.#report(error);
      this.#pause("all", RETRY_TIME);
    }),
  );

  async #fill(): Promise<void> {
    const { store, settings } = this.services;
    const ladders = new Map<BotEntry, Competitor[]>();
    const played = await store.read(gamesWithBots);
    for (const game of this.catalog.public.filter(takesBots))
      if (played.has(game.id) && settings.isOpen(game.id) && !this.signal.aborted)
        ladders.set(game, await store.read((database) => competitorsOf(database, ladderOf(game))));
    for (const playing of this.#playing)
      this.#review(playing, [...ladders].find(([game]) => hasSameRules(game, playing.game))?.[1]);
    for (const [game, all] of ladders) {
      this.#welcome(all);
      ladders.set(
        game,
        all.filter(this.#isFree).sort((a, b) => b.due - a.due),
      );
    }
    while (!this.signal.aborted) {
      for (const [game, free] of ladders)
        for (const own of free) {
          const turn = { game, own, owner: `player ${own.bot?.ownerId}` };
          if (own.due > 0 && this.#hasRoom(turn)) this.#turns.add(turn);
        }
      const next = this.#turns.take();
      this.#turns.remove(() => true);
      if (!next) break;
      void this.#play(next, ladders.get(next.game) ?? []);
    }
  }

  #review(playing: Playing, all: readonly Competitor[] | undefined): void {
    for (const one of playing.stale ? [] : playing.seated) {
      if (!one || all?.some((now) => isSame(now, one))) continue;
      playing.stale = true;
      if (all && one !== playing.own) this.#pause(one.key, SHUNNED_TIME);
    }
  }

  #welcome(all: readonly Competitor[]): void {
    for (const one of all) {
      if (one.bot?.revision !== 0 || !one.bot.online || this.#arrived.get(one.key) === claimOf(one)) continue;
      this.#arrived.set(one.key, claimOf(one));
      this.#pause(claimOf(one), ARRIVAL_TIME);
    }
  }

  readonly #isFree = (one: Competitor): boolean =>
    !one.bot || (one.bot.online && !this.#isInContest(one) && !this.#pauses.has(claimOf(one)));

  /** Only a bot on its owner's machine could be distracted. */
  #isInContest({ bot }: Competitor): boolean {
    return (
      bot?.revision === 0 &&
      this.services.events.current.some(
        ({ event, entrants }) =>
          event.status === "running" && entrants.some(({ botId, active }) => active && botId === bot.id),
      )
    );
  }

  /** An owner has one game of each kind at most. */
  #hasRoom({ own, owner }: Turn): boolean {
    const alike = [...this.#playing].filter((other) => kindOf(other.own) === kindOf(own));
    return alike.length < AT_ONCE[kindOf(own)] && alike.every((other) => other.owner !== owner);
  }

  async #play(turn: Turn, free: readonly Competitor[]): Promise<void> {
    const { game, own, owner } = turn;
    const seats = Math.max(2, leastSeats(game.bots.definition));
    const opponents = free.filter(({ key }) => !this.#pauses.has(key));
    const seated = lineupFor(own, opponents, seats, randomFrom(freshSeed()));
    const playing = { ...turn, seated, stale: false };
    const check = (): void => {
      if (playing.stale || seated.some((one) => one && this.#isInContest(one))) throw new Cancelled();
    };
    // Its end frees what its bots hold in the sandbox.
    const over = new AbortController();
    this.signal.addEventListener("abort", () => over.abort(this.signal.reason), { signal: over.signal });
    const started = performance.now();
    this.#playing.add(playing);
    try {
      const away = await playLadderGame(this.services, { game, seated, share: this.#share, check }, over.signal);
      for (const one of away) this.#pause(claimOf(one), RETRY_TIME);
    } catch (error) {
      this.#report(error);
      if (!(error instanceof Cancelled)) this.#pause(claimOf(own), RETRY_TIME);
    }
    over.abort(new Cancelled());
    this.#playing.delete(playing);
    this.#turns.charge(owner, 1 + performance.now() - started);
    void this.wake();
  }

  #pause(what: string, milliseconds: number): void {
    const end = (): void => {
      this.#pauses.delete(what);
      void this.wake();
    };
    clearTimeout(this.#pauses.get(what));
    if (!this.signal.aborted) this.#pauses.set(what, setTimeout(end, milliseconds).unref());
  }

  #report(error: unknown): void {
    if (isBug(error) && !this.signal.aborted) this.services.onFault(error);
  }
}

/** Runs until the signal aborts. */
export function runLadders(services: Services, catalog: Catalog, signal: AbortSignal): void {
  const { wake } = new LadderRunner(services, catalog, signal);
  catalog.changes.add(wake, signal);
  services.store.bus.subscribe(BOTS_TOPIC, wake, signal);
  services.settings.changes.add(wake, signal);
  // Whoever leaves a contest, or sees its end, is free again.
  let contending = 0;
  services.events.changes.add(() => {
    const before = contending;
    const contests = services.events.current.filter(({ event }) => event.bots && event.status === "running");
    contending = contests.flatMap(({ entrants }) => entrants.filter(({ active }) => active)).length;
    if (contending < before) void wake();
  }, signal);
  void wake();
}
