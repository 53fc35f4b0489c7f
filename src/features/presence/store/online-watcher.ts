import { onAbort } from "../../../base/abort.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { Listeners } from "../../../base/listeners.ts";
import { NOBODY, readOnlineSummary } from "./online-summary.ts";
import { DELAY, FEW_NODES, NODE_TIME, PRESENCE_TOPIC, type Presence } from "./presence.ts";

/** The polling interval while there are too many nodes to announce changes. */
const POLL_TIME = 1000;

/** This process's cache of the online summary, shared by all its sessions and pages. */
export class OnlineWatcher {
  /** Kept up to date only while somebody watches. */
  current = NOBODY;
  readonly #changes = new Listeners();
  /** Whether the last read has failed, or is still under way. */
  #unread = false;
  #timer: NodeJS.Timeout | undefined;
  #watching: AbortController | undefined;

  constructor(
    readonly presence: Presence,
    readonly closed: AbortSignal,
  ) {
    onAbort(closed, () => clearTimeout(this.#timer));
  }

  readonly refresh = coalesce(async () => {
    const { store } = this.presence;
    this.#unread = true;
    this.current = await store.read((database) => readOnlineSummary(database, store.bus.node));
    this.#unread = false;
    this.#changes.emit();
    if (this.current.nodeCount > FEW_NODES && this.#watching) this.#refreshAfter(POLL_TIME);
  });

  /** Calls back shortly after the summary changes. */
  watch(callback: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#changes.add(callback, signal);
    onAbort(signal, () => {
      if (this.#changes.size > 0) return;
      this.#watching?.abort();
      this.#watching = undefined;
    });
    if (this.#watching) return;
    this.#watching = new AbortController();
    const refreshSoon = (): void => this.#refreshAfter(DELAY / 2);
    this.presence.store.bus.subscribe(PRESENCE_TOPIC, refreshSoon, this.#watching.signal);
    // Polls as a fallback: only a node with sessions announces another node's expiry, and a failed read is not retried.
    const mayMiss = (): boolean => this.#unread || this.current.nodeCount > Number(this.presence.hasSessions);
    const polling = setInterval(() => mayMiss() && refreshSoon(), NODE_TIME / 3).unref();
    onAbort(this.#watching.signal, () => clearInterval(polling));
    refreshSoon();
  }

  #refreshAfter(time: number): void {
    if (this.closed.aborted) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.refresh().catch(this.presence.store.logFault);
    }, time).unref();
  }
}
