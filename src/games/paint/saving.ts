import { hasColor } from "../../art/cell.ts";
import { exportPicture, PICTURE_FORMATS } from "../../art/export.ts";
import { Failure, Taken } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { exportDialog, mayWrite } from "../../play/exporting.ts";
import { checkDrawingName, publishDrawing } from "../../store/drawings.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { choiceDialog, textDialog } from "../../ui/dialogs.ts";
import { saveToGallery } from "./gallery.ts";
import type { Work } from "./work.ts";

async function confirm({ session }: Work, title: string, text: string, answer: string): Promise<boolean> {
  return (await session.show(choiceDialog(title, [text], ["Cancel", answer]))) === answer;
}

/** Stores something under a name, after asking if that is in use. Returns whether it did. */
async function unlessTaken(work: Work, name: string, store: (replace: boolean) => Promise<unknown>): Promise<boolean> {
  try {
    await store(false);
  } catch (error) {
    if (!(error instanceof Taken)) throw error;
    if (!(await confirm(work, "Replace it?", `${quote(name)} already exists.`, "Replace it"))) return false;
    await store(true);
  }
  return true;
}

async function saveFile(work: Work, typed: string): Promise<boolean> {
  const { session, home } = work;
  const host = session.requireHost();
  const { formatArt, missingInCp437 } = await import("../../art/art-file.ts");
  if (/\.(png|svg)$/i.test(typed))
    throw new Failure("A drawing is saved as .txt or .ans; Export makes an image of it.");
  const path = host.absolute(typed);
  if (!home || !("path" in home) || home.path !== path) {
    if (!(await mayWrite(session, typed))) return false;
  } else if ((await host.stampOf(path)) !== home.stamp && (await host.stampOf(path)) !== undefined) {
    if (!(await confirm(work, "Replace the file?", `${typed} has been changed since you opened it.`, "Replace it")))
      return false;
  }
  const colored = !work.workshop && hasColor(work.art.grid);
  const format = /\.ans$/i.test(path) || (colored && !/\.txt$/i.test(path)) ? "ans" : "txt";
  const plain = "A .txt file has no colours. To keep them, save it with a name that ends in .ans.";
  if (colored && format === "txt" && !(await confirm(work, "Lose the colours?", plain, "Save without colours")))
    return false;
  const missing = work.flavour.encoding === "cp437" ? missingInCp437(work.art.grid) : undefined;
  if (missing !== undefined) {
    if (!(await confirm(work, "Change the encoding?", `Code page 437 has no ${quote(missing)}.`, "Save as UTF-8")))
      return false;
    work.flavour = { ...work.flavour, encoding: "utf8" };
  }
  const { revision } = work;
  await host.saveFile(path, [formatArt(work.art, format)], true);
  await work.settle({ path, stamp: await host.stampOf(path) }, revision);
  return true;
}

async function saveNamed(work: Work, typed: string): Promise<boolean> {
  const own = work.home && "name" in work.home && work.home.name === typed;
  return unlessTaken(work, typed, async (replace) => {
    const { revision } = work;
    await work.settle(
      { name: await saveToGallery(work.session, typed, work.kind, work.art, own || replace) },
      revision,
    );
  });
}

function stemOf(work: Work): string {
  return work.title.replace(/\.(txt|ans)$/i, "");
}

/** To a file at the host's own terminal, and otherwise to the player's gallery. Returns whether it was saved. */
export async function saveAs(work: Work): Promise<boolean> {
  const { session } = work;
  const question = session.host
    ? {
        prompt: "A file's name. One that ends in .ans keeps colours:",
        value: `${stemOf(work) || "drawing"}.${work.extension}`,
        limit: 1000,
        accept: (path: string) => saveFile(work, path),
      }
    : { prompt: "Its name in your gallery:", value: work.title, accept: (name: string) => saveNamed(work, name) };
  const saved = (await session.show(textDialog({ title: "Save as", ...question }))) ?? false;
  if (saved) work.news = `Saved ${work.title}`;
  return saved;
}

export async function save(work: Work): Promise<boolean> {
  const { home } = work;
  if (!home) return saveAs(work);
  const saved = await ("path" in home ? saveFile(work, home.path) : saveNamed(work, home.name));
  if (saved) work.news = `Saved ${work.title}`;
  return saved;
}

export async function exportWork(work: Work): Promise<void> {
  const { session } = work;
  if (session.host) {
    return exportDialog(session, `${stemOf(work) || "drawing"}.png`, PICTURE_FORMATS, (format) =>
      exportPicture(work.art, format, session.signal),
    );
  }
  if ((work.unsaved || !work.home) && !(await save(work))) return;
  const links = PICTURE_FORMATS.map(
    (format) => `${session.venue.hosting?.url}drawing.${format}?${new URLSearchParams({ name: work.title })}`,
  );
  const note = "These work in your own browser, and for everyone once it is published.";
  await session.show(
    copyScreen("Download it", [
      ...links,
      note,
      "",
      `ssh HOST paint export "'${work.title}'" --format png > drawing.png`,
    ]),
  );
}

/** A map goes to its game, and art to the public gallery. */
export async function publish(work: Work): Promise<void> {
  const { session, workshop } = work;
  if (work.problem) throw work.problem;
  const accept = async (name: string): Promise<boolean> => {
    if (workshop) return unlessTaken(work, name, (replace) => workshop.publish(session, name, work.lines, replace));
    const inFile = work.home && "path" in work.home;
    const stored = await (inFile
      ? unlessTaken(work, name, (replace) => saveToGallery(session, name, work.kind, work.art, replace))
      : saveNamed(work, name));
    if (stored) await publishDrawing(session.store, session.playerId, checkDrawingName(name), true);
    return stored;
  };
  const prompt = `The name that everybody will see this ${workshop?.noun ?? "drawing"} under:`;
  if (await session.show(textDialog({ title: "Publish", prompt, value: stemOf(work), accept })))
    work.news = "Published";
}
