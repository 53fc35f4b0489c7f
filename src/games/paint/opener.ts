import { parseAnsi } from "../../art/ansi.ts";
import { crop } from "../../art/cell.ts";
import { type Art, UTF8 } from "../../art/file-format.ts";
import { Failure } from "../../base/failure.ts";
import { loadLines } from "../../features/maps/store/maps.ts";
import type { Session } from "../../session/session.ts";
import { Grid, type Size } from "../../terminal/grid.ts";
import { cellLimit, readArt, unpackArt } from "./gallery.ts";
import { ART, type MapEditors, OpenDrawing } from "./open-drawing.ts";
import { fileOf, type Origin, originOf, sameSource } from "./origin.ts";
import type { OwnMap } from "./own-maps.ts";
import { findDraft, listDrafts, loadDraft } from "./store/drafts.ts";
import { type DrawingRef, findDrawing, loadDrawing } from "./store/drawings.ts";

/** Rows of the window that are not the drawing's. */
const CHROME = 4;

/**
 * Opens drawings from each kind of source. `wanted` is a kind that the player asked for, which overrides the stored
 * kind.
 */
export class Opener {
  constructor(
    readonly session: Session,
    readonly mapEditors: MapEditors,
    readonly wanted?: string,
  ) {}

  blank(kind = this.wanted ?? ART, origin: Origin = {}): OpenDrawing {
    const template = this.mapEditors.get(kind)?.template;
    const { width, height } = this.session.screens.terminal.size;
    const grid = template
      ? parseAnsi(template.join("\n"), { name: "The template" }).grid
      : new Grid(width, Math.max(10, Math.min(height - CHROME, Math.floor(cellLimit(this.session) / width))));
    return this.#begin({ grid, fileFormat: UTF8 }, kind, origin);
  }

  /** The latest draft that has no name, or else a blank sheet. */
  untitled(): Promise<OpenDrawing> {
    return this.#withDraft(this.blank());
  }

  /** A file that does not exist yet is a new drawing. */
  async file(path: string, encoding?: string): Promise<OpenDrawing> {
    const host = this.session.principal.requireFiles();
    const home = { path: host.absolute(path), stamp: await host.stampOf(path) };
    if (home.stamp === undefined) return this.#withDraft(this.blank(undefined, { home }));
    return this.#withDraft(this.#begin(await readArt(this.session, path, encoding), ART, { home }));
  }

  /** An unknown name starts a new drawing. Another player's published drawing opens as a copy. */
  async drawing(ref: DrawingRef): Promise<OpenDrawing> {
    const { store } = this.session.services;
    const player = await this.session.principal.player();
    if (typeof ref === "string" && !(await findDrawing(store, ref, player.id)))
      return this.#withDraft(this.blank(undefined, { home: { name: ref } }));
    const stored = await loadDrawing(store, ref, player.id);
    this.#checkSize(stored);
    const { id, revision, name } = stored;
    const home = { name, version: { id, revision, published: false } };
    const origin = stored.ownerId === player.id ? { home } : { copyOf: id };
    const doc = this.#begin(await unpackArt(stored.content), stored.kind, origin);
    if (stored.published && stored.ownerId === player.id) doc.publishedId = id;
    return this.#withDraft(doc);
  }

  async map(map: OwnMap): Promise<OpenDrawing> {
    this.#checkSize(map);
    const lines = await loadLines(this.session.services.store, map);
    const { grid } = parseAnsi(lines.join("\n"), { name: "The map", cells: cellLimit(this.session) });
    const sheet = crop(grid, { x: 0, y: 0, width: Math.max(grid.width, map.width), height: map.height });
    return this.#withDraft(this.#begin({ grid: sheet, fileFormat: UTF8 }, map.game, { map }));
  }

  async draft(id: number): Promise<OpenDrawing> {
    const { session } = this;
    const draft = await loadDraft(session.services.store, (await session.principal.player()).id, id);
    const art = await unpackArt(draft.content);
    this.#checkSize(art.grid);
    const origin = originOf(draft);
    const doc = this.#begin(art, draft.kind, fileOf(origin) && !session.principal.files ? { map: origin.map } : origin);
    doc.unsaved = true;
    doc.draft.adopt(draft);
    return doc;
  }

  #begin(art: Art, kind: string, origin: Origin): OpenDrawing {
    return new OpenDrawing(this.session, this.mapEditors, art, this.wanted ?? kind, origin);
  }

  #checkSize({ width, height }: Size): void {
    if (width * height > cellLimit(this.session)) throw new Failure("That drawing is too large to edit from here.");
  }

  /** Resumes the latest draft of the same source, unless the source has been saved since. */
  async #withDraft(doc: OpenDrawing): Promise<OpenDrawing> {
    const { store } = this.session.services;
    const player = await this.session.principal.player();
    const { origin } = doc;
    const untitled = !origin.home && !origin.map && !origin.copyOf;
    const drafts = (await listDrafts(store, player.id)).filter(
      (draft) => sameSource(draft, origin) && (!untitled || draft.kind === doc.kind),
    );
    const latest = drafts.find(({ resumes }) => resumes);
    const draft = latest && (await findDraft(store, player.id, latest.id));
    if (draft) {
      doc.kind = this.wanted ?? draft.kind;
      doc.resume(draft, await unpackArt(draft.content), originOf(draft));
    }
    if (doc.unsaved) doc.status = "Your unsaved draft is back; Ctrl+Z undoes it.";
    else if (!draft && drafts.length > 0) doc.status = "You have a draft; see Open in the menu.";
    return doc;
  }
}
