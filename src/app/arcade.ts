import { readAsset } from "../base/assets.ts";
import type { Store } from "../db/store.ts";
import { type ArcadeSession, matchGamesOf } from "../features/catalog/arcade-session.ts";
import type { Catalog, GameEntry } from "../features/catalog/game-entry.ts";
import { LiveCatalog } from "../features/gallery/live-catalog.ts";
import type { Example } from "../features/gallery/store/examples.ts";
import { Services } from "../session/services.ts";
import type { Session } from "../session/session.ts";
import { openRoute } from "./router.ts";

export function builtExamples(): Example[] {
  return JSON.parse(readAsset("examples.json").toString());
}

/** What all the sessions of a process share. */
export function openArcade(
  store: Store,
  builtIn: readonly GameEntry[],
  examples = builtExamples,
): { services: Services; catalog: Catalog } {
  const services: Services = new Services(store, () => matchGamesOf(catalog.all));
  const catalog: Catalog = new LiveCatalog(services, builtIn, examples);
  return { services, catalog };
}

export function withGames(session: Session, catalog: Catalog): ArcadeSession {
  return Object.assign(session, { catalog, games: catalog.follow(session.principal, session.signal), openRoute });
}
