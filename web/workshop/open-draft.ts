import { Listeners } from "../../src/base/listeners.ts";
import type { Desk } from "../../src/features/workshop/protocol.ts";
import { type DraftContent, isSameStamp, type Stamp } from "../../src/features/workshop/store/draft.ts";
import { type Link, LinkDown } from "./link.ts";
import type { Outbox } from "./outbox.ts";

/** `randomUUID` needs HTTPS, which an arcade on a local network lacks. */
export function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function contentOf({ name, game, language, source }: DraftContent): DraftContent {
  return { name, game, language, source };
}

/** The draft in the editor. It follows what other tabs save, for as long as it has no unsent change of its own. */
export class OpenDraft {
  /** What has happened to it elsewhere. After a conflict, it goes on as a copy. */
  readonly events = new Listeners<"replaced" | "copied" | "rescued">();
  content: DraftContent;
  readonly #writer = randomKey();
  readonly #closed = new AbortController();
  #edit = 0;

  /** One without a `base` is new. */
  constructor(
    private readonly link: Pick<Link, "call">,
    private readonly outbox: Outbox,
    private readonly ticket: string,
    public id: string,
    content: DraftContent,
    private base: Stamp | null,
  ) {
    this.content = contentOf(content);
    outbox.delivered.add(({ change, saved: { id, writer, edit } }) => {
      if (change.writer !== this.#writer || change.id !== this.id) return;
      this.base = { writer, edit };
      if (id === this.id) return;
      this.id = id;
      // A change that waits still names the original.
      if (change.edit < this.#edit) this.change({});
      this.events.emit("copied");
    }, this.#closed.signal);
    if (!base) this.change({});
  }

  change(changes: Partial<DraftContent>): void {
    const { id, base, ticket } = this;
    this.content = { ...this.content, ...changes };
    this.outbox.put({ ticket, change: { ...this.content, id, base, writer: this.#writer, edit: ++this.#edit } });
  }

  async follow({ drafts }: Desk): Promise<void> {
    const { id, base } = this;
    const edit = this.#edit;
    const listed = drafts.find((draft) => draft.id === id);
    if (this.outbox.find(id) || (listed && isSameStamp(listed, base))) return;
    const stored = await this.link.call("load", { id }).catch((error: Error) => error);
    if (stored instanceof LinkDown || edit !== this.#edit || this.#closed.signal.aborted) return;
    if (stored instanceof Error) {
      if (listed) return;
      this.change({});
      this.events.emit("rescued");
    } else if (!isSameStamp(stored, this.base)) {
      this.base = { writer: stored.writer, edit: stored.edit };
      this.content = contentOf(stored);
      this.events.emit("replaced");
    }
  }

  close(): void {
    this.#closed.abort();
  }
}
