import { Hono } from "hono";
import { accepts } from "hono/accepts";
import { Failure, Missing, UsageFailure } from "../../base/failure.ts";
import { printableJson } from "../../base/text.ts";
import { TokenBuckets } from "../../base/token-bucket.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { addScreenRoutes } from "../../features/big-screen/page.ts";
import { addBotRoutes } from "../../features/bots/page.ts";
import { closedGame } from "../../features/catalog/closed-games.ts";
import { type GameEntry, listedGames } from "../../features/catalog/game-entry.ts";
import { navigationOf } from "../../features/catalog/navigation.ts";
import { addEventRoutes } from "../../features/events/pages.ts";
import { addGalleryRoutes } from "../../features/gallery/page.ts";
import { type Credential, passGate, viewerOf } from "../../features/hosting/page-gate.ts";
import { addLadderRoutes } from "../../features/ladder/page.ts";
import { addRatingRoutes } from "../../features/matches/ratings-page.ts";
import { exportPlayer } from "../../features/moderation/player-actions.ts";
import { addProfileRoutes } from "../../features/profiles/page.ts";
import { addScoreRoutes } from "../../features/scores/page.ts";
import { addWorkshopRoutes } from "../../features/workshop/page.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { rootOf, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import type { SessionManager } from "./session-manager.ts";

interface Health {
  /** False while the server starts or stops. */
  isOpen(): boolean;
  isDatabaseWorking(): boolean;
}

/** Adds a game's pages, which answer 404 while the game is closed. Its terminal page reaches here only in that case. */
function addGameRoutes(pages: Routes, services: Services, game: GameEntry): void {
  const own: Routes = new Hono();
  game.routes?.(own, services);
  for (const path of new Set([`/${game.id}`, ...own.routes.map((route) => route.path)])) {
    pages.get(path, (_context, next) => {
      const closed = closedGame(services, game);
      if (closed) throw new Missing(closed.message);
      return next();
    });
  }
  pages.route("/", own);
}

const REFUSALS = {
  400: "That address has a mistake",
  403: "Not for you",
  404: "Not found",
  429: "Not so fast",
  503: "Not just now",
};

/** A browser gets a page, and any other program the one sentence. */
function refuse(
  context: PageContext,
  status: keyof typeof REFUSALS,
  message: string,
  page?: { title: string; body: Markup },
): Response {
  const type = accepts(context, { header: "Accept", supports: ["text/plain", "text/html"], default: "text/plain" });
  if (type === "text/plain") return context.text(`${message}\n`, status);
  return sendPage(context, { title: REFUSALS[status], body: markup`<p>${message}</p>`, ...page, status });
}

const CODE_FORMS = {
  "personal code": {
    field: "as",
    label: "Personal code",
    reason: "This arcade is only for those on its class list; open its front page first.",
    advice: "This arcade is only for those on its class list. Your code is on your card.",
  },
  "join code": {
    field: "code",
    label: "Join code",
    reason: "This arcade has a join code; open its front page first.",
    advice: "This arcade is for those who have its code. Your host knows it.",
  },
};

/** The front page takes the code, and then goes on to the page that was asked for. */
function askFor(context: PageContext, credential: Credential): Response {
  const { field, label, reason, advice } = CODE_FORMS[credential];
  const next = context.req.path.slice(1) + new URL(context.req.url).search;
  const form = markup`<p>${advice}</p>
<form action="${rootOf(context)}"><input name="${field}" aria-label="${label}" placeholder="${label}" required autofocus
autocomplete="off" autocapitalize="none"><input type="hidden" name="next" value="${next}"><button>Join</button></form>`;
  return refuse(context, 403, reason, { title: label, body: form });
}

/** The web paths besides the terminal and its assets. */
export function createPages(sessions: SessionManager, health: Health): Routes {
  const { games, services } = sessions;
  // The limit per browser keeps one browser from using up its address's quota. The limit per address stops a script
  // that invents cookies.
  const byBrowser = new TokenBuckets(400, 50);
  const byAddress = new TokenBuckets(6000, 200);
  const pages: Routes = new Hono();

  pages.use((context, next) => {
    const open = games.filter(({ id }) => services.settings.isOpen(id));
    context.set("navigation", navigationOf(open));
    context.set("arcade", services.settings.current);
    context.header("x-robots-tag", "noindex");
    return next();
  });

  pages.onError((error, context) => {
    if (error instanceof UsageFailure) return refuse(context, 400, error.message);
    if (error instanceof Missing) return refuse(context, 404, error.message);
    if (!(error instanceof Failure)) sessions.fault(error);
    // Any other message may name the server's files or its database.
    return refuse(context, 503, "The arcade cannot answer that right now.");
  });

  // Registered before the rate limit and the gate, so that neither applies to the health check.
  pages.get("/healthz", (context) => {
    if (!health.isOpen()) return context.text("starting or stopping\n", 503);
    return health.isDatabaseWorking() ? context.text("ok\n") : context.text("the database is failing\n", 503);
  });

  pages.use(async (context, next) => {
    const { address, identity } = context.var;
    const buckets = [byBrowser.of(`${address} ${identity?.value}`), byAddress.of(address)];
    if (!buckets.every((bucket) => bucket.take()))
      return refuse(context, 429, "Too many requests from your address; wait a few seconds.");
    const missing = await passGate(sessions, context);
    if (missing) return askFor(context, missing);
    context.set("charge", (count) => {
      for (const bucket of buckets) bucket.charge(count);
    });
    return next();
  });

  for (const game of games) if (!game.handedIn) addGameRoutes(pages, services, game);
  pages.get("/my-data.json", async (context) => {
    context.var.charge(100);
    const player = await viewerOf(services, context);
    if (!player) throw new Missing("This browser has not played here.");
    return context.body(printableJson(await exportPlayer(sessions, player.id), 2), 200, {
      "content-type": "application/json",
    });
  });
  addGalleryRoutes(pages, services, sessions.catalog);
  addScoreRoutes(pages, services.store, games);
  addRatingRoutes(pages, services.store, games);
  addProfileRoutes(pages, services, games);
  addLadderRoutes(pages, services, games);
  addBotRoutes(pages, services, games);
  addWorkshopRoutes(pages, services, games);
  addEventRoutes(pages, services, games);
  addScreenRoutes(pages, services, games);
  pages.all("*", (context) =>
    refuse(
      context,
      404,
      `There is no such page. The games are ${listedGames(games)
        .map(({ id }) => id)
        .join(", ")}.`,
    ),
  );
  return pages;
}
