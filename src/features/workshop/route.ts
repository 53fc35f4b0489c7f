import { copyScreen } from "../../ui/copy-screen.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { LobbyItem } from "../lobby/lobby.ts";

/** The path of the page, and the `game` of its session's route. */
export const WORKSHOP = "make";

/** A game to write a bot for, a published game to remix, a bot or a game of the player's, or an assignment. */
export type WorkshopLink = Partial<Record<"for" | "remix" | "bot" | "game" | "homework", string>>;

/** Relative to the front page. */
export function workshopPath(link: WorkshopLink = {}): string {
  const query = String(new URLSearchParams(link));
  return `${WORKSHOP}${query && `?${query}`}`;
}

/** The row of a menu that leads a browser to the workshop, and gives a terminal its address. There is none without a web page. */
export function workshopItems({ screens, services }: ArcadeSession, label: string, link?: WorkshopLink): LobbyItem[] {
  const { page } = screens.terminal;
  const url = services.hosting?.url;
  const path = workshopPath(link);
  if (url === undefined || services.settings.current.code === "off") return [];
  if (page) return [{ label, choose: () => page.go(path) }];
  const words = [
    "Write a bot or a game in a browser, with nothing installed:",
    url + path,
    "",
    "To be the same player there, sign in with the personal code from Settings.",
  ];
  return [{ label, run: () => screens.show(copyScreen("Workshop", words)) }];
}
