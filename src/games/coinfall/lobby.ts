import { Failure, Taken } from "../../base/failure.ts";
import { clamp, countOf, formatNumber } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import { type LobbyHeading, type LobbyItem, type Panel, runLobby } from "../../features/lobby/lobby.ts";
import { MapLibrary } from "../../features/maps/map-library.ts";
import type { MapSummary } from "../../features/maps/store/maps.ts";
import { PERIOD_HINT, PeriodTabs } from "../../features/scores/period-tabs.ts";
import { topScores } from "../../features/scores/store/scores.ts";
import { reloadAtMidnight } from "../../features/solo/daily.ts";
import { playRounds } from "../../features/solo/play.ts";
import { scoresPanel } from "../../features/solo/solo-lobby.ts";
import type { Screens } from "../../session/screens.ts";
import type { Session } from "../../session/session.ts";
import { MAX_PASTE } from "../../terminal/decoder.ts";
import { directionOf, keyName } from "../../terminal/input.ts";
import { confirmDialog, textDialog } from "../../ui/dialogs.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { optionItem } from "../../ui/menu.ts";
import type { Hint } from "../../ui/screen.ts";
import { parseCoinMap } from "./coin-map.ts";
import { dailyRound } from "./daily.ts";
import { coinfallGame, coinfallRound } from "./definition.ts";
import { contentOf, MAPS } from "./map-type.ts";
import { SPEEDS, type Speed } from "./rules.ts";
import { drawZoomedLine } from "./view.ts";

/** A longer map is not loaded whole just to be looked at, so it shows no best score here. */
const PREVIEW_LINES = 2000;

const MAP_HINTS: readonly Hint[] = [
  ["↑↓", "map"],
  ["←→", "speed"],
  ["Enter", "play"],
  ["Esc", "back"],
  ["X", "remove"],
];
const DAILY_HINTS: readonly Hint[] = [["↑↓", "map"], ["Enter", "play"], ["Esc", "back"], PERIOD_HINT];

interface Entry extends LobbyItem {
  /** The daily challenge has none. */
  readonly map?: MapSummary;
}

async function mapPanel(library: MapLibrary, map: MapSummary, speed: Speed): Promise<Panel> {
  const lines = await library.firstLines(map.name, PREVIEW_LINES).catch((error) => {
    // Somebody may have removed it since the list was made.
    if (error instanceof Failure) return [];
    throw error;
  });
  const [best] = await topScores(library.store, coinfallRound({ name: map.name, lines, speed }).table, 1);
  return {
    title: `Speed: ◂ ${speed} ▸`,
    draw(pane, theme) {
      const [picture, caption] = rows(pane, [FLEX, 1], 1);
      const scale = clamp(Math.floor(Math.min(picture.width / map.width, picture.height / 12)), 1, 3);
      const sheet = picture.centred(scale * map.width, picture.height);
      const left = Math.max(0, (map.width - sheet.width) >> 1);
      for (let y = 0; scale * (y + 1) <= sheet.height; y++) {
        const row = sheet.part(0, scale * y, sheet.width, scale);
        drawZoomedLine(row, theme, lines[y] ?? "", left, { width: scale, height: scale });
      }
      const record = best ? ` · Best ${best.score}, ${best.name}` : "";
      caption.centre(0, `${formatNumber(map.width)} × ${formatNumber(map.height)}${record}`, { fg: theme.muted });
    },
  };
}

/** Returns the name that it was stored under, if it was. */
async function addPasted(screens: Screens, library: MapLibrary, text: string): Promise<string | undefined> {
  if (text.length >= MAX_PASTE) throw new Failure("That map is too large to paste; upload it as a file.");
  const map = parseCoinMap(text.split(/\r\n?|\n/), "The pasted text");
  const accept = async (name: string): Promise<MapSummary> => {
    try {
      return await library.save(name, contentOf(map), false);
    } catch (error) {
      if (!(error instanceof Taken)) throw error;
      const question = confirmDialog(
        "Replace it?",
        [`You have a map named ${quote(name)}.`],
        "Choose another name",
        "Replace it",
      );
      if (await screens.show(question)) return library.save(name, contentOf(map), true);
      throw new Failure("Choose another name.");
    }
  };
  const prompt = `You pasted a map with ${countOf(map.coins, "coin")}. Its name:`;
  const stored = await screens.show(textDialog({ title: "Add a map", prompt, accept }));
  if (stored) screens.notify(`Added ${quote(stored.name)}. Enter plays it.`);
  return stored?.name;
}

async function remove(screens: Screens, library: MapLibrary, name: string): Promise<void> {
  const question = confirmDialog(
    "Remove a map",
    [`Remove ${quote(name)}? Its scores and replays stay.`],
    "Keep it",
    "Remove it",
  );
  if (await screens.show(question)) await library.remove(name);
}

export async function coinfallLobby(session: Session, heading: LobbyHeading): Promise<void> {
  const { screens } = session;
  screens.requireTerminal();
  const library = await MapLibrary.open(session, MAPS);
  let entries: Entry[] = [];
  let speed: Speed = "normal";
  let added: string | undefined;
  let opened = false;
  let onMap = true;
  const play = async (name: string): Promise<unknown> =>
    playRounds(session, coinfallGame, coinfallRound({ name, lines: await library.lines(name), speed }));
  const adjust = (step: 1 | -1): void => optionItem("", SPEEDS, speed, (next) => (speed = next)).adjust?.(step);
  const daily: Entry = {
    label: "Daily challenge",
    // No map's name is empty.
    key: "",
    run: () => playRounds(session, coinfallGame, dailyRound),
  };
  const tabs = new PeriodTabs();
  await runLobby<Entry>(screens, {
    heading,
    help: [
      ...(coinfallGame.help ?? []),
      'Any text file with an "o" in it is a map. Paste one here to add it, or use "arcade coinfall upload FILE".',
    ],
    get hints() {
      return onMap ? MAP_HINTS : DAILY_HINTS;
    },
    async load() {
      const maps = (await library.list()).map((map, index) => ({
        map,
        label: map.name,
        detail: countOf(map.pointCount, "coin"),
        apart: index === 0,
        run: () => play(map.name),
      }));
      entries = [daily, ...maps];
    },
    shown: reloadAtMidnight,
    items: () => entries,
    select() {
      // A newcomer starts on the first map, and a regular presses up.
      if (!opened) added = entries[1]?.label;
      opened = true;
      const index = entries.findIndex(({ map }) => map && map.name === added);
      added = undefined;
      return index < 0 ? undefined : index;
    },
    async panel(entry) {
      onMap = entry?.map !== undefined;
      return entry?.map
        ? { ...(await mapPanel(library, entry.map, speed)), adjust }
        : scoresPanel(
            library.store,
            dailyRound().table,
            tabs,
            daily.label,
            "A new map each day, the same for everybody.",
          );
    },
    input(input, entry, { run }) {
      const direction = directionOf(input);
      if (entry?.map && (direction === "left" || direction === "right")) adjust(direction === "left" ? -1 : 1);
      else if (input.type === "paste") run(async () => (added = await addPasted(screens, library, input.text)));
      else if (entry?.map && ["x", "delete"].includes(keyName(input))) run(() => remove(screens, library, entry.label));
      else return !entry?.map && tabs.input(input);
      return true;
    },
  });
}
