import { exportPicture, MEDIA_TYPES, PICTURE_FORMATS, type PictureFormat } from "../../art/export.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import type { Reply } from "../../base/reply.ts";
import { formatPage, type Markup, markup } from "../../formats/html.ts";
import type { PageRequest } from "../../play/game.ts";
import { playerWith } from "../../services/players.ts";
import type { Services } from "../../services/services.ts";
import { MAX_REMOTE_CELLS, parseId, unpackArtAside } from "./gallery.ts";
import { Pictures } from "./pictures.ts";
import { checkDrawingName, type DrawingSummary, listDrawings, loadDrawing, requireDrawing } from "./store/drawings.ts";

export const GALLERY_PAGE = 24;
/** The other pages' policy, but that it allows the search form, and no scripts. */
const GALLERY_POLICY =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

function nameIn(text: string): string {
  try {
    return checkDrawingName(text);
  } catch (error) {
    throw error instanceof Failure ? new UsageFailure(error.message) : error;
  }
}

function card({ id, revision, name, owner, published, width, height }: DrawingSummary): Markup {
  const links = PICTURE_FORMATS.map(
    (format) => markup`<a href="drawing.${format}?id=${id}" download="${name}.${format}">${format}</a>`,
  );
  const picture =
    width * height <= MAX_REMOTE_CELLS
      ? markup`<img src="drawing.png?id=${id}&amp;revision=${revision}" alt="${name}" loading="lazy">`
      : markup`<p>At ${width} x ${height}, it is too large to show here.</p>`;
  return markup`<section><h2><bdi>${name}</bdi> <small><bdi>${published ? owner : "private"}</bdi></small></h2>
${picture}<nav>${links}</nav></section>`;
}

async function galleryPage({ store }: Services, query: URLSearchParams, playerId: number): Promise<Reply> {
  const search = query.get("search")?.trim() ? nameIn(query.get("search") ?? "") : "";
  const afterId = query.get("after");
  const after = afterId === null ? undefined : await requireDrawing(store, parseId(afterId), playerId);
  const found = await listDrawings(store, playerId, { search, after, limit: GALLERY_PAGE + 1 });
  const drawings = found.slice(0, GALLERY_PAGE);
  const next = new URLSearchParams({ ...(search && { search }), after: String(drawings.at(-1)?.id) });
  const more = found.length > GALLERY_PAGE ? markup`<p><a rel="next" href="gallery?${String(next)}">More</a></p>` : "";
  const first = search || after ? markup`<a href="gallery">Newest</a>` : "";
  const empty = search || after ? "No drawings here." : "No drawings yet. Be the first!";
  const body = markup`<h1>Gallery</h1><nav><a href="paint">Paint</a>${first}</nav>
<form action="gallery"><p><label>Names that begin with <input type="search" name="search" value="${search}"></label>
<button>Search</button></p></form>
<main>${drawings.length > 0 ? drawings.map(card) : markup`<p>${empty}</p>`}</main>${more}`;
  return {
    type: "text/html",
    headers: { "content-security-policy": GALLERY_POLICY },
    body: formatPage("Gallery", body),
  };
}

async function picture(
  services: Services,
  { query, signal, charge }: PageRequest,
  format: PictureFormat,
  playerId: number,
): Promise<Reply> {
  const id = query.get("id");
  const ref = id === null ? nameIn(query.get("name") ?? "?") : parseId(id);
  const drawing = await requireDrawing(services.store, ref, playerId);
  // A PNG is paid for only when it is first drawn, and cheaply enough to leaf through several pages of new ones.
  const pay = (): void => charge((drawing.width * drawing.height) / (format === "png" ? 1000 : 2000));
  const type = MEDIA_TYPES[format];
  // A revision never changes. Shared caches get none, since who may see it depends on the cookie.
  const lasting = id !== null && query.get("revision") === String(drawing.revision);
  const headers = lasting ? { "cache-control": "private, max-age=86400, immutable" } : undefined;
  if (format === "png") return { type, headers, body: await services.shared(Pictures).png(drawing, playerId, pay) };
  pay();
  const art = await unpackArtAside((await loadDrawing(services.store, drawing.id, playerId)).content, signal);
  return { type, headers, body: exportPicture(art, format, signal) };
}

export async function paintPage(services: Services, request: PageRequest): Promise<Reply | undefined> {
  const { path, query, identity } = request;
  const format = PICTURE_FORMATS.find((one) => path === `drawing.${one}`);
  if (!format && path !== "gallery") return undefined;
  const playerId = (identity && (await services.store.read((database) => playerWith(database, identity)))?.id) ?? 0;
  return format ? picture(services, request, format, playerId) : galleryPage(services, query, playerId);
}
