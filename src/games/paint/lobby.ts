import { drawPicture } from "../../art/sheet.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Missing } from "../../base/failure.ts";
import type { Game } from "../../play/game.ts";
import { lobbyScreen } from "../../play/lobby.ts";
import { attempt } from "../../session/attempt.ts";
import type { Session } from "../../session/session.ts";
import type { Grid } from "../../terminal/grid.ts";
import { keyName } from "../../terminal/input.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS, Menu } from "../../ui/menu.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import { type Entry, entriesFor, type Position, type Task } from "./lobby-entries.ts";
import type { Workshops } from "./work.ts";

const ABOUT =
  "Draw with characters, or make a map or a level and publish it to the arcade. Your drafts, maps and saved drawings and everybody's published ones are listed here; somebody else's opens as a copy.";

async function pictureOf(entry: Entry | undefined): Promise<Grid | undefined> {
  try {
    return await entry?.picture?.();
  } catch (error) {
    if (error instanceof Missing) return undefined;
    throw error;
  }
}

function chooser(game: Game, entries: readonly Entry[], position: Position): ScreenMaker<Task | undefined> {
  return (view) => {
    const items = entries.map((entry) => ({ ...entry, choose: () => view.close(entry.run) }));
    const menu = new Menu(() => items, position.index);
    let shown: Entry | undefined;
    let picture: Grid | undefined;
    const load = coalesce(async () => {
      const entry = entries[menu.selected];
      if (entry === shown) return;
      picture = await pictureOf(entry);
      shown = entry;
    });
    view.run(load);
    const screen = lobbyScreen({
      game,
      menu,
      help: [ABOUT],
      sideTitle: () => shown?.caption ?? "",
      drawSide: (pane, theme) =>
        picture
          ? drawPicture(pane, theme, picture, 0, 0)
          : drawParagraph(pane, 1, shown?.about ?? ABOUT, { fg: theme.muted }),
      leave: () => view.close(undefined),
    });
    return {
      ...screen,
      get hints() {
        const commands = entries[menu.selected]?.commands ?? [];
        const own = commands.map(({ key, label }): Hint => [key.toUpperCase(), label]);
        return [...MENU_HINTS.slice(0, -1), ...own, ...MENU_HINTS.slice(-1)];
      },
      input(input) {
        const command = entries[menu.selected]?.commands?.find(({ key }) => key === keyName(input));
        if (command) return view.close(command.run);
        screen.input(input);
        position.index = menu.selected;
        view.run(load);
      },
    };
  };
}

export function paintLobby(session: Session, game: Game, workshops: Workshops): Promise<void> {
  return session.fullScreen(async () => {
    const position: Position = { index: 0, search: "", pages: [] };
    for (;;) {
      const task = await session.show(chooser(game, await entriesFor(session, workshops, position), position));
      if (!task) return;
      await attempt(session, async () => task());
    }
  });
}
