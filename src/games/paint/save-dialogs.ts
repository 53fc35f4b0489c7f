import { exportLosses, exportPicture, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { downloadScreen, exportDialog, mayLose } from "../../features/commands/export.ts";
import { describeHiddenReasons, HIDDEN, hiddenReasonsOnChange } from "../../features/moderation/store/policy.ts";
import { answerDialog, textDialog } from "../../ui/dialogs.ts";
import { saveToGallery } from "./gallery.ts";
import type { OpenDrawing } from "./open-drawing.ts";
import { fileOf, galleryOf } from "./origin.ts";
import { setDraftsAside } from "./store/drafts.ts";
import {
  checkDrawingName,
  DrawingConflict,
  type DrawingSummary,
  type DrawingVersion,
  findDrawing,
  numberedName,
} from "./store/drawings.ts";

/** Asks before a save replaces a version that this window has not seen. */
export function askToReplace(
  { session }: OpenDrawing,
  title: string,
  paragraphs: readonly string[],
  refusal = "Cancel",
): Promise<"both" | "replace" | undefined> {
  return session.screens.show(
    answerDialog(title, paragraphs, [
      [refusal, undefined],
      ["Keep both", "both"],
      ["Replace it", "replace"],
    ]),
  );
}

/** The file to write: the typed path, or a numbered name beside it. The file is checked again after each question. */
async function chooseFile(doc: OpenDrawing, typed: string): Promise<{ path: string; exists: boolean } | undefined> {
  const host = doc.session.principal.requireFiles();
  const wanted = host.absolute(typed);
  const home = fileOf(doc.origin);
  const own = home?.path === wanted;
  let path = wanted;
  let seen = own ? home.stamp : undefined;
  for (;;) {
    const stamp = await host.stampOf(path);
    if (stamp === undefined || stamp === seen) return { path, exists: stamp !== undefined };
    const cause = own ? `${typed} has been changed since you opened it.` : `${typed} already exists.`;
    const answer = await askToReplace(doc, "Replace the file?", [cause], own ? "Cancel" : "Keep it");
    if (!answer) return undefined;
    seen = answer === "replace" ? stamp : undefined;
    for (let number = 2; answer === "both" && (await host.stampOf(path)) !== undefined; number++) {
      path = wanted.replace(/(\.[^./\\]*)?$/, `-${number}$1`);
      if ((await host.stampOf(path)) === "unreadable")
        throw new Failure(`Cannot look for a free name beside ${typed}.`);
    }
  }
}

async function saveFile(doc: OpenDrawing, typed: string): Promise<boolean> {
  const { session } = doc;
  const host = session.principal.requireFiles();
  const { encodingToWrite, formatArt } = await import("../../art/art-file.ts");
  if (/\.(png|svg)$/i.test(typed))
    throw new Failure("A drawing is saved as .txt or .ans; Export makes an image of it.");
  const format = /\.ans$/i.test(typed) ? "ans" : /\.txt$/i.test(typed) ? "txt" : doc.extension;
  const losses = await exportLosses(doc.art, format, session.signal);
  const file = (await mayLose(session, losses, "Save anyway")) && (await chooseFile(doc, typed));
  if (!file) return false;
  const { path } = file;
  const { edits } = doc;
  await host.save(path, [formatArt(doc.art, format)], file.exists);
  doc.fileFormat = { ...doc.fileFormat, encoding: encodingToWrite(doc.art), dropped: [] };
  await doc.settle({ home: { path, stamp: await host.stampOf(path) } }, edits);
  if (!doc.unsaved) await setDraftsAside(session.services.store, session.principal.id, path);
  return true;
}

/** Who will see what replaces a published drawing. */
async function describeExposure(
  { session }: OpenDrawing,
  { name, hiddenReasons, ownerId }: DrawingSummary,
): Promise<string> {
  if (hiddenReasons & HIDDEN) return `${quote(name)} is published, but a moderator has hidden it.`;
  const waits =
    hiddenReasons || (await session.services.store.read((database) => hiddenReasonsOnChange(database, ownerId)));
  const effect = waits
    ? "it waits for a moderator's approval. Until then, nobody else sees it"
    : "everybody sees this at once";
  return `${quote(name)} is published: replace it, and ${effect}.`;
}

/** Describes a save's conflict, in sentences. */
async function describeConflict(
  doc: OpenDrawing,
  current: DrawingSummary,
  version: DrawingVersion | undefined,
): Promise<string[]> {
  const name = quote(current.name);
  const exposure = current.published ? [await describeExposure(doc, current)] : [];
  if (version?.id !== current.id) return [`${name} already exists.`, ...exposure];
  if (version.revision === current.revision) return exposure;
  return [`Another version of ${name} has been saved, perhaps in another window.`, ...exposure];
}

/**
 * Saves the drawing to the gallery, after asking about anything that the save would replace or make public. When
 * `publishing`, a drawing that has a file keeps the file as its home. Returns undefined if the player cancels.
 */
export async function saveNamed(
  doc: OpenDrawing,
  typed: string,
  publishing = false,
): Promise<DrawingSummary | undefined> {
  const { session } = doc;
  const home = galleryOf(doc.origin);
  let name = home?.name === typed ? typed : checkDrawingName(typed);
  let version = home?.name === name ? home.version : undefined;
  if (version && publishing) version = { ...version, published: true };
  for (;;) {
    try {
      const { edits } = doc;
      const saved = await saveToGallery(session, name, doc.kind, doc.art, version ?? false);
      const { id, revision } = saved;
      doc.publishedId = saved.published ? id : undefined;
      const published = saved.published && !publishing;
      if (published && saved.hiddenReasons) session.screens.notify(describeHiddenReasons(saved.hiddenReasons));
      if (!publishing || !fileOf(doc.origin))
        await doc.settle({ home: { name: saved.name, version: { id, revision, published } } }, edits);
      return saved;
    } catch (error) {
      if (!(error instanceof DrawingConflict)) throw error;
      const { current } = error;
      const answer = await askToReplace(doc, "Replace it?", await describeConflict(doc, current, version));
      if (!answer) return undefined;
      version = answer === "replace" ? current : undefined;
      if (answer === "both")
        name = await numberedName(current.name, (one) =>
          findDrawing(session.services.store, one, session.principal.id),
        );
    }
  }
}

export function stemOf(doc: OpenDrawing): string {
  return doc.title.replace(/\.(txt|ans)$/i, "");
}

/**
 * Saves to a file at the host's own terminal, and otherwise to the player's gallery. Returns whether the drawing was
 * saved.
 */
export async function saveAs(doc: OpenDrawing): Promise<boolean> {
  const { session } = doc;
  const question = session.principal.files
    ? {
        prompt: "A file's name. One that ends in .ans keeps colours:",
        value: `${stemOf(doc) || "drawing"}.${doc.extension}`,
        limit: 1000,
        accept: (path: string) => saveFile(doc, path),
      }
    : {
        prompt: "Its name in your gallery:",
        value: doc.title,
        accept: async (name: string) => (await saveNamed(doc, name)) !== undefined,
      };
  const saved = (await session.screens.show(textDialog({ title: "Save as", ...question }))) ?? false;
  if (saved) doc.status = `Saved ${doc.title}`;
  return saved;
}

async function saveAtHome(doc: OpenDrawing): Promise<boolean> {
  const { home } = doc.origin;
  if (!home) return saveAs(doc);
  const saved = await ("path" in home ? saveFile(doc, home.path) : saveNamed(doc, home.name));
  if (saved) doc.status = `Saved ${doc.title}`;
  return Boolean(saved);
}

export function save(doc: OpenDrawing): Promise<boolean> {
  const saved = doc.saving.then(() => saveAtHome(doc));
  doc.saving = Promise.allSettled([saved]);
  return saved;
}

export async function exportDrawing(doc: OpenDrawing): Promise<void> {
  const { session } = doc;
  const losses = (format: PictureFormat): Promise<string[]> => exportLosses(doc.art, format, session.signal);
  if (session.principal.files) {
    return exportDialog(
      session,
      `${stemOf(doc) || "drawing"}.png`,
      PICTURE_FORMATS,
      (format) => exportPicture(doc.art, format, session.signal),
      losses,
    );
  }
  if ((doc.unsaved || !galleryOf(doc.origin)?.version) && !(await save(doc))) return;
  const id = galleryOf(doc.origin)?.version?.id;
  const files = PICTURE_FORMATS.map((format) => ({
    file: `${stemOf(doc) || "drawing"}.${format}`,
    path: `drawing.${format}?id=${id}`,
  }));
  const note = "These work in your own browser, and for everyone once it is published.";
  const lost = new Set((await Promise.all(PICTURE_FORMATS.map(losses))).flat());
  await session.screens.show(
    downloadScreen(
      session.services,
      "Download it",
      files,
      [note, ...lost],
      `paint export --id ${id} --format png > drawing.png`,
    ),
  );
}
