import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { definePaintAdmin, definePaintCommands } from "./commands.ts";
import { paintLobby } from "./lobby.ts";
import { paintModeration } from "./moderation.ts";
import { addPaintRoutes } from "./pages.ts";
import { paintPreview } from "./preview.ts";
import { paintStorage } from "./store/tables.ts";

/** Paint's game entry. It edits art, and the maps of each of `games` that has a map editor. */
export function paintFor(games: readonly GameEntry[]): GameEntry {
  const mapEditors = new Map(games.flatMap(({ id, mapEditor }) => (mapEditor ? [[id, mapEditor] as const] : [])));
  const paint: GameEntry = {
    id: "paint",
    title: "Paint",
    tagline: "Draw art, maps and levels.",
    color: "orange",
    definitions: [],
    unscored: "Paint keeps no scores.",
    storage: paintStorage,
    preview: paintPreview,
    open: (session) => paintLobby(session, paint, mapEditors),
    navigation: [{ label: "Drawings", path: "gallery" }],
    routes: addPaintRoutes,
    moderation: paintModeration,
    administer: definePaintAdmin,
    define: (command, session) => definePaintCommands(command, session, mapEditors, () => paint.open(session)),
  };
  return paint;
}
