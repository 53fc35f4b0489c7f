import type { Settings } from "../../session/settings.ts";
import type { Pane } from "../../terminal/pane.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { steeringLabel } from "../../ui/key-map.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { optionItem } from "../../ui/menu.ts";
import { type ColorName, THEMES, type Theme } from "../../ui/theme.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type LobbyControl, type LobbyItem, runLobby } from "../lobby/lobby.ts";
import { chooseReport } from "../moderation/report-command.ts";
import { linkDevice, rename } from "./commands.ts";
import { editKeys } from "./keys-screen.ts";
import { showOwnData } from "./my-data.ts";
import { personalCodeDialog } from "./personal-code.ts";

const SWATCHES: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "accent"];

function drawSwatches(pane: Pane, theme: Theme): void {
  const strip = pane.centred(4 * SWATCHES.length - 1, 1);
  for (const [index, color] of SWATCHES.entries()) strip.text(4 * index, 0, "███", { fg: theme[color] });
}

export function editSettings(session: ArcadeSession): Promise<void> {
  const { principal, screens } = session;
  const sample = session.games[0]?.preview();
  let control: LobbyControl;
  const change = (settings: Partial<Settings>): void =>
    control.view.run(() => screens.attempt(() => principal.changeSettings(settings)));
  const toggle = (label: string, value: boolean, set: (value: boolean) => void): LobbyItem =>
    optionItem(label, [true, false], value, set, (on) => (on ? "on" : "off"));
  const askName = async (): Promise<void> => {
    const prompt = "The name that score tables and other players see:";
    const value = (await principal.player()).name;
    await screens.show(textDialog({ title: "Name", prompt, value, accept: (name) => rename(session, name) }));
  };
  const ring = (bell: boolean): void => {
    change({ bell });
    screens.bell();
  };
  const account: LobbyItem[] = [
    { label: "Link a device", apart: true, run: () => linkDevice(session) },
    { label: "Personal code", run: () => personalCodeDialog(session) },
    { label: "Report something", run: () => chooseReport(session) },
    { label: "Your data", run: () => showOwnData(session) },
  ];
  return runLobby(screens, {
    repeatable: true,
    heading: { title: "Settings", tagline: "Changes are kept at once.", color: "accent" },
    hints: [
      ["↑↓", "choose"],
      ["←→", "change"],
      ["Enter", "edit"],
      ["Esc", "back"],
    ],
    help: [
      "Turn on ASCII only if boxes and blocks look broken in your terminal. The bell rings when you score, or it is your move.",
      "On a slow link, Draw ahead shows a game that you steer as it will be when your key arrives.",
    ],
    shown(given) {
      control = given;
    },
    items: () => [
      { label: "Name", detail: principal.name, choose: () => control.view.run(askName) },
      optionItem("Theme", THEMES, principal.settings.theme, (theme) => change({ theme })),
      toggle("ASCII only", principal.settings.ascii, (ascii) => change({ ascii })),
      toggle("Bell", principal.settings.bell, ring),
      { label: "Keys", detail: steeringLabel(screens.keys), run: () => editKeys(session) },
      ...(screens.terminal.distant
        ? [toggle("Draw ahead", principal.settings.drawAhead, (drawAhead) => change({ drawAhead }))]
        : []),
      ...(principal.limited ? account : []),
    ],
    panel: () => ({
      title: "Sample",
      draw(pane, theme) {
        const [picture, colors] = rows(pane, [FLEX, 2]);
        sample?.draw(picture, theme);
        drawSwatches(colors, theme);
      },
    }),
  });
}
