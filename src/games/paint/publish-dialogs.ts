import { Taken } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { MapEditor } from "../../features/maps/map-editor.ts";
import { MapLibrary } from "../../features/maps/map-library.ts";
import { checkMapName } from "../../features/maps/store/maps.ts";
import { describeHiddenReasons } from "../../features/moderation/store/policy.ts";
import { textDialog } from "../../ui/dialogs.ts";
import type { OpenDrawing } from "./open-drawing.ts";
import { currentMap } from "./own-maps.ts";
import { askToReplace, saveNamed, stemOf } from "./save-dialogs.ts";
import { numberedName, publishDrawing } from "./store/drawings.ts";

function notifyIfHidden({ session }: OpenDrawing, { hiddenReasons }: { readonly hiddenReasons: number }): void {
  if (hiddenReasons) session.screens.notify(describeHiddenReasons(hiddenReasons));
}

/** Replaces without asking only the version that this window opened or published. Returns the map's final name. */
async function publishMap(doc: OpenDrawing, mapEditor: MapEditor, typed: string): Promise<string | undefined> {
  const { session, kind } = doc;
  let name = checkMapName(typed);
  let seen = doc.origin.map?.id;
  const { mapType } = mapEditor;
  const { edits } = doc;
  const content = mapEditor.content(doc.lines);
  const library = await MapLibrary.open(session, mapType);
  for (;;) {
    try {
      notifyIfHidden(doc, await library.save(name, content, seen ?? false));
      const map = await currentMap(session.services.store, kind, name);
      // A map that also has a file or a gallery name stays unsaved until it is stored there too.
      if (doc.origin.home) doc.origin = { ...doc.origin, map };
      else await doc.settle({ map }, edits);
      return name;
    } catch (error) {
      if (!(error instanceof Taken)) throw error;
      const current = await currentMap(session.services.store, kind, name);
      const changed = doc.origin.map?.name === name;
      const cause = `${quote(name)} ${changed ? "has been changed since you opened it" : "already exists"}.`;
      const answer = await askToReplace(doc, "Replace it?", [cause]);
      if (!answer) return undefined;
      if (answer === "replace") seen = current?.id;
      else name = await numberedName(name, (one) => currentMap(session.services.store, kind, one));
    }
  }
}

async function publishArt(doc: OpenDrawing, typed: string): Promise<string | undefined> {
  const { store } = doc.session.services;
  const playerId = doc.session.principal.id;
  const saved = await saveNamed(doc, typed, true);
  if (!saved) return undefined;
  notifyIfHidden(doc, await publishDrawing(store, playerId, saved.id, true, saved.revision));
  doc.publishedId = saved.id;
  return saved.name;
}

/** A map goes to its game, and art to the public gallery. */
export async function publish(doc: OpenDrawing): Promise<void> {
  const { session, mapEditor } = doc;
  if (doc.problem) throw doc.problem;
  const name = await session.screens.show(
    textDialog({
      title: "Publish",
      prompt: `The name that everybody will see this ${mapEditor?.noun ?? "drawing"} under:`,
      value: (mapEditor && doc.origin.map?.name) ?? stemOf(doc),
      accept: (typed) => (mapEditor ? publishMap(doc, mapEditor, typed) : publishArt(doc, typed)),
    }),
  );
  if (name !== undefined) doc.status = `Published ${name}`;
}

export async function unpublish(doc: OpenDrawing, id: number): Promise<void> {
  const { store } = doc.session.services;
  const playerId = doc.session.principal.id;
  doc.status = `${(await publishDrawing(store, playerId, id, false)).name} is private`;
  doc.publishedId = undefined;
}
