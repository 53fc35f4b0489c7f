import { hasColor, rowsOf } from "../../art/cell.ts";
import type { Art, FileFormat } from "../../art/file-format.ts";
import { Failure } from "../../base/failure.ts";
import type { MapEditor } from "../../features/maps/map-editor.ts";
import type { Session } from "../../session/session.ts";
import { SPACE } from "../../terminal/grid.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { Drawing } from "./drawing.ts";
import { cellLimit, packArt } from "./gallery.ts";
import { columnsOf, galleryOf, type Origin, titleOf } from "./origin.ts";
import type { DraftVersion, NewDraft } from "./store/drafts.ts";
import { findDrawing } from "./store/drawings.ts";

export const ART = "art";

/** The map editors, by the IDs of their games. */
export type MapEditors = ReadonlyMap<string, MapEditor>;

/** An open drawing. Until it is saved, a draft of it is kept in the database. */
export class OpenDrawing {
  readonly drawing: Drawing;
  readonly draft: DraftKeeper;
  fileFormat: FileFormat;
  unsaved = false;
  /** How many changes the drawing has had. */
  edits = 0;
  /** What has just succeeded, for the status line until the next key. */
  status = "";
  /** Why the drawing is unplayable, if it is a map. */
  problem: Failure | undefined;
  /** The latest save. The next save waits for it, in order to know the revision that it made. */
  saving: Promise<unknown> = Promise.resolve();
  /** The drawing's ID in the public gallery, while it is known to be published. */
  publishedId: number | undefined;
  #kind = ART;
  /** The origin from before a draft was resumed, kept while resuming can still be undone. */
  #beneath: Origin | undefined;

  constructor(
    readonly session: Session,
    readonly mapEditors: MapEditors,
    { grid, fileFormat }: Art,
    kind: string,
    public origin: Origin,
  ) {
    this.drawing = new Drawing(grid, 4 * cellLimit(session));
    this.draft = new DraftKeeper(session, () => this.#unsavedWork());
    this.fileFormat = fileFormat;
    this.kind = kind;
    this.drawing.changes.add(() => {
      this.unsaved = true;
      this.edits++;
      this.#check();
      this.draft.schedule();
      if (this.#beneath && this.drawing.pristine) this.#putDraftAside(this.#beneath);
    });
  }

  get kind(): string {
    return this.#kind;
  }

  set kind(kind: string) {
    this.#kind = kind;
    this.drawing.filler = this.mapEditor?.empty.codePointAt(0) ?? SPACE;
    this.#check();
  }

  get mapEditor(): MapEditor | undefined {
    return this.mapEditors.get(this.#kind);
  }

  get title(): string {
    return titleOf(this.origin);
  }

  get art(): Art {
    return { grid: this.drawing.committed, fileFormat: this.fileFormat };
  }

  get lines(): string[] {
    return rowsOf(this.drawing.committed);
  }

  /** The file extension that suits the drawing. */
  get extension(): "txt" | "ans" {
    return !this.mapEditor && hasColor(this.drawing.committed) ? "ans" : "txt";
  }

  /** Applies a draft as an undoable step. A draft that changes nothing is dropped. */
  resume(version: DraftVersion, { grid, fileFormat }: Art, origin: Origin): void {
    this.drawing.grid = grid;
    this.drawing.commit();
    if (this.unsaved) {
      this.#beneath = this.origin;
      this.origin = origin;
      this.fileFormat = fileFormat;
    }
    this.draft.adopt(version);
  }

  /**
   * Marks the drawing, as of `edits` changes, as saved to the origin in `change`. An empty `change` discards those
   * changes.
   */
  settle(change: Origin, edits = this.edits): Promise<void> {
    this.origin = { ...this.origin, ...change };
    this.unsaved = this.edits !== edits;
    this.#beneath = undefined;
    return this.draft.flush();
  }

  /** Leaves any unsaved work in a draft. */
  close(): Promise<void> {
    const { services, principal } = this.session;
    return this.draft.close(async (time) => {
      const home = galleryOf(this.origin);
      const saved = home && (await findDrawing(services.store, home.version?.id ?? home.name, principal.id));
      return saved?.ownerId === principal.id && Date.parse(saved.time) >= time;
    });
  }

  #putDraftAside(origin: Origin): void {
    this.origin = origin;
    this.unsaved = false;
    this.status = "The draft is kept; see Open in the menu.";
    this.#beneath = undefined;
    // A redo would restore the draft's picture without the draft's origin.
    this.drawing.forgetRedo();
    this.draft.release();
  }

  /** What the player sees, with any stroke that is still under way. */
  async #unsavedWork(): Promise<NewDraft | undefined> {
    const grid = this.drawing.unfinished() ?? (this.unsaved ? this.drawing.committed : undefined);
    return (
      grid && {
        ...columnsOf(this.origin),
        kind: this.#kind,
        content: await packArt({ grid, fileFormat: this.fileFormat }),
      }
    );
  }

  #check(): void {
    try {
      this.problem = undefined;
      this.mapEditor?.check(this.lines);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.problem = error;
    }
  }
}
