import { countOf } from "../base/numbers.ts";
import { type LobbyItem, runLobby } from "../play/lobby.ts";
import type { Crowd, ListedGame } from "../services/presence.ts";
import type { Pane } from "../terminal/pane.ts";
import { columns, FLEX } from "../ui/layout.ts";
import type { Theme } from "../ui/theme.ts";
import type { ArcadeSession } from "./arcade.ts";
import { openRoute } from "./router.ts";

/** As many names as fit, in two columns if they need them. */
function drawNames(pane: Pane, theme: Theme, { players, count }: Crowd): void {
  const room = Math.min(2 * pane.height, players.length);
  const names = players.slice(0, count > room ? room - 1 : room).map(({ name }) => name);
  if (count > names.length) names.push(`and ${count - names.length} more`);
  const parts = names.length > pane.height ? columns(pane, [FLEX, FLEX], 1) : [pane];
  for (const [index, name] of names.entries())
    parts[Math.floor(index / pane.height)]?.text(0, index % pane.height, name, { fg: theme.text });
}

export function browseOnline(session: ArcadeSession): Promise<void> {
  const { presence } = session.services;
  let items: LobbyItem[] = [];
  const item = ({ label, route }: ListedGame, watch: boolean): LobbyItem => ({
    label: `${watch ? "Watch" : "Join"} ${label}`,
    key: `${watch} ${route.room}`,
    color: watch ? undefined : "green",
    run: () => openRoute(session, { ...route, watch }),
  });
  return runLobby(session.screens, {
    heading: { title: "Online", tagline: "Join a game, or watch one.", color: "accent" },
    help: ["Every game that is being played here can be watched, unless it is private."],
    async load() {
      const { games } = presence.crowd;
      items = [
        ...games.filter(({ joinable }) => joinable).map((game) => item(game, false)),
        ...games.filter(({ watchable }) => watchable).map((game) => item(game, true)),
      ];
    },
    items: () => (items.length > 0 ? items : [{ label: "No games are on right now", color: "muted" }]),
    shown: ({ view, reload }) => presence.watch(reload, view.signal),
    panel: () => ({
      title: countOf(presence.crowd.count, "player"),
      draw: (pane, theme) => drawNames(pane, theme, presence.crowd),
    }),
  });
}
