import { lobbyScreen } from "../play/lobby.ts";
import { attempt } from "../session/attempt.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import type { Pane } from "../terminal/pane.ts";
import { textDialog } from "../ui/dialogs.ts";
import { Menu, optionItem } from "../ui/menu.ts";
import { type ColorName, THEMES, type Theme } from "../ui/theme.ts";
import { linkDevice, rename } from "./account.ts";
import { GAMES } from "./games.ts";

const SWATCHES: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "accent"];

function drawSwatches(pane: Pane, theme: Theme): void {
  const strip = pane.centred(4 * SWATCHES.length - 1, 1);
  for (const [index, role] of SWATCHES.entries()) strip.text(4 * index, 0, "███", { fg: theme[role] });
}

export async function editSettings(session: Session): Promise<void> {
  const sample = GAMES[0]?.preview();
  await session.show<void>((view) => {
    const change = (settings: Partial<Settings>): void => view.run(() => session.changeSettings(settings));
    const toggle = (label: string, value: boolean, set: (value: boolean) => void): ReturnType<typeof optionItem> =>
      optionItem(label, [true, false], value, set, (on) => (on ? "on" : "off"));
    const askName = async (): Promise<void> => {
      const prompt = "The name that score tables and other players see:";
      const value = (await session.player()).name;
      await session.show(textDialog({ title: "Name", prompt, value, accept: (name) => rename(session, name) }));
    };
    const link = {
      label: "Link a device",
      apart: true,
      choose: () => view.run(() => attempt(session, () => linkDevice(session))),
    };
    const ring = (bell: boolean): void => {
      change({ bell });
      session.bell();
    };
    const menu = new Menu(() => [
      { label: "Name", detail: session.name, choose: () => view.run(askName) },
      optionItem("Theme", THEMES, session.settings.theme, (theme) => change({ theme })),
      toggle("ASCII only", session.settings.ascii, (ascii) => change({ ascii })),
      toggle("Bell", session.settings.bell, ring),
      ...(session.visitor ? [link] : []),
    ]);
    return lobbyScreen({
      game: { title: "Settings", tagline: "Changes are kept at once.", color: "accent" },
      menu,
      hints: [
        ["↑↓", "choose"],
        ["←→", "change"],
        ["Enter", "edit"],
        ["Esc", "back"],
      ],
      help: ["Turn on ASCII only if boxes and blocks look broken in your terminal. The bell rings when a snake eats."],
      sideTitle: () => "Sample",
      drawSide(pane, theme) {
        sample?.draw(pane.part(0, 0, pane.width, pane.height - 2), theme);
        drawSwatches(pane.part(0, pane.height - 2), theme);
      },
      leave: view.close,
    });
  });
}
