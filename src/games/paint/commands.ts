import { type Command, Option } from "commander";
import { hasColor } from "../../art/cell.ts";
import { exportPicture, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import type { Art } from "../../art/flavour.ts";
import { quote } from "../../base/text.ts";
import { addExportOptions, deliver, type ExportOptions } from "../../play/exporting.ts";
import { defineListing } from "../../play/listing.ts";
import { defineUpload } from "../../play/uploading.ts";
import type { Session } from "../../session/session.ts";
import { checkDrawingName, listDrawings, loadDrawing, publishDrawing, removeDrawing } from "../../store/drawings.ts";
import { edit } from "./editor-screen.ts";
import { readArt, saveToGallery, unpackArt } from "./gallery.ts";
import { ART, Work, type Workshops } from "./work.ts";

async function findArt(session: Session, name: string): Promise<Art> {
  if (name === "-" || (await session.host?.stampOf(name)) !== undefined) return readArt(session, name);
  return unpackArt((await loadDrawing(session.store, name, (await session.player()).id)).content);
}

export function definePaintCommands(command: Command, session: Session, workshops: Workshops): void {
  const { store } = session;
  const named = (name: string, description: string): Command =>
    command.command(name).description(description).argument("<name>", "a drawing of yours", checkDrawingName);
  command
    .argument(session.host ? "[file]" : "[name]", session.host ? "a .txt or .ans file" : "a drawing in your gallery")
    .addOption(new Option("--as <kind>", "what the drawing is for").choices([ART, ...workshops.keys()]))
    .action(async (subject: string | undefined, { as }: { as?: string }) => {
      session.requireScreen();
      await edit(await Work.open(session, workshops, session.host ? { path: subject } : { name: subject }, as));
    });
  defineListing(command.command("list").description("list your drawings and the published ones"), session, {
    async items() {
      const own = await listDrawings(store, (await session.player()).id);
      return [...own, ...(await listDrawings(store)).filter(({ owner }) => owner !== session.name)];
    },
    columns: {
      NAME: ({ name }) => name,
      OWNER: ({ owner }) => owner,
      KIND: ({ kind }) => kind,
      WIDTH: ({ width }) => width,
      HEIGHT: ({ height }) => height,
      PUBLISHED: ({ published }) => (published ? "yes" : "no"),
    },
    empty: "No drawings yet.",
  });
  addExportOptions(command.command("export"), PICTURE_FORMATS)
    .description("print or save a drawing; as ANSI if it has colours, and else as text")
    .argument("<name>", "a file, a drawing of yours, or a published one")
    .action(async (name: string, options: ExportOptions<PictureFormat>) => {
      const art = await findArt(session, name);
      await deliver(session, options, PICTURE_FORMATS, hasColor(art.grid) ? "ans" : "txt", (format) =>
        exportPicture(art, format, session.signal),
      );
    });
  defineUpload(command, "drawing", "a .txt or .ans file, for your gallery", async ({ file, name, replace }) => {
    const art = await readArt(session, file);
    const stored = await saveToGallery(session, name, command.opts().as ?? ART, art, replace);
    session.print(`Stored ${quote(stored)}: ${art.grid.width} x ${art.grid.height}.`);
  });
  for (const published of [true, false]) {
    named(
      published ? "publish" : "unpublish",
      published ? "let everybody see a drawing" : "make a drawing private again",
    ).action(async (name: string) => {
      await publishDrawing(store, (await session.player()).id, name, published);
      session.print(`${quote(name)} is ${published ? "published" : "private"}.`);
    });
  }
  named("remove", "remove a drawing from your gallery").action(async (name: string) => {
    await removeDrawing(store, name, (await session.player()).id);
    session.print(`Removed ${quote(name)}.`);
  });
}

export function definePaintAdmin(admin: Command, session: Session): void {
  admin
    .command("remove-drawing")
    .description("remove anybody's published drawing")
    .argument("<name>", "the drawing", checkDrawingName)
    .action(async (name: string) => {
      await removeDrawing(session.store, name);
      session.print(`Removed ${quote(name)}.`);
    });
}
