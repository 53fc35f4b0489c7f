import { drawPicture } from "../../art/sheet.ts";
import { coalesce } from "../../base/coalesce.ts";
import { quote } from "../../base/text.ts";
import type { Game } from "../../play/game.ts";
import { lobbyScreen } from "../../play/lobby.ts";
import { attempt } from "../../session/attempt.ts";
import type { Session } from "../../session/session.ts";
import { type DrawingSummary, findDrawing, listDrawings, removeDrawing } from "../../store/drawings.ts";
import type { Grid } from "../../terminal/grid.ts";
import { keyName } from "../../terminal/input.ts";
import { choiceDialog, textDialog } from "../../ui/dialogs.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS, Menu, type MenuItem } from "../../ui/menu.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { edit } from "./editor-screen.ts";
import { cellLimit, unpackArt } from "./gallery.ts";
import { ART, Work, type Workshops } from "./work.ts";

const ABOUT =
  "Draw with characters, or make a map or a level and publish it to the arcade. Your saved drawings and everybody's published ones are listed here; somebody else's opens as a copy.";

interface Entry extends MenuItem {
  readonly drawing?: DrawingSummary;
  run(): Promise<unknown>;
}

type Task = (() => Promise<unknown>) | undefined;

function chooser(session: Session, game: Game, entries: readonly Entry[], place: { index: number }): ScreenMaker<Task> {
  return (view) => {
    const items = entries.map((entry) => ({ ...entry, choose: () => view.close(entry.run) }));
    const menu = new Menu(() => items, place.index);
    let shown: { drawing: DrawingSummary; picture: Grid } | undefined;
    const load = coalesce(async () => {
      const drawing = entries[menu.selected]?.drawing;
      if (drawing === shown?.drawing) return;
      const small = drawing && drawing.width * drawing.height <= cellLimit(session);
      const stored = small ? await findDrawing(session.store, drawing.name, session.playerId) : undefined;
      shown = drawing && stored && { drawing, picture: unpackArt(stored.content).grid };
    });
    const remove = async (name: string): Promise<void> => {
      const answer = await session.show(
        choiceDialog("Remove a drawing", [`Remove ${quote(name)}?`], ["Keep it", "Remove it"]),
      );
      if (answer === "Remove it") await removeDrawing(session.store, name, session.playerId);
    };
    view.run(load);
    const screen = lobbyScreen({
      game,
      menu,
      help: [ABOUT],
      hints: [...MENU_HINTS, ["X", "remove"]],
      sideTitle: () => (shown ? `${shown.drawing.name}, by ${shown.drawing.owner}` : ""),
      drawSide: (pane, look) =>
        shown ? drawPicture(pane, look, shown.picture, 0, 0) : drawParagraph(pane, 1, ABOUT, { fg: look.muted }),
      leave: () => view.close(undefined),
    });
    return {
      ...screen,
      input(input) {
        const drawing = entries[menu.selected]?.drawing;
        if (keyName(input) === "x" && drawing?.owner === session.name) return view.close(() => remove(drawing.name));
        screen.input(input);
        place.index = menu.selected;
        view.run(load);
      },
    };
  };
}

export function paintLobby(session: Session, game: Game, workshops: Workshops): Promise<void> {
  const open = async (from: { path?: string; name?: string }, kind?: string): Promise<void> =>
    edit(await Work.open(session, workshops, from, kind));
  const openFile = async (): Promise<void> => {
    const work = await session.show(
      textDialog({
        title: "Open a file",
        prompt: "A .txt or .ans file:",
        limit: 1000,
        accept: (path) => Work.open(session, workshops, { path }),
      }),
    );
    if (work) await edit(work);
  };
  return session.fullScreen(async () => {
    for (const place = { index: 0 }; ; ) {
      const own = await listDrawings(session.store, session.playerId);
      const others = (await listDrawings(session.store)).filter(({ name }) => !own.some((mine) => mine.name === name));
      const entries: Entry[] = [
        { label: "New drawing", run: () => open({}, ART) },
        ...Array.from(workshops, ([kind, { noun }]) => ({ label: `New ${noun}`, run: () => open({}, kind) })),
        ...(session.host ? [{ label: "Open a file", run: openFile }] : []),
        ...[...own, ...others].map((drawing, index) => ({
          label: drawing.name,
          detail: index >= own.length ? drawing.owner : drawing.published ? "published" : "yours",
          apart: index === 0,
          drawing,
          run: () => open({ name: drawing.name }),
        })),
      ];
      const task = await session.show(chooser(session, game, entries, place));
      if (!task) return;
      await attempt(session, task);
    }
  });
}
