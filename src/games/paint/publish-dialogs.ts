import { Taken } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { MapEditor } from "../../features/maps/map-editor.ts";
import { MapLibrary } from "../../features/maps/map-library.ts";
import { checkMapName } from "../../features/maps/store/maps.ts";
import { describeHold } from "../../features/moderation/store/policy.ts";
import { textDialog } from "../../ui/dialogs.ts";
import type { OpenDrawing } from "./open-drawing.ts";
import { currentMap } from "./own-maps.ts";
import { askToReplace, saveNamed, stemOf } from "./save-dialogs.ts";
import { numberedName, publishDrawing } from "./store/drawings.ts";

function tellOfHold({ session }: OpenDrawing, { held }: { readonly held: number }): void {
  if (held) session.screens.notify(describeHold(held));
}

/** Replaces without asking only the version that this window opened or published. Returns the name that it got. */
async function publishMap(work: OpenDrawing, workshop: MapEditor, typed: string): Promise<string | undefined> {
  const { session, kind } = work;
  let name = checkMapName(typed);
  let seen = work.origin.map?.id;
  const { mapType } = workshop;
  const { edits } = work;
  const content = workshop.content(work.lines);
  const library = await MapLibrary.open(session, mapType);
  for (;;) {
    try {
      tellOfHold(work, await library.save(name, content, seen ?? false));
      const map = await currentMap(session.services.store, kind, name);
      // With a file or a place in the gallery, it is unsaved until it is stored there too.
      if (work.origin.home) work.origin = { ...work.origin, map };
      else await work.settle({ map }, edits);
      return name;
    } catch (error) {
      if (!(error instanceof Taken)) throw error;
      const current = await currentMap(session.services.store, kind, name);
      const changed = work.origin.map?.name === name;
      const cause = `${quote(name)} ${changed ? "has been changed since you opened it" : "already exists"}.`;
      const answer = await askToReplace(work, "Replace it?", [cause]);
      if (!answer) return undefined;
      if (answer === "replace") seen = current?.id;
      else name = await numberedName(name, (one) => currentMap(session.services.store, kind, one));
    }
  }
}

async function publishArt(work: OpenDrawing, typed: string): Promise<string | undefined> {
  const { store } = work.session.services;
  const playerId = work.session.principal.id;
  const saved = await saveNamed(work, typed, true);
  if (!saved) return undefined;
  tellOfHold(work, await publishDrawing(store, playerId, saved.id, true, saved.revision));
  work.publishedId = saved.id;
  return saved.name;
}

/** A map goes to its game, and art to the public gallery. */
export async function publish(work: OpenDrawing): Promise<void> {
  const { session, workshop } = work;
  if (work.problem) throw work.problem;
  const name = await session.screens.show(
    textDialog({
      title: "Publish",
      prompt: `The name that everybody will see this ${workshop?.noun ?? "drawing"} under:`,
      value: (workshop && work.origin.map?.name) ?? stemOf(work),
      accept: (typed) => (workshop ? publishMap(work, workshop, typed) : publishArt(work, typed)),
    }),
  );
  if (name !== undefined) work.status = `Published ${name}`;
}

export async function unpublish(work: OpenDrawing, id: number): Promise<void> {
  const { store } = work.session.services;
  const playerId = work.session.principal.id;
  work.status = `${(await publishDrawing(store, playerId, id, false)).name} is private`;
  work.publishedId = undefined;
}
