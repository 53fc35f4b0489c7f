// The gallery on the web. It has the public games only; an author can also download their own files.

import { Missing, UsageFailure } from "../../base/failure.ts";
import { formatRoute } from "../../base/route.ts";
import { quote } from "../../base/text.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { pageOf, type Query, rootOf, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import { codeLines } from "../../ui/reader.ts";
import { readerOf, sendFile } from "../bots/page.ts";
import type { Catalog } from "../catalog/game-entry.ts";
import { ENDINGS } from "../code/program-file.ts";
import { workshopPath } from "../workshop/route.ts";
import { Films } from "./film.ts";
import {
  arrange,
  describeFigures,
  type Exhibit,
  exhibitsOf,
  Figures,
  type GalleryEntry,
  isHandedIn,
  ORDERS,
  type Order,
} from "./listing.ts";
import { remixOf, suggestId } from "./remix.ts";
import { GALLERY_TITLE, galleryRoute, gamePath, remixPath, sourcePath } from "./route.ts";
import { findRevisions, loadGameProgram } from "./store/revisions.ts";

const GAMES_ON_PAGE = 24;
/** What a page or file with source costs against the rate limit. */
const SOURCE_COST = 10;

function missing(id: string): Missing {
  return new Missing(`There is no game ${quote(id)} in the gallery.`);
}

function nameOf(root: string, { id, title, handedIn }: GalleryEntry): Markup {
  return markup`<a href="${root}${gamePath(id)}"><bdi>${title}</bdi></a> by <bdi>${handedIn.author}</bdi>`;
}

function filmOf(root: string, { id, title }: GalleryEntry): Markup {
  return markup`<a class="film" href="${root}${id}" aria-label="Play ${title}"><canvas data-film="${root}${gamePath(id)}/preview"></canvas></a>`;
}

function creditOf(root: string, { original }: Exhibit): Markup {
  return original ? markup`<p class="note">A remix of ${nameOf(root, original)}</p>` : markup``;
}

function card(exhibit: Exhibit): Markup {
  const { id, title, tagline, color, handedIn } = exhibit.game;
  return markup`<section data-color="${color}">${filmOf("", exhibit.game)}
<h2><a href="${gamePath(id)}"><bdi>${title}</bdi></a> <small>by <bdi>${handedIn.author}</bdi></small></h2>
<p><bdi>${tagline}</bdi></p>${creditOf("", exhibit)}
<footer><small>${describeFigures(exhibit)}</small><a class="start" href="${id}">Play</a></footer></section>`;
}

function listBody(exhibits: readonly Exhibit[], query: Query, mayHandIn: boolean): Markup {
  const { sort = "liked", search = "" } = query;
  if (!Object.hasOwn(ORDERS, sort)) throw new UsageFailure(`The order is one of ${Object.keys(ORDERS).join(", ")}.`);
  const found = arrange(exhibits, sort as Order, search);
  const page = pageOf(query);
  const link = (label: string, fields: Query, current = false): Markup =>
    markup`<a href="games?${String(new URLSearchParams({ sort, ...(search && { search }), ...fields }))}"${current ? markup` aria-current="true"` : ""}>${label}</a>`;
  const orders = Object.entries(ORDERS).map(([order, label]) => link(label, { sort: order }, order === sort));
  const shown = found.slice((page - 1) * GAMES_ON_PAGE, page * GAMES_ON_PAGE);
  const empty = exhibits.length > 0 ? "No game here." : "No games yet. Be the first!";
  return markup`<div class="tools"><nav class="links" aria-label="Order">${orders}</nav><form action="games">
<input type="hidden" name="sort" value="${sort}"><input type="search" name="search" value="${search}"
aria-label="Words of a game's title or author" placeholder="A title or an author"><button>Search</button></form></div>
${shown.length > 0 ? markup`<div class="cards exhibits">${shown.map(card)}</div>` : markup`<p class="empty">${empty}</p>`}
<nav class="links">${page > 1 ? link("Previous", { page: String(page - 1) }) : ""}
${found.length > page * GAMES_ON_PAGE ? link("Next", { page: String(page + 1) }) : ""}
${mayHandIn ? markup`<a href="${formatRoute(galleryRoute())}">Hand in a game of your own</a>` : ""}</nav>`;
}

function gameBody(root: string, exhibit: Exhibit, source: string, newId: string): Markup {
  const { game, remixes } = exhibit;
  const { id, tagline, color, handedIn, definitions } = game;
  const { revision } = handedIn.revision;
  const link = (label: string, path: string): Markup => markup`<a href="${root}${path}">${label}</a>`;
  const links = [
    link("Like or report", formatRoute(galleryRoute(id))),
    game.unscored ? link("Ratings", `ratings?game=${id}`) : link("Scores", `scores?game=${id}`),
    ...(game.bots ? [link("Bot ladder", `ladder?game=${id}`)] : []),
  ];
  const copies = remixes.map((one) => markup`<li>${nameOf(root, one)}</li>`);
  return markup`<div class="exhibit" data-color="${color}">${filmOf(root, game)}<div>
<p><b><bdi>${tagline}</bdi></b></p><p>by <bdi>${handedIn.author}</bdi> <small>· ${describeFigures(exhibit)}</small></p>
${creditOf(root, exhibit)}<nav class="links"><a class="start" href="${root}${id}">Play</a>${links}</nav>
${(definitions[0]?.help ?? []).map((text) => markup`<p class="note">${text}</p>`)}
${copies.length > 0 ? markup`<h2>Remixes</h2><ul>${copies}</ul>` : ""}</div></div>
<section><div class="tools"><h2>Source <small>revision ${revision}</small></h2><nav class="links">
${link("Download", sourcePath(id, revision))}${link("Remix it", remixPath(id, newId))}
${link("Remix it in the workshop", workshopPath({ remix: id }))}</nav></div>
<pre class="source">${codeLines(source).map((line) => markup`<code>${line}\n</code>`)}</pre></section>`;
}

export function addGalleryRoutes(routes: Routes, services: Services, catalog: Catalog): void {
  const { settings, store } = services;
  const films = new Films();
  const open = (): GalleryEntry[] => catalog.public.filter(isHandedIn).filter(({ id }) => settings.isOpen(id));
  const exhibits = async (): Promise<Exhibit[]> => {
    const figures = await services.shared(Figures).read();
    return exhibitsOf(open(), figures);
  };
  const named = (context: PageContext): GalleryEntry => {
    const id = context.req.param("id") ?? "";
    const game = open().find((one) => one.id === id);
    if (!game) throw missing(id);
    return game;
  };
  routes.get("/games", async (context) => {
    const body = listBody(await exhibits(), context.req.query(), settings.current.code === "on");
    return sendPage(context, { title: GALLERY_TITLE, body, script: "games.js" });
  });
  routes.get("/games/:id", async (context) => {
    context.var.charge(SOURCE_COST);
    const id = context.req.param("id");
    const exhibit = (await exhibits()).find(({ game }) => game.id === id);
    if (!exhibit) throw missing(id);
    const { source } = await loadGameProgram(store, exhibit.game.handedIn.revision);
    const body = gameBody(rootOf(context), exhibit, source, suggestId(catalog, id));
    return sendPage(context, { title: exhibit.game.title, body, script: "games.js" });
  });
  routes.get("/games/:id/preview", async (context) =>
    context.body(await films.of(named(context)), 200, { "content-type": "application/json" }),
  );
  routes.get("/games/:id/remix", async (context) => {
    context.var.charge(SOURCE_COST);
    const { id } = named(context);
    const newId = context.req.query("id") ?? suggestId(catalog, id);
    const { source, language } = await remixOf(store, catalog, id, newId);
    return sendFile(context, newId + ENDINGS[language], source);
  });
  routes.get("/games/:id/source", async (context) => {
    context.var.charge(SOURCE_COST);
    const id = context.req.param("id");
    const reader = await readerOf(services, context);
    const game = catalog.all.find((one) => one.id === id)?.handedIn;
    const shown = open().find((one) => one.id === id)?.handedIn;
    const keeps = reader.moderates || reader.id === game?.authorId;
    const given = keeps || game?.guests.includes(reader.id) ? game : shown;
    if (!given) throw missing(id);
    const { revision: number = String(given.revision.revision) } = context.req.query();
    if (!/^[1-9]\d{0,6}$/.test(number)) throw new UsageFailure("The revision is a number from 1.");
    const [revision] = await store.read((database) =>
      findRevisions(database, (query) => query.where("name", "=", id).where("revision", "=", Number(number))),
    );
    if (!revision || !(keeps || revision.cleared || revision.id === given.revision.id))
      throw new Missing(`${quote(id)} has no revision ${number} that you can read.`);
    return sendFile(context, id + ENDINGS[revision.language], (await loadGameProgram(store, revision)).source);
  });
}
