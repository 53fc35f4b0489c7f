import { listUpTo } from "../../base/listing.ts";
import type { Routes } from "../../base/web.ts";
import type { Store } from "../../db/store.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, ranking, sendPage } from "../../formats/page.ts";
import { matchGamesOf } from "../catalog/arcade-session.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { nameLink } from "../profiles/page.ts";
import { namesWithProfiles } from "../profiles/store/achievements.ts";
import { topRatings } from "./store/ratings.ts";

const ROWS = 50;

export function addRatingRoutes(routes: Routes, store: Store, games: readonly GameEntry[]): void {
  routes.get("/ratings", async (context) => {
    const sections: Markup[] = [];
    const wanted = context.req.query("game");
    const shown = wanted ? games.filter(({ id }) => id === wanted) : listedGames(games);
    // Every version of some rules has the same ratings.
    for (const { id, game, title } of matchGamesOf(shown)) {
      const { items: ratings, more } = await listUpTo(ROWS, (count) => topRatings(store, id, count));
      const names = ratings.map(({ name }) => name);
      const linked = await store.read((database) => namesWithProfiles(database, names));
      const rows = ratings.map(({ rank, name, rating, wins, draws, losses }) => [
        rank,
        nameLink(name, linked.has(name)),
        rating,
        wins,
        draws,
        losses,
      ]);
      const table = ranking(["#", "Name", "Rating", "Won", "Drew", "Lost"], rows);
      const note = more ? markup`<p class="note">These are the best ${ROWS}.</p>` : "";
      if (rows.length > 0)
        sections.push(markup`<section><h2><a href="${game}">${title}</a></h2>${table}${note}</section>`);
    }
    return sendPage(context, { title: "Ratings", body: cards(sections, "No rated matches yet.") });
  });
}
