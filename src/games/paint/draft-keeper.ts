import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import type { Session } from "../../session/session.ts";
import { type DraftVersion, findDraft, type NewDraft, removeDraft, saveDraft, setDraftsAside } from "./store/drafts.ts";

const DELAY = 500;

/**
 * Autosaves one window's draft. It writes only after a change, so a window that was closed minutes ago writes nothing
 * when its session ends. Each write is an optimistic lock on the revision that the window knows.
 */
export class DraftKeeper {
  #version: DraftVersion | undefined;
  /** The draft as last written, in JSON. */
  #written: Promise<string> | string | undefined;
  /** When the stored draft was last known to be what the window shows. */
  #syncedAt = 0;
  #releasing = false;
  #timer: NodeJS.Timeout | undefined;
  readonly #write = coalesce(() => this.#store());

  /** `current` gives the window's unsaved work, if it has any. */
  constructor(
    readonly session: Session,
    readonly current: () => Promise<NewDraft | undefined>,
  ) {}

  /** Takes over a stored draft that the window now shows. */
  adopt(version: DraftVersion): void {
    this.#version = version;
    this.#syncedAt = Date.now();
    this.#written = this.current().then(
      (draft) => JSON.stringify(draft ?? null),
      () => "",
    );
  }

  /** Leaves the stored draft as it is. Further changes go to a new draft. */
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

  /**
   * Called when the window closes. If another window has discarded the draft that both showed, this window's version is
   * put back in the list of drafts. `savedSince` tells whether the draft was removed because the drawing was saved.
   */
  async close(savedSince: (time: number) => Promise<boolean>): Promise<void> {
    const { services, principal } = this.session;
    const known = this.#version;
    await this.flush();
    if (!known || this.#version !== known || (await findDraft(services.store, principal.id, known.id))) return;
    if (await savedSince(this.#syncedAt)) return;
    await this.keep();
    if (this.#version) await setDraftsAside(services.store, principal.id, this.#version.id);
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
    this.#syncedAt = Date.now();
  }

  #warn(error: unknown): void {
    if (error instanceof Failure) this.session.screens.notify(`The draft was not kept. ${error.message}`);
    else this.session.end(error);
  }
}
