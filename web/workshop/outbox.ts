// Changes that the server has not confirmed. They are all that the browser ever stores of a draft.

import { coalesce } from "../../src/base/coalesce.ts";
import { Listeners } from "../../src/base/listeners.ts";
import type { Body } from "../../src/features/workshop/protocol.ts";
import type { DraftChange, Saved } from "../../src/features/workshop/store/draft.ts";
import { type Link, LinkDown } from "./link.ts";

const SEND_TIME = 700;
const RETRY_TIME = 5000;
/** A change that has waited this long may never arrive. */
const OVERDUE_TIME = 2500;

type Entry = Body<"save">;

export class Outbox {
  readonly changes = new Listeners();
  readonly delivered = new Listeners<{ readonly change: DraftChange; readonly saved: Saved }>();
  /** Whether the last change would outlast this tab. A browser may have its storage full, or turned off. */
  stored = true;
  /** By their writers. */
  readonly #entries = new Map<string, Entry & { refusal?: string }>();
  #timer: number | undefined;
  #waitingSince = 0;

  constructor(
    private readonly link: Pick<Link, "call">,
    private readonly storage: () => Storage,
    /** Two arcades on one host share their storage. */
    private readonly prefix: string,
  ) {}

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  get isOverdue(): boolean {
    return !this.isEmpty && performance.now() - this.#waitingSince > OVERDUE_TIME;
  }

  /** The last change of that draft that waits here, and why the server has refused it. */
  find(id: string): (Entry & { readonly refusal?: string }) | undefined {
    return [...this.#entries.values()].findLast(({ change }) => change.id === id);
  }

  put(entry: Entry): void {
    const { writer } = entry.change;
    if (this.isEmpty) this.#waitingSince = performance.now();
    this.#entries.set(writer, { ...entry, refusal: this.#entries.get(writer)?.refusal });
    this.stored = this.#useStorage((storage) => storage.setItem(this.prefix + writer, JSON.stringify(entry)));
    this.#sendIn(SEND_TIME);
    this.changes.emit();
  }

  /** Takes over what other tabs have left, whoever typed it. The server gives each change to its own author. */
  collect(): void {
    this.#useStorage((storage) => {
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      for (const key of keys.filter((one) => one.startsWith(this.prefix))) {
        const entry: Entry | null = JSON.parse(storage.getItem(key) ?? "null");
        if (entry && (this.#entries.get(entry.change.writer)?.change.edit ?? -1) < entry.change.edit)
          this.#entries.set(entry.change.writer, entry);
      }
    });
  }

  /** It never rejects. */
  readonly send = coalesce(async () => {
    for (const entry of [...this.#entries.values()]) await this.#deliver(entry);
  });

  /** For a tab that is closing, and cannot wait for an earlier change's answer. */
  sendNow(): void {
    for (const entry of this.#entries.values()) void this.#deliver(entry);
  }

  #sendIn(time: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.send();
    }, time);
  }

  async #deliver({ ticket, change }: Entry): Promise<void> {
    const { writer, edit } = change;
    try {
      const saved = await this.link.call("save", { ticket, change });
      const newest = this.#entries.get(writer);
      this.#waitingSince = performance.now();
      if (newest?.change.edit === edit) this.#entries.delete(writer);
      else if (newest) newest.refusal = undefined;
      this.#useStorage((storage) => {
        const kept: Entry | null = JSON.parse(storage.getItem(this.prefix + writer) ?? "null");
        if (kept && kept.change.edit <= edit) storage.removeItem(this.prefix + writer);
      });
      if (saved) this.delivered.emit({ change, saved });
    } catch (error) {
      const newest = this.#entries.get(writer);
      if (error instanceof LinkDown || !newest) return;
      newest.refusal = (error as Error).message;
      this.#sendIn(RETRY_TIME);
    }
    this.changes.emit();
  }

  #useStorage(use: (storage: Storage) => void): boolean {
    try {
      use(this.storage());
      return true;
    } catch {
      return false;
    }
  }
}
