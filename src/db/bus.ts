// Publish and subscribe, the only way in which processes talk. A write announces the topics that it changed, and
// subscribers then read what they need. A process can also publish a transient message, such as a move in a running
// match.
import { randomUUID } from "node:crypto";
import { onAbort } from "../base/abort.ts";
import { isBug } from "../base/failure.ts";
import { Listeners } from "../base/listeners.ts";

/** Carries a bus's traffic between processes. SQLite and PostgreSQL each have an implementation. */
export interface BusLink {
  /** Starts receiving. Resolves once nothing can be missed. */
  start(): Promise<void>;
  /** Delivers at once all that has been announced. Resolves to whether it could. */
  catchUp?(): Promise<boolean>;
  /** The topic has got its first subscriber, or lost its last. */
  update?(topic: string): void;
  send(topic: string, message: string): void;
}

/** Without a message, something under the topic may have changed, or messages were lost. */
type Subscriber = (message: string | undefined) => void;

export class Bus {
  /** Names this process to the others. */
  readonly node = randomUUID().slice(0, 13);
  readonly #topics = new Map<string, Listeners<string | undefined>>();
  readonly #link: () => Promise<BusLink>;
  readonly #report: (error: unknown) => void;

  /** `report` gets the errors that subscribers throw, so that they do not fail the write that made the announcement. */
  constructor(link: () => Promise<BusLink>, report: (error: unknown) => void) {
    this.#link = link;
    this.#report = report;
  }

  get hasSubscribers(): boolean {
    return this.#topics.size > 0;
  }

  get topics(): Iterable<string> {
    return this.#topics.keys();
  }

  follows(topic: string): boolean {
    return this.#topics.has(topic);
  }

  /** Subscribes until the signal aborts. Announcements come from all processes, and messages only from other processes. */
  subscribe(topic: string, subscriber: Subscriber, signal: AbortSignal): void {
    const listeners = this.#topics.get(topic) ?? new Listeners();
    this.#topics.set(topic, listeners);
    listeners.add((message) => {
      try {
        subscriber(message);
      } catch (error) {
        this.#report(error);
      }
    }, signal);
    const update = (): void => this.#withLink((link) => link.update?.(topic));
    onAbort(signal, () => listeners.size === 0 && this.#topics.delete(topic) && update());
    update();
    this.ready().catch(this.#linkFailed);
  }

  /** Resolves once subscribers can miss nothing. */
  async ready(): Promise<void> {
    await (await this.#link()).start();
  }

  /** Resolves to true only if subscribers have heard of every write that was committed before. */
  async catchUp(): Promise<boolean> {
    return (await this.#link()).catchUp?.() ?? false;
  }

  /** Sends to the other processes. Messages arrive whole and in order, but may be lost. */
  publish(topic: string, message: string): void {
    this.#withLink((link) => link.send(topic, message));
  }

  deliver(topic: string, message?: string): void {
    this.#topics.get(topic)?.emit(message);
  }

  /** Tells every subscriber to read again, after a gap in which anything may have been missed. */
  deliverAll(): void {
    for (const listeners of [...this.#topics.values()]) listeners.emit(undefined);
  }

  #withLink(use: (link: BusLink) => void): void {
    this.#link().then(use, this.#linkFailed);
  }

  /** A database that cannot be opened is reported by the subscribers' own queries. */
  readonly #linkFailed = (error: unknown): void => {
    if (isBug(error)) this.#report(error);
  };
}
