import { drawPicture } from "../../art/sheet.ts";
import { Missing } from "../../base/failure.ts";
import { type LobbyHeading, type Panel, runLobby } from "../../features/lobby/lobby.ts";
import type { Session } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS } from "../../ui/menu.ts";
import type { Hint } from "../../ui/screen.ts";
import { entriesFor, type LobbyEntry, type Position } from "./lobby-entries.ts";
import type { MapEditors } from "./open-drawing.ts";

const ABOUT =
  "Draw with characters, or make a map or a level and publish it to the arcade. Your drafts, maps and saved drawings and everybody's published ones are listed here; somebody else's opens as a copy.";

async function panelOf(entry: LobbyEntry | undefined): Promise<Panel> {
  const picture = await entry?.picture?.().catch((error) => {
    if (error instanceof Missing) return undefined;
    throw error;
  });
  return {
    title: entry?.caption ?? "",
    draw: (pane, theme) =>
      void (picture
        ? drawPicture(pane, theme, picture, 0, 0)
        : drawParagraph(pane, 1, entry?.about ?? ABOUT, { fg: theme.muted })),
  };
}

export function paintLobby(session: Session, heading: LobbyHeading, mapEditors: MapEditors): Promise<void> {
  const position: Position = { turned: false, search: "", pages: [] };
  let entries: LobbyEntry[] = [];
  let selected: LobbyEntry | undefined;
  const commands = (): NonNullable<LobbyEntry["commands"]> => selected?.commands ?? [];
  return runLobby<LobbyEntry>(session.screens, {
    heading,
    help: [ABOUT],
    get hints() {
      const own = commands().map(({ key, label }): Hint => [key.toUpperCase(), label]);
      return [...MENU_HINTS.slice(0, -1), ...own, ...MENU_HINTS.slice(-1)];
    },
    async load() {
      entries = await entriesFor(session, mapEditors, position);
    },
    items: () => entries,
    select() {
      const { turned } = position;
      position.turned = false;
      return turned ? 0 : undefined;
    },
    panel(entry) {
      selected = entry;
      return panelOf(entry);
    },
    input(input, entry, { run }) {
      const command = entry?.commands?.find(({ key }) => key === keyName(input));
      if (command) run(command.run);
      return command !== undefined;
    },
  });
}
