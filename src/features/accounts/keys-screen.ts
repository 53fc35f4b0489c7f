import type { Session } from "../../session/session.ts";
import { keySettings } from "../../session/settings.ts";
import { keyName } from "../../terminal/input.ts";
import { drawDialog, drawParagraph } from "../../ui/frame.ts";
import { ACTIONS, type Action, actionOf, bind, canBind, type KeyMap, keyLabel, USUAL_KEYS } from "../../ui/key-map.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { type LobbyControl, type LobbyItem, runLobby, textPanel } from "../lobby/lobby.ts";

const NAMES: Readonly<Record<Action, string>> = {
  up: "Up",
  left: "Left",
  down: "Down",
  right: "Right",
  pause: "Pause",
};
const ABOUT =
  "The arrows always steer, and Space always pauses. Where a screen has its own use for a key, that comes first.";

function askForKey(action: Action): ScreenMaker<string | undefined> {
  return (view) => {
    let refused = false;
    return {
      overlay: true,
      takesText: true,
      pad: { kind: "text" },
      hints: [["Esc", "back"]],
      input(input) {
        const key = keyName(input);
        if (key === "escape") view.close(undefined);
        else if (canBind(key)) view.close(key);
        else if (input.type !== "mouse") refused = true;
      },
      draw(pane, theme) {
        const inside = drawDialog(pane, theme, NAMES[action], 34, refused ? 3 : 1);
        inside.text(0, 0, "Press a letter, a digit or a sign.", { fg: theme.text });
        if (refused) drawParagraph(inside, 2, "That key keeps its own use.", { fg: theme.red, bold: true });
      },
    };
  };
}

export function editKeys({ principal, screens }: Pick<Session, "principal" | "screens">): Promise<void> {
  let control: LobbyControl;
  const change = (keys: Partial<KeyMap>): Promise<void> =>
    screens.attempt(() => principal.changeSettings(keySettings(keys)));
  const rebind = async (action: Action): Promise<void> => {
    const key = await screens.show(askForKey(action));
    if (key === undefined) return;
    const { keys } = screens;
    const other = actionOf(keys, key);
    if (other && other !== action)
      screens.notify(`${keyLabel(key)} was ${NAMES[other]}, which is now ${keyLabel(keys[action])}.`);
    await change(bind(keys, action, key));
  };
  const itemOf = (action: Action): LobbyItem => ({
    label: NAMES[action],
    detail: keyLabel(screens.keys[action]),
    choose: () => control.view.run(() => rebind(action)),
  });
  return runLobby(screens, {
    heading: { title: "Keys", tagline: "Changes are kept at once.", color: "accent" },
    hints: [
      ["↑↓", "choose"],
      ["Enter", "change"],
      ["Esc", "back"],
    ],
    help: [ABOUT, "With two at one keyboard, these keys are the second player's."],
    shown(given) {
      control = given;
    },
    items: () => [
      ...ACTIONS.map(itemOf),
      { label: "Reset to WASD and P", apart: true, choose: () => control.view.run(() => change(USUAL_KEYS)) },
    ],
    panel: () => textPanel("Besides these", ABOUT),
  });
}
