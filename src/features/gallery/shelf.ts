import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import type { LobbyControl } from "../lobby/lobby.ts";
import { type Exhibit, exhibitsOf, FIGURES_TIME, Figures, type GalleryEntry } from "./listing.ts";
import { isAuthor } from "./live-catalog.ts";
import { LIKES_TOPIC, likedBy } from "./store/likes.ts";

/** A whole class may like games in this time, and a screen looks only once. */
const RELOAD_TIME = 500;

/** The gallery as one player has it, kept up to date while a screen shows. */
export class Shelf {
  exhibits: readonly Exhibit[] = [];
  liked: ReadonlySet<string> = new Set();

  constructor(readonly session: ArcadeSession) {}

  async load(): Promise<void> {
    const { principal, services } = this.session;
    const figures = await services.shared(Figures).read();
    this.liked = await services.store.read((database) => likedBy(database, principal.id));
    this.exhibits = exhibitsOf(openGames(this.session), figures);
  }

  follow({ view, reload }: LobbyControl): void {
    const { catalog, principal, services } = this.session;
    let cancel = (): void => {};
    let soon = false;
    const reloadAfter = (time: number): void => {
      if (soon) return;
      cancel();
      soon = time === RELOAD_TIME;
      cancel = view.after(time, () => {
        soon = false;
        reload();
        reloadAfter(2 * FIGURES_TIME);
      });
    };
    reloadAfter(2 * FIGURES_TIME);
    for (const { changes } of [catalog, services.settings, principal]) changes.add(reload, view.signal);
    services.store.bus.subscribe(LIKES_TOPIC, () => reloadAfter(RELOAD_TIME), view.signal);
  }

  /** One word for a game that this player has otherwise than everybody. */
  standingOf({ handedIn, draft }: GalleryEntry): string | undefined {
    const { principal } = this.session;
    if (!draft) return undefined;
    if (!isAuthor(principal, handedIn) && handedIn.guests.includes(principal.id)) return "invited";
    return handedIn.status === "public" ? "draft" : handedIn.status;
  }
}
