import { exportLosses, exportPicture, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { downloadScreen, exportDialog, mayLose } from "../../features/commands/export.ts";
import { describeHold, HIDDEN, holdOnChange } from "../../features/moderation/store/policy.ts";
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

/** The question for every save that would replace something that this window has not seen. */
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

/** The file to write: that one, or a numbered one beside it. It is looked at again after each question. */
async function chooseFile(work: OpenDrawing, typed: string): Promise<{ path: string; exists: boolean } | undefined> {
  const host = work.session.principal.requireFiles();
  const wanted = host.absolute(typed);
  const home = fileOf(work.origin);
  const own = home?.path === wanted;
  let path = wanted;
  let seen = own ? home.stamp : undefined;
  for (;;) {
    const stamp = await host.stampOf(path);
    if (stamp === undefined || stamp === seen) return { path, exists: stamp !== undefined };
    const cause = own ? `${typed} has been changed since you opened it.` : `${typed} already exists.`;
    const answer = await askToReplace(work, "Replace the file?", [cause], own ? "Cancel" : "Keep it");
    if (!answer) return undefined;
    seen = answer === "replace" ? stamp : undefined;
    for (let number = 2; answer === "both" && (await host.stampOf(path)) !== undefined; number++) {
      path = wanted.replace(/(\.[^./\\]*)?$/, `-${number}$1`);
      if ((await host.stampOf(path)) === "unreadable")
        throw new Failure(`Cannot look for a free name beside ${typed}.`);
    }
  }
}

async function saveFile(work: OpenDrawing, typed: string): Promise<boolean> {
  const { session } = work;
  const host = session.principal.requireFiles();
  const { encodingToWrite, formatArt } = await import("../../art/art-file.ts");
  if (/\.(png|svg)$/i.test(typed))
    throw new Failure("A drawing is saved as .txt or .ans; Export makes an image of it.");
  const format = /\.ans$/i.test(typed) ? "ans" : /\.txt$/i.test(typed) ? "txt" : work.extension;
  const losses = await exportLosses(work.art, format, session.signal);
  const file = (await mayLose(session, losses, "Save anyway")) && (await chooseFile(work, typed));
  if (!file) return false;
  const { path } = file;
  const { edits } = work;
  await host.save(path, [formatArt(work.art, format)], file.exists);
  work.flavour = { ...work.flavour, encoding: encodingToWrite(work.art), dropped: [] };
  await work.settle({ home: { path, stamp: await host.stampOf(path) } }, edits);
  if (!work.unsaved) await setDraftsAside(session.services.store, session.principal.id, path);
  return true;
}

/** Who will see what replaces a published drawing. */
async function describeExposure({ session }: OpenDrawing, { name, held, ownerId }: DrawingSummary): Promise<string> {
  if (held & HIDDEN) return `${quote(name)} is published, but a moderator has hidden it.`;
  const waits = held || (await session.services.store.read((database) => holdOnChange(database, ownerId)));
  const effect = waits
    ? "it waits for a moderator's approval. Until then, nobody else sees it"
    : "everybody sees this at once";
  return `${quote(name)} is published: replace it, and ${effect}.`;
}

/** What stands in the way of a save, in sentences. */
async function describeConflict(
  work: OpenDrawing,
  current: DrawingSummary,
  version: DrawingVersion | undefined,
): Promise<string[]> {
  const name = quote(current.name);
  const exposure = current.published ? [await describeExposure(work, current)] : [];
  if (version?.id !== current.id) return [`${name} already exists.`, ...exposure];
  if (version.revision === current.revision) return exposure;
  return [`Another version of ${name} has been saved, perhaps in another window.`, ...exposure];
}

/**
 * Stores it in the gallery, after asking about anything that it would replace or make public. A drawing that has a
 * file keeps that as its home if it is only being published. Returns nothing if the player backs out.
 */
export async function saveNamed(
  work: OpenDrawing,
  typed: string,
  publishing = false,
): Promise<DrawingSummary | undefined> {
  const { session } = work;
  const home = galleryOf(work.origin);
  let name = home?.name === typed ? typed : checkDrawingName(typed);
  let version = home?.name === name ? home.version : undefined;
  if (version && publishing) version = { ...version, published: true };
  for (;;) {
    try {
      const { edits } = work;
      const saved = await saveToGallery(session, name, work.kind, work.art, version ?? false);
      const { id, revision } = saved;
      work.publishedId = saved.published ? id : undefined;
      const published = saved.published && !publishing;
      if (published && saved.held) session.screens.notify(describeHold(saved.held));
      if (!publishing || !fileOf(work.origin))
        await work.settle({ home: { name: saved.name, version: { id, revision, published } } }, edits);
      return saved;
    } catch (error) {
      if (!(error instanceof DrawingConflict)) throw error;
      const { current } = error;
      const answer = await askToReplace(work, "Replace it?", await describeConflict(work, current, version));
      if (!answer) return undefined;
      version = answer === "replace" ? current : undefined;
      if (answer === "both")
        name = await numberedName(current.name, (one) =>
          findDrawing(session.services.store, one, session.principal.id),
        );
    }
  }
}

export function stemOf(work: OpenDrawing): string {
  return work.title.replace(/\.(txt|ans)$/i, "");
}

/** To a file at the host's own terminal, and otherwise to the player's gallery. Returns whether it was saved. */
export async function saveAs(work: OpenDrawing): Promise<boolean> {
  const { session } = work;
  const question = session.principal.files
    ? {
        prompt: "A file's name. One that ends in .ans keeps colours:",
        value: `${stemOf(work) || "drawing"}.${work.extension}`,
        limit: 1000,
        accept: (path: string) => saveFile(work, path),
      }
    : {
        prompt: "Its name in your gallery:",
        value: work.title,
        accept: async (name: string) => (await saveNamed(work, name)) !== undefined,
      };
  const saved = (await session.screens.show(textDialog({ title: "Save as", ...question }))) ?? false;
  if (saved) work.status = `Saved ${work.title}`;
  return saved;
}

async function saveAtHome(work: OpenDrawing): Promise<boolean> {
  const { home } = work.origin;
  if (!home) return saveAs(work);
  const saved = await ("path" in home ? saveFile(work, home.path) : saveNamed(work, home.name));
  if (saved) work.status = `Saved ${work.title}`;
  return Boolean(saved);
}

export function save(work: OpenDrawing): Promise<boolean> {
  const saved = work.saving.then(() => saveAtHome(work));
  work.saving = saved.catch(() => {});
  return saved;
}

export async function exportWork(work: OpenDrawing): Promise<void> {
  const { session } = work;
  const losses = (format: PictureFormat): Promise<string[]> => exportLosses(work.art, format, session.signal);
  if (session.principal.files) {
    return exportDialog(
      session,
      `${stemOf(work) || "drawing"}.png`,
      PICTURE_FORMATS,
      (format) => exportPicture(work.art, format, session.signal),
      losses,
    );
  }
  if ((work.unsaved || !galleryOf(work.origin)?.version) && !(await save(work))) return;
  const id = galleryOf(work.origin)?.version?.id;
  const files = PICTURE_FORMATS.map((format) => ({
    file: `${stemOf(work) || "drawing"}.${format}`,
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
