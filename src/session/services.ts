import { setMaxListeners } from "node:events";
import { Listeners } from "../base/listeners.ts";
import type { Store } from "../db/store.ts";
import { Bots } from "../features/bots/store/bots.ts";
import { Events } from "../features/events/store/events.ts";
import { LiveSettings } from "../features/hosting/store/settings.ts";
import { Inbox } from "../features/inbox/store/inbox.ts";
import { Matches } from "../features/matches/store/matches.ts";
import { OnlineWatcher } from "../features/presence/store/online-watcher.ts";
import { Presence } from "../features/presence/store/presence.ts";
import type { GameDefinition } from "../runtime/definition.ts";
import { Shutdown } from "../runtime/shutdown.ts";
import { GameSandbox } from "../sandbox/sandbox.ts";

/** How `arcade serve` was set up, as far as games need to know. */
export interface Hosting {
  /** The address of the web page, ending in a slash. There is none if that door is off. */
  readonly url: string | undefined;
  /** The line that players type, such as `ssh -p 2222 example.org`. There is none if that door is off. */
  readonly ssh?: string | undefined;
  /** All its options, those that games have added too. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** What all the sessions of one process share. Local play has them too, with a single player. */
export class Services {
  readonly shutdown = new Shutdown((error) => this.onFault(error));
  readonly presence: Presence;
  readonly online: OnlineWatcher;
  readonly inbox: Inbox;
  readonly bots: Bots;
  readonly sandbox: GameSandbox;
  readonly matches: Matches;
  readonly events: Events;
  readonly settings: LiveSettings;
  /** Set once this process is a server. */
  hosting: Hosting | undefined;
  /** What a bug does that nothing caught. */
  onFault: (error: unknown) => void = () => {};
  /** What the host's plugins print. */
  readonly printed = new Listeners<{ readonly game: string; readonly text: string }>();
  readonly #closed = new AbortController();
  readonly #shared = new Map<unknown, unknown>();

  constructor(
    readonly store: Store,
    matchTypes: () => readonly GameDefinition[],
  ) {
    const { signal } = this.#closed;
    setMaxListeners(0, signal);
    store.faults.add((error) => this.onFault(error));
    this.presence = new Presence(store);
    this.online = new OnlineWatcher(this.presence, signal);
    this.inbox = new Inbox(store, signal);
    this.bots = new Bots(store, signal);
    this.sandbox = new GameSandbox(signal);
    this.matches = new Matches(store, this.shutdown, this.bots, matchTypes, signal);
    this.events = new Events(store, signal);
    this.settings = new LiveSettings(store, signal);
  }

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  /** The one instance of a class that a game keeps for all its players. */
  shared<Service>(kind: new (services: Services) => Service): Service {
    if (!this.#shared.has(kind)) this.#shared.set(kind, new kind(this));
    return this.#shared.get(kind) as Service;
  }

  /** Waits for the last writes. */
  async close(): Promise<void> {
    this.#closed.abort();
    await this.presence.close();
    await this.store.close();
  }
}
