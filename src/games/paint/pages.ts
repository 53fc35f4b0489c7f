import { exportPicture, MEDIA_TYPES, PICTURE_FORMATS } from "../../art/export.ts";
import type { Reply } from "../../base/reply.ts";
import { formatPage, type Markup, markup } from "../../formats/html.ts";
import type { PageRequest } from "../../play/game.ts";
import type { Venue } from "../../session/venue.ts";
import { type DrawingSummary, listDrawings, loadDrawing } from "../../store/drawings.ts";
import { playerWith } from "../../store/players.ts";
import { unpackArt } from "./gallery.ts";

function card({ name, owner, published }: DrawingSummary): Markup {
  const address = (format: string): string => `drawing.${format}?${new URLSearchParams({ name })}`;
  const links = PICTURE_FORMATS.map(
    (format) => markup`<a href="${address(format)}" download="${name}.${format}">${format}</a>`,
  );
  return markup`<section><h2><bdi>${name}</bdi> <small><bdi>${published ? owner : "private"}</bdi></small></h2>
<img src="${address("svg")}" alt="${name}" loading="lazy"><nav>${links}</nav></section>`;
}

export async function paintPage(
  { store }: Venue,
  { path, query, identity, signal, charge }: PageRequest,
): Promise<Reply | undefined> {
  const format = PICTURE_FORMATS.find((one) => path === `drawing.${one}`);
  if (!format && path !== "gallery") return undefined;
  const playerId = (identity && (await store.read((database) => playerWith(database, identity)))?.id) ?? 0;
  if (format) {
    const art = unpackArt((await loadDrawing(store, query.get("name") ?? "?", playerId)).content);
    charge(art.grid.glyphs.length / (format === "png" ? 200 : 2000));
    return { type: MEDIA_TYPES[format], body: exportPicture(art, format, signal) };
  }
  const drawings = [
    ...(await listDrawings(store, playerId)).filter(({ published }) => !published),
    ...(await listDrawings(store)),
  ];
  const content = drawings.length > 0 ? drawings.map(card) : markup`<p>No drawings yet. Be the first!</p>`;
  return {
    type: "text/html",
    body: formatPage("Gallery", markup`<h1>Gallery</h1><nav><a href="paint">Paint</a></nav><main>${content}</main>`),
  };
}
