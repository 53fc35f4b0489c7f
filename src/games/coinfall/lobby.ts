import { Failure } from "../../base/failure.ts";
import { countOf, formatNumber } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import type { Game } from "../../play/game.ts";
import { lobbyScreen } from "../../play/lobby.ts";
import { MapLibrary } from "../../play/map-library.ts";
import { playRounds } from "../../play/solo.ts";
import type { MapSummary } from "../../services/maps.ts";
import { type Score, topScores } from "../../services/scores.ts";
import { attempt } from "../../session/attempt.ts";
import type { Session } from "../../session/session.ts";
import { MAX_PASTE } from "../../terminal/decoder.ts";
import { directionOf, keyName } from "../../terminal/input.ts";
import { choiceDialog, textDialog } from "../../ui/dialogs.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { Menu, optionItem } from "../../ui/menu.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { parseCoinMap } from "./coin-map.ts";
import { contentOf, MAPS } from "./map-type.ts";
import { coinfallMode, coinfallRound } from "./mode.ts";
import { SPEEDS, type Speed } from "./rules.ts";
import { drawMapLine } from "./view.ts";

/** A longer map is not loaded whole just to be looked at, so it shows no best score here. */
const PREVIEW_LINES = 2000;

interface Selection {
  index: number;
  speed: Speed;
}

type Choice = { readonly action: "play" | "remove"; readonly name: string } | { readonly pasted: string } | undefined;

function mapsScreen(game: Game, library: MapLibrary, maps: MapSummary[], selection: Selection): ScreenMaker<Choice> {
  return (view) => {
    const menu = new Menu(
      () =>
        maps.map(({ name, coins }) => ({
          label: name,
          detail: countOf(coins, "coin"),
          choose: () => view.close({ action: "play", name }),
        })),
      selection.index,
    );
    let shown: { map: MapSummary; speed: Speed; lines: string[]; best: Score | undefined } | undefined;
    let loading = false;
    const load = async (): Promise<void> => {
      const map = maps[menu.selected];
      const { speed } = selection;
      if (!map || loading || (shown?.map === map && shown.speed === speed)) return;
      loading = true;
      const lines = await library.firstLines(map.name, PREVIEW_LINES).catch((error) => {
        // Somebody may have removed it since the list was made.
        if (error instanceof Failure) return [];
        throw error;
      });
      const [best] = await topScores(library.session.store, coinfallRound({ name: map.name, lines, speed }).table, 1);
      shown = { map, speed, lines, best };
      loading = false;
      view.run(load);
    };
    view.run(load);
    const screen = lobbyScreen({
      game,
      menu,
      help: [
        ...coinfallMode.help,
        'Any text file with an "o" in it is a map. Paste one here to add it, or use "arcade coinfall upload FILE".',
      ],
      hints: [
        ["↑↓", "map"],
        ["←→", "speed"],
        ["Enter", "play"],
        ["Esc", "back"],
        ["X", "remove"],
      ],
      leave: () => view.close(undefined),
      sideTitle: () => `Speed: ◂ ${selection.speed} ▸`,
      drawSide(pane, theme) {
        if (maps.length === 0)
          drawParagraph(pane, 1, 'No maps. Add one with "arcade coinfall upload FILE".', { fg: theme.text });
        if (!shown) return;
        const { map, lines, best } = shown;
        const picture = pane.part(0, 0, pane.width, pane.height - 2);
        for (let y = 0; y < picture.height; y++)
          drawMapLine(picture.part(0, y), theme, lines[y] ?? "", (map.width - pane.width) >> 1);
        const record = best ? ` · Best ${best.score}, ${best.name}` : "";
        pane.centre(pane.height - 1, `${formatNumber(map.width)} × ${formatNumber(map.height)}${record}`, {
          fg: theme.muted,
        });
      },
    });
    return {
      ...screen,
      input(input) {
        const direction = directionOf(input);
        const map = maps[menu.selected];
        const speed = optionItem("", SPEEDS, selection.speed, (next) => (selection.speed = next));
        if (direction === "left" || direction === "right") speed.adjust?.(direction === "left" ? -1 : 1);
        else if (input.type === "paste") view.close({ pasted: input.text });
        else if (map && ["x", "delete"].includes(keyName(input))) view.close({ action: "remove", name: map.name });
        else screen.input(input);
        selection.index = menu.selected;
        view.run(load);
      },
    };
  };
}

async function addPasted(library: MapLibrary, text: string): Promise<void> {
  if (text.length >= MAX_PASTE) throw new Failure("That map is too large to paste; upload it as a file.");
  const map = parseCoinMap(text.split(/\r\n?|\n/), "The pasted text");
  const prompt = `You pasted a map with ${countOf(map.coins, "coin")}. Its name:`;
  await library.session.show(
    textDialog({ title: "Add a map", prompt, accept: (name) => library.save(name, contentOf(map), false) }),
  );
}

export function coinfallLobby(session: Session, game: Game): Promise<void> {
  return session.fullScreen(async () => {
    const library = await MapLibrary.open(session, MAPS);
    const selection: Selection = { index: 0, speed: "normal" };
    for (;;) {
      const choice = await session.show(mapsScreen(game, library, await library.list(), selection));
      if (!choice) return;
      await attempt(session, async () => {
        if ("pasted" in choice) return addPasted(library, choice.pasted);
        const { action, name } = choice;
        if (action === "play") {
          await playRounds(
            session,
            coinfallMode,
            coinfallRound({ name, lines: await library.lines(name), speed: selection.speed }),
          );
          return;
        }
        const question = choiceDialog(
          "Remove a map",
          [`Remove ${quote(name)}? Its scores and replays stay.`],
          ["Keep it", "Remove it"],
        );
        if ((await session.show(question)) === "Remove it") await library.remove(name);
      });
    }
  });
}
