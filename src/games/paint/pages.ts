import { exportPicture, MEDIA_TYPES, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import { CELL } from "../../art/svg.ts";
import { Failure, Missing, UsageFailure } from "../../base/failure.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { viewerOf } from "../../features/hosting/page-gate.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import { MAX_REMOTE_CELLS, parseId, unpackArt } from "./gallery.ts";
import { PictureCache } from "./picture-cache.ts";
import { listDrawings } from "./store/drawing-list.ts";
import { checkDrawingName, type DrawingSummary, loadDrawing, requireDrawing } from "./store/drawings.ts";

export const GALLERY_PAGE = 24;
/** Unlike the other pages' policy, this allows no scripts. */
const GALLERY_POLICY =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/** One note for all drawings, since finding each drawing's own losses would mean loading them all. */
const DOWNLOAD_LOSSES =
  "An ans file keeps everything. A txt file has no colours or styles, an svg does not blink, and a png also lacks italics and some characters, such as emoji.";

/** Rethrows an invalid name as the given kind of failure, which decides the HTTP status. */
function parseName(text: string, Kind: typeof UsageFailure | typeof Missing): string {
  try {
    return checkDrawingName(text);
  } catch (error) {
    throw error instanceof Failure ? new Kind(error.message) : error;
  }
}

function card({ id, revision, name, owner, published, width, height }: DrawingSummary): Markup {
  const links = PICTURE_FORMATS.map(
    (format) => markup`<a href="drawing.${format}?id=${id}" download="${name}.${format}">${format}</a>`,
  );
  const picture =
    width * height <= MAX_REMOTE_CELLS
      ? markup`<img src="drawing.png?id=${id}&amp;revision=${revision}" alt="${name}" loading="lazy"
width="${width * CELL.width}" height="${height * CELL.height}">`
      : markup`<p>At ${width} x ${height}, it is too large to show here.</p>`;
  return markup`<section><h2><bdi>${name}</bdi> <small><bdi>${published ? owner : "private"}</bdi></small></h2>
${picture}<nav class="links">${links}</nav></section>`;
}

async function galleryPage(context: PageContext, services: Services): Promise<Response> {
  const { store } = services;
  const query = context.req.query();
  const playerId = (await viewerOf(services, context))?.id;
  const search = query.search?.trim() ? parseName(query.search, UsageFailure) : "";
  const after = query.after === undefined ? undefined : await requireDrawing(store, parseId(query.after), playerId);
  const found = await listDrawings(store, playerId, { search, after, limit: GALLERY_PAGE + 1 });
  const drawings = found.slice(0, GALLERY_PAGE);
  const next = new URLSearchParams({ ...(search && { search }), after: String(drawings.at(-1)?.id) });
  const more = found.length > GALLERY_PAGE ? markup`<a rel="next" href="gallery?${String(next)}">More</a>` : "";
  const first = search || after ? markup`<a href="gallery">Newest</a>` : "";
  const empty = search || after ? "No drawings here." : "No drawings yet. Be the first!";
  const body = markup`<div class="tools"><nav class="links"><a href="paint">Paint</a>${first}</nav>
<form action="gallery"><input type="search" name="search" value="${search}" aria-label="Names that begin with"
placeholder="Names that begin with"><button>Search</button></form></div>
${cards(drawings.map(card), empty)}<nav class="links">${more}</nav>
${drawings.length > 0 ? markup`<p class="note">${DOWNLOAD_LOSSES}</p>` : ""}`;
  return sendPage(context, { title: "Drawings", body, headers: { "content-security-policy": GALLERY_POLICY } });
}

async function picture(context: PageContext, services: Services, format: PictureFormat): Promise<Response> {
  const { signal, charge, stream } = context.var;
  const { id, name = "?", revision } = context.req.query();
  const playerId = (await viewerOf(services, context))?.id;
  const ref = id === undefined ? parseName(name, Missing) : parseId(id);
  const drawing = await requireDrawing(services.store, ref, playerId);
  // A PNG counts against the rate limit only on a cache miss, and little enough to allow several pages of new drawings.
  const pay = (): void => charge((drawing.width * drawing.height) / (format === "png" ? 1000 : 2000));
  // A revision never changes. The response is private, since access depends on the cookie.
  const immutable = id !== undefined && revision === String(drawing.revision);
  const headers = {
    "content-type": MEDIA_TYPES[format],
    "cache-control": immutable ? "private, max-age=86400, immutable" : "no-store",
  };
  if (format === "png")
    return context.body(new Uint8Array(await services.shared(PictureCache).png(drawing, playerId, pay)), 200, headers);
  pay();
  const art = await unpackArt((await loadDrawing(services.store, drawing.id, playerId)).content);
  return context.body(stream(exportPicture(art, format, signal)), 200, headers);
}

export function addPaintRoutes(routes: Routes, services: Services): void {
  routes.get("/gallery", (context) => galleryPage(context, services));
  for (const format of PICTURE_FORMATS)
    routes.get(`/drawing.${format}`, (context) => picture(context, services, format));
}
