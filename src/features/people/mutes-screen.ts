import type { Session } from "../../session/session.ts";
import { type LobbyItem, runLobby, textPanel } from "../lobby/lobby.ts";
import { type Approach, type Mutes, selectMutes, setTakes, unmute } from "./store/mutes.ts";

const ABOUT =
  "Somebody whom you have muted cannot challenge you, and you do not see their phrases. They are not told. For a day, that also holds for guests and new players at their address.";

export function editMutes({ screens, services: { store }, principal }: Session): Promise<void> {
  let mutes: Mutes = { takes: { challenges: true, phrases: true }, people: [] };
  const switchOf = (label: string, approach: Approach): LobbyItem => ({
    label,
    detail: mutes.takes[approach] ? "allowed" : "all muted",
    run: () => setTakes(store, principal.id, approach, !mutes.takes[approach]),
  });
  return runLobby(screens, {
    heading: { title: "Mutes", tagline: "Choose who can reach you.", color: "accent" },
    help: [ABOUT],
    hints: [
      ["↑↓", "choose"],
      ["Enter", "change"],
      ["Esc", "back"],
    ],
    async load() {
      mutes = await store.read((database) => selectMutes(database, principal.id));
    },
    items: () => [
      switchOf("Challenges", "challenges"),
      switchOf("Phrases", "phrases"),
      ...mutes.people.map(({ id, name }, index) => ({
        label: `Unmute ${name}`,
        key: String(id),
        apart: index === 0,
        run: () => unmute(store, principal.id, id),
      })),
    ],
    panel: () => textPanel("", ABOUT),
  });
}
