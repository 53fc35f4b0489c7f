/** A place in the arcade, as data. It is stored, sent between nodes, and is the address of the web page. */
export interface Route {
  readonly game: string;
  /** The code of a match or room. */
  readonly room?: string;
  /** As a spectator, even where there is a free seat. */
  readonly watch?: boolean;
  /** The number of a stored replay. */
  readonly replay?: number;
  /** Opens the replay of a private match. */
  readonly key?: string;
}

/** Stands for a malformed replay number. Stored replays are numbered from 1. */
const NO_SUCH_REPLAY = 0;

/** The address, relative to the front page. Without a route, it is the menu's. */
export function formatRoute(route: Route | undefined): string {
  if (route?.replay !== undefined)
    return `${route.game}?replay=${route.replay}${route.key ? `&key=${encodeURIComponent(route.key)}` : ""}`;
  if (!route?.room) return route?.game ?? "";
  return `${route.game}?room=${encodeURIComponent(route.room)}${route.watch ? "&watch" : ""}`;
}

export function parseRoute(address: string): Route | undefined {
  const [game, search] = address.split("?");
  const query = new URLSearchParams(search);
  const replay = query.get("replay");
  if (game && replay !== null)
    return {
      game,
      replay: /^\d{1,15}$/.test(replay) ? Number(replay) : NO_SUCH_REPLAY,
      key: query.get("key") || undefined,
    };
  return game ? { game, room: query.get("room") || undefined, watch: query.has("watch") } : undefined;
}
