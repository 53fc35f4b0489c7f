import { onAbort, sleepUpTo } from "../../../base/abort.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import { NAMES_TOPIC } from "../../accounts/store/players.ts";
import { GAMES_TOPIC } from "../../gallery/store/topic.ts";
import { ContestClock } from "./contest-clock.ts";
import { EVENTS_TOPIC, eventNamed, selectEvents } from "./records.ts";
import { type EventState, selectState } from "./state.ts";

/** For how long an event that is over stays on the menu and the big screen. */
const PODIUM_TIME = 30 * 60_000;
/** Results come in bursts, and without this gap each result would reload the whole event. */
const MIN_RELOAD_GAP = 50;
const CONTEST_BEAT = 50;

/** This process's cache of the current events, shared by all its sessions and pages. */
export class Events {
  readonly changes = new Listeners();
  #states = new Map<number, EventState>();
  /** Reference counts of the events that a screen has open. They stay cached however old they are. */
  readonly #pinned = new Map<number, number>();
  readonly #contestClocks = new Map<number, ContestClock>();
  readonly #load = coalesce(() => this.#read());
  /** How many renames have been announced, and how many of them the cache reflects. */
  #renamings = 0;
  #renamingsRead = 0;
  #exactClock: AbortController | undefined;
  #started: Promise<void> | undefined;

  constructor(
    readonly store: Store,
    readonly closed: AbortSignal,
  ) {}

  /** The events that are not over, or ended within `PODIUM_TIME`, oldest first. */
  get current(): EventState[] {
    return [...this.#states.values()].filter(
      ({ event }) => event.status !== "over" || event.changed_at > Date.now() - PODIUM_TIME,
    );
  }

  get(id: number): EventState | undefined {
    return this.#states.get(id);
  }

  /** The event whose board is waiting for the player, if there is one. */
  callFor(playerId: number): EventState | undefined {
    return this.current.find((state) => state.callOf(playerId));
  }

  contestClock(id: number): ContestClock {
    const known = this.#contestClocks.get(id);
    if (known) return known;
    const clock = new ContestClock();
    this.#contestClocks.set(id, clock);
    const follow = (): void => {
      const state = this.closed.aborted ? undefined : this.get(id);
      clock.follow(state);
      if (state && state.event.status !== "over") return;
      clearInterval(timer);
      this.#contestClocks.delete(id);
    };
    const timer = setInterval(follow, CONTEST_BEAT).unref();
    follow();
    return clock;
  }

  /** Subscribes to changes. Resolves once the first load has succeeded or failed. */
  start(): Promise<void> {
    if (this.#started) return this.#started;
    const { bus } = this.store;
    onAbort(this.closed, () => this.#exactClock?.abort());
    const reload = coalesce(async () => {
      await this.#load().catch(() => setTimeout(reload, 1000).unref());
      await sleepUpTo(MIN_RELOAD_GAP, this.closed);
    });
    for (const topic of [EVENTS_TOPIC, GAMES_TOPIC]) bus.subscribe(topic, reload, this.closed);
    bus.subscribe(
      NAMES_TOPIC,
      () => {
        this.#renamings++;
        void reload();
      },
      this.closed,
    );
    this.#started = this.#load().catch(this.store.logFault);
    return this.#started;
  }

  /** Reloads at once, for a caller that has just changed an event. */
  refresh(): Promise<void> {
    return this.#load();
  }

  /** The event's current state. For a cached event, only the changes are read. */
  load(name: string): Promise<EventState> {
    return this.store.read(async (database) => {
      const { id } = await eventNamed(database, name);
      return selectState(database, id, { known: this.get(id), clock: this.store.clock });
    });
  }

  /** Keeps the named event cached until the signal aborts, however old it is, and returns its ID. */
  async pin(name: string, signal: AbortSignal): Promise<number> {
    await this.start();
    const known = this.current.find(({ event }) => event.name === name);
    const { id } = known?.event ?? (await this.store.read((database) => eventNamed(database, name)));
    this.#pinned.set(id, (this.#pinned.get(id) ?? 0) + 1);
    onAbort(signal, () => {
      const left = (this.#pinned.get(id) ?? 1) - 1;
      if (left > 0) this.#pinned.set(id, left);
      else this.#pinned.delete(id);
    });
    if (!known) await this.#load();
    return id;
  }

  async #keepClockExact(needed: boolean): Promise<void> {
    if (needed === (this.#exactClock !== undefined)) return;
    this.#exactClock?.abort();
    this.#exactClock = needed ? new AbortController() : undefined;
    if (!this.#exactClock) return;
    this.store.clock.keepExact(this.#exactClock.signal);
    await this.store.clock.renew();
  }

  async #read(): Promise<void> {
    if (this.closed.aborted) return;
    const renamings = this.#renamings;
    const stale = renamings > this.#renamingsRead;
    const states = await this.store.read(async (database) => {
      const rows = await selectEvents(database)
        .where((row) =>
          row.or([
            row("status", "!=", "over"),
            row("changed_at", ">", Date.now() - PODIUM_TIME),
            ...(this.#pinned.size > 0 ? [row("id", "in", [...this.#pinned.keys()])] : []),
          ]),
        )
        .orderBy("id")
        .execute();
      const fresh = new Map<number, EventState>();
      for (const { id, revision, title } of rows) {
        const known = this.#states.get(id);
        const unchanged = known?.event.revision === revision && known.event.title === title && !stale;
        fresh.set(id, unchanged ? known : await selectState(database, id, { known, clock: this.store.clock }));
      }
      return fresh;
    });
    const same =
      states.size === this.#states.size && [...states].every(([id, state]) => this.#states.get(id) === state);
    await this.#keepClockExact(
      !this.closed.aborted && [...states.values()].some(({ event }) => event.status === "running"),
    );
    this.#states = states;
    this.#renamingsRead = renamings;
    if (!same) this.changes.emit();
  }
}
