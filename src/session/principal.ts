import { onAbort, until } from "../base/abort.ts";
import { coalesce } from "../base/coalesce.ts";
import { Failure } from "../base/failure.ts";
import { Listeners } from "../base/listeners.ts";
import type { TokenBucket } from "../base/token-bucket.ts";
import type { Tunnel } from "../base/tunnel.ts";
import type { Store } from "../db/store.ts";
import {
  currentSelf,
  type Identity,
  type Player,
  playerTopic,
  saveSettings,
} from "../features/accounts/store/players.ts";
import type { Files, HttpClient } from "./capabilities.ts";
import { parseSettings, type Settings } from "./settings.ts";

/** No player has this ID. */
const NOT_SIGNED_IN = 0;

/** The owner is whoever is at the machine's own command line. A moderator is a remote player whom the owner has named. */
type Role = "guest" | "player" | "moderator" | "owner";

/** The rate limits of a remote player and their address. */
export interface Limits {
  readonly address: string;
  /** Wrong join, room and link codes, which are short enough to be found by trying. */
  readonly guesses: Pick<TokenBucket, "take" | "charge">;
  readonly wrongPersonalCodes: Pick<TokenBucket, "take">;
  readonly uploadBytes: TokenBucket;
}

export interface Credentials {
  /** A guest has none. */
  readonly identity: Identity | undefined;
  /** The owner has none. */
  readonly limits?: Limits;
  readonly files?: Files;
  readonly http?: HttpClient;
  readonly tunnel?: Tunnel;
  signIn(): Promise<Player>;
}

/** The acting player and their permissions. It tracks the stored player, so that all their tabs agree, on any node. */
export class Principal {
  readonly identity: Identity | undefined;
  readonly limits: Limits | undefined;
  readonly files: Files | undefined;
  readonly http: HttpClient | undefined;
  readonly tunnel: Tunnel | undefined;
  /** Emits on sign-in, and when the name, settings or role change, or a link replaces the player. */
  readonly changes = new Listeners();
  /** Whether this session has run an admin command. */
  administering = false;
  readonly #store: Store;
  readonly #signal: AbortSignal;
  readonly #signIn: () => Promise<Player>;
  #player: Player | undefined;
  #signingIn: Promise<Player> | undefined;
  #settings = parseSettings("{}");
  /** Settings that are applied optimistically and not yet stored. */
  readonly #unsaved = new Set<Partial<Settings>>();
  #switching = false;
  #following: AbortController | undefined;

  constructor(store: Store, credentials: Credentials, signal: AbortSignal) {
    this.identity = credentials.identity;
    this.limits = credentials.limits;
    this.files = credentials.files;
    this.http = credentials.http;
    this.tunnel = credentials.tunnel;
    this.#store = store;
    this.#signal = signal;
    this.#signIn = credentials.signIn;
    onAbort(signal, () => this.#following?.abort());
  }

  /** Signs in on first use, so that a command that needs no player creates none. */
  async player(): Promise<Player> {
    if (this.#player) return this.#player;
    // Calls that overlap share one sign-in, or a guest would become two players.
    this.#signingIn ??= until(this.#signIn(), this.#signal).finally(() => {
      this.#signingIn = undefined;
    });
    const player = await this.#signingIn;
    if (!this.#player) this.#setPlayer(player);
    return player;
  }

  /**
   * Matches no player until sign-in. Screens and remote commands wait for that; a local command must call `player`
   * first.
   */
  get id(): number {
    return this.#player?.id ?? NOT_SIGNED_IN;
  }

  /** As others see it. Empty until the player has signed in. */
  get name(): string {
    return this.#player?.shownName ?? "";
  }

  get role(): Role {
    if (!this.limits) return "owner";
    if (!this.#player || this.#player.guest) return "guest";
    return this.#player.moderator ? "moderator" : "player";
  }

  /** Whether sizes, quotas and shares of the processor apply, as they do to all but the owner. */
  get limited(): boolean {
    return this.limits !== undefined;
  }

  /** Whether they may act on other players and their works. */
  get moderates(): boolean {
    return this.role === "owner" || this.role === "moderator";
  }

  get settings(): Settings {
    return this.#settings;
  }

  async changeSettings(change: Partial<Settings>): Promise<void> {
    this.#unsaved.add(change);
    this.#settings = { ...this.#settings, ...change };
    try {
      await saveSettings(this.#store, (await this.player()).id, change);
    } finally {
      this.#unsaved.delete(change);
    }
  }

  requireFiles(): Files {
    if (this.files) return this.files;
    throw new Failure("The host's files are out of reach from here; use - for standard input, and > to keep output.");
  }

  /** Runs something that takes a short code. Each failure uses up a guess, so codes cannot be found by trying. */
  async limitGuesses<T>(attempt: () => Promise<T>): Promise<T> {
    if (this.limits && !this.limits.guesses.take())
      throw new Failure("Too many wrong codes came from you or your address; try again in a minute.");
    const result = await attempt();
    this.limits?.guesses.charge(-1);
    return result;
  }

  /** Whether `become` is running. The identity may then already belong to a player that this session has not switched to. */
  get switching(): boolean {
    return this.#switching;
  }

  /** Switches the session to the player that `signIn` returns. */
  async become(signIn: () => Promise<Player>): Promise<void> {
    this.#switching = true;
    try {
      this.#setPlayer(await signIn());
    } finally {
      this.#switching = false;
    }
  }

  /**
   * Reloads the player, which also happens automatically after any change. The lookup is by player ID and not by SSH
   * key, since a whole classroom may share a key.
   */
  readonly refresh = coalesce(async () => {
    const { id } = this;
    const player = await this.#store.read((database) => currentSelf(database, id));
    if (player && id === this.id && !this.#signal.aborted) this.#setPlayer(player);
  });

  #setPlayer(player: Player): void {
    if (player.id !== this.id) {
      this.#following?.abort();
      this.#following = new AbortController();
      this.#store.bus.subscribe(
        playerTopic(player.id),
        () => this.refresh().catch(this.#store.logFault),
        this.#following.signal,
      );
    }
    this.#player = player;
    this.#settings = Object.assign(parseSettings(player.settings), ...this.#unsaved);
    this.changes.emit();
  }
}
