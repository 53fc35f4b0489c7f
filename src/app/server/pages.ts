import { Hono } from "hono";
import { Failure, Missing } from "../../base/failure.ts";
import { TokenBuckets } from "../../base/token-bucket.ts";
import type { PageVariables, Routes } from "../../base/web.ts";
import { playerWith } from "../../services/players.ts";
import { addScoreRoutes } from "./scores-page.ts";
import type { SessionManager } from "./session-manager.ts";

export interface Health {
  /** False while the server starts or stops. */
  isOpen(): boolean;
  isDatabaseWorking(): boolean;
}

async function mayRead({ pass, services }: SessionManager, identity: PageVariables["identity"]): Promise<boolean> {
  if (pass === undefined) return true;
  return !!identity && (await services.store.read((database) => playerWith(database, identity)))?.pass === pass;
}

/** The web paths besides the terminal and its assets. */
export function createPages(sessions: SessionManager, health: Health): Routes {
  const { games, services } = sessions;
  const requests = new TokenBuckets(400, 50);
  const pages: Routes = new Hono();

  pages.onError((error, context) => {
    if (error instanceof Failure && error.exitCode === 2) return context.text(`${error.message}\n`, 400);
    if (error instanceof Missing) return context.text(`${error.message}\n`, 404);
    if (!(error instanceof Failure)) sessions.fault(error);
    // Any other message may name the server's files or its database.
    return context.text("The arcade cannot answer that right now.\n", 503);
  });

  // This comes before the rate limit and the join code, so that neither applies to it.
  pages.get("/healthz", (context) => {
    if (!health.isOpen()) return context.text("starting or stopping\n", 503);
    return health.isDatabaseWorking() ? context.text("ok\n") : context.text("the database is failing\n", 503);
  });

  pages.use(async (context, next) => {
    const { address, identity } = context.var;
    if (!requests.of(address).take())
      return context.text("Too many requests from your address; wait a few seconds.\n", 429);
    if (!(await mayRead(sessions, identity)))
      return context.text("This arcade has a join code; open its front page first.\n", 403);
    context.set("charge", (count) => void requests.of(address).charge(count));
    return next();
  });

  for (const game of games) game.routes?.(pages, services);
  addScoreRoutes(pages, services.store, games);
  pages.all("*", (context) =>
    context.text(`There is no such page. The games are ${games.map(({ id }) => id).join(", ")}.\n`, 404),
  );
  return pages;
}
