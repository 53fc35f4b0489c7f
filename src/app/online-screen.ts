import { countOf } from "../base/numbers.ts";
import { lobbyScreen } from "../play/lobby.ts";
import { attempt } from "../session/attempt.ts";
import type { Session } from "../session/session.ts";
import type { Listing, Venue } from "../session/venue.ts";
import type { Pane } from "../terminal/pane.ts";
import { Menu } from "../ui/menu.ts";
import type { Theme } from "../ui/theme.ts";

const MAX_LISTED = 100;

/** What can be joined, then what can be watched. */
function listingsOf(venue: Venue, limit: number): Listing[] {
  const all = [...venue.listings];
  return (["Join", "Watch"] as const)
    .flatMap((action) => all.filter((listing) => listing.action === action))
    .slice(0, limit);
}

/** As many names as fit, in two columns. */
function drawNames(pane: Pane, theme: Theme, names: readonly string[]): void {
  const room = 2 * pane.height;
  const shown = names.length > room ? [...names.slice(0, room - 1), `and ${names.length - room + 1} more`] : names;
  for (const [index, name] of shown.entries()) {
    const half = pane.width >> 1;
    pane
      .part(index < pane.height ? 0 : half, index % pane.height, shown.length > pane.height ? half - 1 : pane.width)
      .text(0, 0, name, { fg: theme.text });
  }
}

export function browseOnline(session: Session): Promise<void> {
  const { venue } = session;
  return session.show<void>((view) => {
    let listings = listingsOf(venue, MAX_LISTED);
    const items = (): ReturnType<Menu["items"]> =>
      listings.length === 0
        ? [{ label: "No games are on right now", color: "muted" }]
        : listings.map((listing) => ({
            label: `${listing.action} ${listing.label}`,
            color: listing.action === "Join" ? "green" : undefined,
            choose: () => view.run(() => attempt(session, () => listing.open(session))),
          }));
    const menu = new Menu(items);
    venue.changes.add(() => {
      const selected = listings[menu.selected];
      listings = listingsOf(venue, MAX_LISTED);
      if (selected && listings.includes(selected)) menu.selected = listings.indexOf(selected);
      view.redraw();
    }, view.signal);
    return lobbyScreen({
      game: { title: "Online", tagline: "Join a game, or watch one.", color: "accent" },
      menu,
      help: ["Every game that is being played here can be watched, unless it is private."],
      sideTitle: () => countOf(venue.names.length, "player"),
      drawSide: (pane, theme) => drawNames(pane, theme, venue.names),
      leave: view.close,
    });
  });
}
