import { type Command, Option } from "commander";
import { hasColor } from "../../art/cell.ts";
import { exportLosses, exportPicture, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import { type Art, readingLosses } from "../../art/file-format.ts";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { logAbout } from "../../features/commands/command-line.ts";
import { addExportOptions, deliver, type ExportOptions } from "../../features/commands/export.ts";
import { encodingOf, encodingOption } from "../../features/commands/options.ts";
import { defineTableCommand } from "../../features/commands/table-command.ts";
import { defineUpload } from "../../features/maps/upload-command.ts";
import { describeHiddenReasons } from "../../features/moderation/store/policy.ts";
import type { Session } from "../../session/session.ts";
import { edit } from "./editor-screen.ts";
import { parseId, readArt, saveToGallery, unpackArt } from "./gallery.ts";
import { ART, type MapEditors, type OpenDrawing } from "./open-drawing.ts";
import { Opener } from "./opener.ts";
import { originOf, titleOf } from "./origin.ts";
import { listDrafts } from "./store/drafts.ts";
import { listDrawings, MAX_LISTED } from "./store/drawing-list.ts";
import {
  checkDrawingName,
  type DrawingRef,
  loadDrawing,
  publishDrawing,
  removeDrawing,
  requireDrawing,
} from "./store/drawings.ts";

/** Any text can be a name, so only this option says that a number is an ID. */
function withIdOption(command: Command): Command {
  return command.option("--id", 'the argument is an ID from "paint list"');
}

function refOf(text: string, command: Command): DrawingRef {
  return command.optsWithGlobals().id ? parseId(text) : checkDrawingName(text);
}

async function findArt(session: Session, name: string, command: Command): Promise<Art> {
  const isFile = async (): Promise<boolean> =>
    name === "-" || (await session.principal.files?.stampOf(name)) !== undefined;
  if (!command.optsWithGlobals().id && (await isFile())) return readArt(session, name, encodingOf(command));
  return unpackArt(
    (await loadDrawing(session.services.store, refOf(name, command), (await session.principal.player()).id)).content,
  );
}

function openSubject(opener: Opener, subject: string | undefined, command: Command): Promise<OpenDrawing> {
  const { id, draft }: { id?: boolean; draft?: number } = command.opts();
  if (draft !== undefined && subject !== undefined) throw new UsageFailure("Give a drawing or --draft, not both.");
  if (draft !== undefined) return opener.draft(draft);
  if (subject === undefined && id) throw new UsageFailure("Give the drawing's ID after --id.");
  if (subject === undefined) return opener.untitled();
  return opener.session.principal.files && !id
    ? opener.file(subject, encodingOf(command))
    : opener.drawing(refOf(subject, command));
}

function defineLists(command: Command, session: Session): void {
  const { store } = session.services;
  const list = command
    .command("list")
    .description(`list your drawings and the published ones, ${MAX_LISTED} at a time`)
    .option("--search <text>", "only those whose names begin with this")
    .option("--after <id>", "go on after the drawing with this ID", parseId);
  defineTableCommand(list, session.console, {
    async items(options: { search?: string; after?: number }) {
      const { id } = await session.principal.player();
      const after = options.after === undefined ? undefined : await requireDrawing(store, options.after, id);
      const found = await listDrawings(store, id, { search: options.search, after, limit: MAX_LISTED + 1 });
      const page = found.slice(0, MAX_LISTED);
      if (found.length > MAX_LISTED)
        session.console.printError(`There are more; add --after ${page.at(-1)?.id} to see them.`);
      return page;
    },
    toJson: ({ ownerId: _, hiddenReasons, ...drawing }) => ({
      ...drawing,
      held: drawing.published && hiddenReasons !== 0,
    }),
    columns: {
      NAME: ({ name }) => name,
      OWNER: ({ owner }) => owner,
      KIND: ({ kind }) => kind,
      WIDTH: ({ width }) => width,
      HEIGHT: ({ height }) => height,
      PUBLISHED: ({ published, hiddenReasons }) => (published ? (hiddenReasons ? "held" : "yes") : "no"),
      ID: ({ id }) => id,
    },
    empty: "No drawings yet.",
  });
  defineTableCommand(command.command("drafts").description("list your unsaved drawings"), session.console, {
    items: async () =>
      (await listDrafts(store, (await session.principal.player()).id)).map((draft) => ({
        id: draft.id,
        name: titleOf(originOf(draft)),
        kind: draft.kind,
        time: new Date(draft.changed_at).toISOString(),
      })),
    columns: { ID: ({ id }) => id, NAME: ({ name }) => name, KIND: ({ kind }) => kind, TIME: ({ time }) => time },
    empty: "No drafts.",
  });
}

export function definePaintCommands(
  command: Command,
  session: Session,
  mapEditors: MapEditors,
  lobby: () => Promise<void>,
): void {
  const { store } = session.services;
  const named = (name: string, description: string): Command =>
    withIdOption(command.command(name)).description(description).argument("<name>", "a drawing of yours");
  withIdOption(command)
    .argument(
      session.principal.files ? "[file]" : "[name]",
      session.principal.files ? "a .txt or .ans file" : "a drawing in your gallery",
    )
    .addOption(new Option("--as <kind>", "what the drawing is for").choices([ART, ...mapEditors.keys()]))
    .option("--draft <id>", 'open a draft from "paint drafts"', parseId)
    .addOption(encodingOption())
    .action(async (subject: string | undefined, { as }: { as?: string }) => {
      session.screens.requireTerminal();
      const doc = await openSubject(new Opener(session, mapEditors, as), subject, command);
      await session.screens.fullScreen(async () => {
        if ((await edit(doc)) === "open") await lobby();
      });
    });
  defineLists(command, session);
  addExportOptions(withIdOption(command.command("export")), PICTURE_FORMATS)
    .description("print or save a drawing; as ANSI if it has colours, and else as text")
    .argument("<name>", "a file, a drawing of yours, or a published one")
    .addOption(encodingOption())
    .action(async (name: string, options: ExportOptions<PictureFormat>) => {
      const art = await findArt(session, name, command);
      await deliver(
        session,
        options,
        PICTURE_FORMATS,
        hasColor(art.grid) ? "ans" : "txt",
        (format) => exportPicture(art, format, session.signal),
        (format) => exportLosses(art, format, session.signal),
      );
    });
  defineUpload(
    command,
    "drawing",
    "a .txt or .ans file, for your gallery",
    async ({ file, name, replace, encoding }) => {
      const read = await readArt(session, file, encoding);
      for (const loss of readingLosses(read)) session.console.printError(loss);
      const art = { ...read, fileFormat: { ...read.fileFormat, dropped: [] } };
      const stored = await saveToGallery(session, checkDrawingName(name), command.opts().as ?? ART, art, replace);
      session.console.print(`Stored ${quote(stored.name)}: ${stored.width} x ${stored.height}.`);
      if (stored.published)
        session.console.printError(
          describeHiddenReasons(stored.hiddenReasons) ||
            'It is published, so everybody sees this version; "paint unpublish" hides it.',
        );
    },
  );
  for (const published of [true, false]) {
    named(
      published ? "publish" : "unpublish",
      published ? "let everybody see a drawing" : "make a drawing private again",
    ).action(async (text: string) => {
      const ref = refOf(text, command);
      const { name, hiddenReasons } = await publishDrawing(
        store,
        (await session.principal.player()).id,
        ref,
        published,
      );
      session.console.print(
        `${quote(name)} is ${published ? `published. ${describeHiddenReasons(hiddenReasons)}`.trimEnd() : "private."}`,
      );
    });
  }
  named("remove", "remove a drawing from your gallery").action(async (text: string) => {
    const { name } = await removeDrawing(store, refOf(text, command), (await session.principal.player()).id);
    session.console.print(`Removed ${quote(name)}.`);
  });
}

export function definePaintAdmin(admin: Command, session: Session): void {
  const command = withIdOption(admin.command("remove-drawing"));
  command
    .description("remove anybody's published drawing")
    .argument("<name>", "the drawing")
    .action(async (text: string) => {
      const { name, ownerId } = await removeDrawing(session.services.store, refOf(text, command));
      logAbout(command, ownerId);
      session.console.print(`Removed ${quote(name)}.`);
    });
}
