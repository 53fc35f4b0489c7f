import type { PageLink } from "../../base/web.ts";
import type { GameEntry } from "./game-entry.ts";

const NAVIGATION: readonly PageLink[] = [
  { label: "Play", path: "" },
  { label: "Games", path: "games" },
  { label: "Workshop", path: "make" },
  { label: "Scores", path: "scores" },
  { label: "Ratings", path: "ratings" },
  { label: "Ladder", path: "ladder" },
  { label: "Events", path: "events" },
  { label: "Profile", path: "profile" },
];

/** The links at the top of every plain page. */
export function navigationOf(games: readonly GameEntry[]): PageLink[] {
  return [...NAVIGATION, ...games.flatMap((game) => game.navigation ?? [])];
}
