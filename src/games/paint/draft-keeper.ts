import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import type { Session } from "../../session/session.ts";
import { type DraftVersion, type NewDraft, removeDraft, saveDraft, setDraftsAside } from "./store/drafts.ts";

const DELAY = 500;

/**
 * Keeps one window's draft in the database. It writes only what has changed since it last wrote, so a window that was
 * closed minutes ago has nothing to say when its session ends, and it replaces only the revision that it knows.
 */
export class DraftKeeper {
  #version: DraftVersion | undefined;
  /** The draft as last written, in JSON. */
  #written: Promise<string> | string | undefined;
  #releasing = false;
  #timer: NodeJS.Timeout | undefined;
  readonly #write = coalesce(() => this.#store());

  /** `current` gives the window's unsaved work, if it has any. */
  constructor(
    readonly session: Session,
    readonly current: () => Promise<NewDraft | undefined>,
  ) {}

  /** The window now shows this stored draft, and carries it on. */
  adopt(version: DraftVersion): void {
    this.#version = version;
    this.#written = this.current().then(
      (draft) => JSON.stringify(draft ?? null),
      () => "",
    );
  }

  /** Leaves the stored draft as it is. Further work becomes another. */
  release(): void {
    this.#releasing = true;
    this.schedule();
  }

  schedule(): void {
    this.#timer ??= setTimeout(() => this.flush().catch((error) => this.#warn(error)), DELAY);
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#write();
  }

  /** Writes even an unchanged draft, since another window may have changed or removed the stored one. */
  async keep(): Promise<void> {
    await this.flush();
    this.#written = undefined;
    await this.flush();
  }

  async #store(): Promise<void> {
    const { store } = this.session.services;
    const { id: playerId, limited } = this.session.principal;
    if (this.#releasing) {
      if (this.#version) await setDraftsAside(store, playerId, this.#version.id);
      this.#version = undefined;
      this.#written = undefined;
      this.#releasing = false;
    }
    const draft = await this.current();
    const json = draft && JSON.stringify(draft);
    if (draft && json === (await this.#written)) return;
    if (!draft && this.#version) await removeDraft(store, this.#version);
    this.#version = draft && (await saveDraft(store, playerId, draft, this.#version, limited));
    this.#written = json;
  }

  #warn(error: unknown): void {
    if (error instanceof Failure) this.session.screens.notify(`The draft was not kept. ${error.message}`);
    else this.session.end(error);
  }
}
