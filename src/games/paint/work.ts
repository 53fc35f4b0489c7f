import { parseAnsi } from "../../art/ansi.ts";
import { hasColor, rowsOf } from "../../art/cell.ts";
import { type Art, type Flavour, UTF8 } from "../../art/flavour.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import type { Workshop } from "../../play/workshop.ts";
import type { Session } from "../../session/session.ts";
import { loadDraft, saveDraft } from "../../store/drafts.ts";
import { checkDrawingName, findDrawing } from "../../store/drawings.ts";
import { Grid, SPACE } from "../../terminal/grid.ts";
import { Drawing } from "./drawing.ts";
import { cellLimit, packArt, readArt, unpackArt } from "./gallery.ts";

export const ART = "art";
/** Rows of the window that are not the drawing's. */
const CHROME = 4;
const DRAFT_DELAY = 500;

/** The games that have maps, by their ids. */
export type Workshops = ReadonlyMap<string, Workshop>;

/** Where a drawing is saved: in a file of the host's, with how that was when last seen, or under a name in the gallery. */
export type Home = { readonly path: string; readonly stamp: string | undefined } | { readonly name: string };

/** An open drawing. Until it is saved, a draft of it is kept in the database. */
export class Work {
  readonly drawing: Drawing;
  flavour: Flavour;
  unsaved = false;
  /** Rises with each change. */
  revision = 0;
  /** Good news for the status line, until the next key. */
  news = "";
  /** Why it cannot be played, if it is a map. */
  problem: Failure | undefined;
  #kind = ART;
  #slot: string;
  /** Whether the draft in the slot is this window's, and not that of another with the same file or none. */
  #ownsDraft = false;
  #timer: NodeJS.Timeout | undefined;
  readonly #writeDraft = coalesce(() => this.#storeDraft());

  private constructor(
    readonly session: Session,
    readonly workshops: Workshops,
    { grid, flavour }: Art,
    kind: string,
    public home: Home | undefined,
  ) {
    this.drawing = new Drawing(grid, 4 * cellLimit(session));
    this.flavour = flavour;
    this.kind = kind;
    this.#slot = this.#slotNow();
    this.drawing.changes.add(() => {
      this.unsaved = true;
      this.revision++;
      this.#check();
      this.#timer ??= setTimeout(() => this.keepDraft().catch((error) => this.#warn(error)), DRAFT_DELAY);
    });
  }

  /** A drawing that does not exist yet is a new one. Somebody else's published one opens as a copy. */
  static async open(
    session: Session,
    workshops: Workshops,
    from: { path?: string; name?: string },
    wanted?: string,
  ): Promise<Work> {
    const player = await session.player();
    let [art, kind, home]: [Art | undefined, string, Home | undefined] = [undefined, wanted ?? ART, undefined];
    if (from.path !== undefined) {
      const host = session.requireHost();
      home = { path: host.absolute(from.path), stamp: await host.stampOf(from.path) };
      if (home.stamp !== undefined) art = await readArt(session, from.path);
    } else if (from.name !== undefined) {
      const name = checkDrawingName(from.name);
      const stored = await findDrawing(session.store, name, player.id);
      if (stored) [art, kind] = [unpackArt(stored.content), wanted ?? stored.kind];
      if (stored && !session.host && (art?.grid.glyphs.length ?? 0) > cellLimit(session))
        throw new Failure("That drawing is too large to edit from here.");
      if (stored?.own !== false) home = { name };
    }
    const template = workshops.get(kind)?.template;
    const { width, height } = session.terminal.size;
    const blank = (): Grid =>
      template
        ? parseAnsi(template.join("\n"), { name: "The template" }).grid
        : new Grid(width, Math.max(10, Math.min(height - CHROME, Math.floor(cellLimit(session) / width))));
    const work = new Work(session, workshops, art ?? { grid: blank(), flavour: UTF8 }, kind, home);
    if (art && !home) work.#slot = `copy of ${from.name}`;
    const draft = await loadDraft(session.store, player, session.visitor?.address, work.#slot);
    if (draft) {
      work.kind = wanted ?? draft.kind;
      const { grid, stamp } = unpackArt(draft.content);
      // If the file has changed since the draft was made, saving must ask.
      if (home && "path" in home) work.home = { ...home, stamp };
      work.#ownsDraft = true;
      work.drawing.grid = grid;
      work.drawing.commit();
      if (work.unsaved) work.news = "Your unsaved draft is back; Ctrl+Z undoes it.";
      else work.home = home;
    }
    return work;
  }

  get kind(): string {
    return this.#kind;
  }

  set kind(kind: string) {
    this.#kind = kind;
    this.drawing.filler = this.workshop?.empty.codePointAt(0) ?? SPACE;
    this.#check();
  }

  get workshop(): Workshop | undefined {
    return this.workshops.get(this.#kind);
  }

  get title(): string {
    const { home } = this;
    return home === undefined ? "" : "path" in home ? home.path.replace(/.*[\\/]/, "") : home.name;
  }

  get art(): Art {
    return { grid: this.drawing.committed, flavour: this.flavour };
  }

  get lines(): string[] {
    return rowsOf(this.drawing.committed);
  }

  /** The ending that suits a file of it. */
  get extension(): "txt" | "ans" {
    return !this.workshop && hasColor(this.drawing.committed) ? "ans" : "txt";
  }

  /** That revision has been saved there or, with the home that it had, is not wanted. */
  async settle(home: Home | undefined, revision = this.revision): Promise<void> {
    this.home = home;
    this.unsaved = false;
    try {
      await this.keepDraft();
    } finally {
      this.#slot = this.#slotNow();
      this.unsaved = this.revision !== revision;
    }
    if (this.unsaved) await this.keepDraft();
  }

  keepDraft(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#writeDraft();
  }

  #slotNow(): string {
    const { home } = this;
    return home === undefined ? `new ${this.#kind}` : "path" in home ? `file ${home.path}` : `gallery ${home.name}`;
  }

  async #storeDraft(): Promise<void> {
    const { session, home } = this;
    if (!this.unsaved && !this.#ownsDraft) return;
    const stamp = home && "path" in home ? home.stamp : undefined;
    const draft = this.unsaved ? { kind: this.#kind, content: packArt(this.art, stamp) } : undefined;
    await saveDraft(session.store, session.playerId, this.#slot, draft, !session.host);
    this.#ownsDraft = draft !== undefined;
  }

  #warn(error: unknown): void {
    if (error instanceof Failure) this.session.notify(`The draft was not kept. ${error.message}`);
    else this.session.end(error);
  }

  #check(): void {
    try {
      this.problem = undefined;
      this.workshop?.check(this.lines);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.problem = error;
    }
  }
}
