import type { Route } from "../../base/route.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { LobbyItem } from "../lobby/lobby.ts";

/** The `game` of the routes to the ladder's screen and to a bot's. Their `room` is a game's ID, or a bot's number. */
export const BOTS = "bots";

export function ladderRoute(game?: string): Route {
  return { game: BOTS, room: game };
}

export function botRoute(id: number): Route {
  return { game: BOTS, room: String(id) };
}

/** The row of a menu that leads to the ladder. */
export function ladderItem(session: ArcadeSession, game?: string): LobbyItem {
  return { label: "Bot ladder", run: () => session.openRoute(session, ladderRoute(game)) };
}

/** A bot's plain page, relative to the front page. */
export function botPath(name: string): string {
  return `bot?${new URLSearchParams({ name })}`;
}

export function sourcePath(name: string, revision: number): string {
  return `bot/source?${new URLSearchParams({ name, revision: String(revision) })}`;
}

/** What each starter is saved as. */
export const STARTER_FILES = { python: "bot.py", javascript: "bot.mjs", server: "server.mjs" } as const;

export function starterPath(game: string, language: string): string {
  return `bot/starter?${new URLSearchParams({ game, language })}`;
}
