import { Failure } from "../../base/failure.ts";
import { clamp, modulo } from "../../base/numbers.ts";
import { textWidth, wrap } from "../../base/text.ts";
import { directionOf } from "../../terminal/input.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS, optionItem } from "../../ui/menu.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { handInDialog, offerStarters } from "../bots/hand-in-screens.ts";
import { drawListAndPanel, overviewPanel } from "../bots/layout.ts";
import { formatRating, loadOverview } from "../bots/overview.ts";
import { ladderRoute } from "../bots/route.ts";
import { followTopics, showBot } from "../bots/screen.ts";
import { BOTS_TOPIC } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { keepToOpen, openGames } from "../catalog/closed-games.ts";
import { listedGames } from "../catalog/game-entry.ts";
import {
  type LobbyControl,
  type LobbyHeading,
  type LobbyItem,
  type Panel,
  runLobby,
  textPanel,
} from "../lobby/lobby.ts";
import { workshopItems } from "../workshop/route.ts";
import { findLadderGame } from "./ladders.ts";
import { type LadderRow, loadRows } from "./rows.ts";
import { ladderTopic } from "./store/standings.ts";

const ABOUT = [
  "Write a bot as one file of Python or JavaScript, and hand it in.",
  "The arcade plays it against the others until its place is clear.",
  "★ marks your own bots, and ? a rating that has not settled. The rungs between double lines are built in.",
];
const RUNG_WIDTH = 16;

interface Item extends LobbyItem {
  readonly row?: LadderRow;
}

/** As many of the paragraphs as fit. */
function aboutPanel(title: string): Panel {
  return {
    title,
    draw(pane, theme) {
      let y = 0;
      for (const text of ABOUT) {
        if (y + wrap(text, pane.width).length > pane.height) return;
        y = drawParagraph(pane, y, text, { fg: y === 0 ? theme.text : theme.muted }) + 1;
      }
    },
  };
}

function rowItem(session: ArcadeSession, row: LadderRow, index: number): Item {
  const { bot, name, rank, share } = row;
  const own = bot?.ownerId === session.principal.id;
  const rung = `══ ${name} ${"═".repeat(Math.max(2, RUNG_WIDTH - 4 - textWidth(name)))}`;
  const longest = clamp((session.screens.body.width - 52) >> 2, 0, 24);
  const bar = "━".repeat(Math.ceil(share * longest)).padEnd(longest);
  return {
    row,
    key: bot ? `bot ${bot.id}` : `rung ${name}`,
    label: `${String(rank).padStart(2)} ${bot ? `${own ? "★" : " "} ${name}` : rung}`,
    detail: `${bar} ${formatRating(row).padEnd(5)}`,
    color: !bot ? "muted" : own ? "cyan" : rank === 1 ? "yellow" : undefined,
    apart: index === 0,
    run: bot && (() => showBot(session, bot.id)),
  };
}

async function showLadder(session: ArcadeSession, wanted: string | undefined, left: AbortSignal): Promise<void> {
  const { principal, screens, services, location } = session;
  const open = (): BotEntry[] => listedGames(openGames(session), wanted).filter(takesBots);
  const first = wanted === undefined ? open()[0] : findLadderGame(session.games, wanted);
  if (!first) throw new Failure("No game that is open here takes bots.");
  keepToOpen(session, first, () => {}, left);
  let game = first;
  let rows: LadderRow[] = [];
  let control: LobbyControl | undefined;
  let place = new AbortController();
  const turnTo = (next: BotEntry): void => {
    [game, rows] = [next, []];
    place.abort();
    place = new AbortController();
    location.enter({ route: ladderRoute(game.id) }, place.signal);
    control?.reload();
  };
  const handIn = async (): Promise<void> => {
    const bot = await handInDialog(session, game);
    if (bot) await showBot(session, bot.id);
  };
  const heading = (): LobbyHeading => ({ title: "BOT LADDER", tagline: "Write a bot, and climb.", color: game.color });
  turnTo(first);
  await runLobby<Item>(screens, {
    heading: heading(),
    repeatable: true,
    help: ABOUT,
    hints: [["←→", "game"], ...MENU_HINTS],
    async load() {
      const asked = game;
      const loaded = open().includes(asked) ? await loadRows(services.store, asked) : [];
      if (asked === game) rows = loaded;
    },
    items: () => [
      { ...optionItem("Game", open(), game, turnTo, ({ title }) => title), color: game.color },
      ...(screens.terminal.page ? workshopItems(session, "Write one here", { for: game.id }) : []),
      ...(services.settings.current.code === "on" ? [{ label: "Hand in a bot", run: handIn }] : []),
      { label: "Get a starter", run: () => offerStarters(session, game) },
      ...rows.map((row, index) => rowItem(session, row, index)),
    ],
    shown(given) {
      control = given;
      followTopics(session, given, [BOTS_TOPIC, ...open().map(({ id }) => ladderTopic(id))]);
      const keepOpen = (): void => {
        const [other] = open();
        if (open().includes(game)) given.view.redraw();
        else if (other) turnTo(other);
        else given.view.after(0, given.leave);
      };
      services.settings.changes.add(keepOpen, given.view.signal);
      keepOpen();
    },
    input(input) {
      const step = { left: -1, right: 1, up: 0, down: 0 }[directionOf(input) ?? "up"];
      if (step !== 0) turnTo(open()[modulo(open().indexOf(game) + step, open().length)] ?? game);
      return step !== 0;
    },
    async panel(item) {
      const { row } = item ?? {};
      if (!row) return aboutPanel(game.title);
      if (!row.bot) return textPanel(row.name, "One of the arcade's own bots: a rung to climb past.");
      return overviewPanel(`${row.name} by ${row.owner}`, await loadOverview(services.store, game, row.bot, principal));
    },
    draw: (window, theme, menu, panel) => drawListAndPanel(window, theme, heading(), menu, panel),
  }).finally(() => place.abort());
}

/** Opens the `room` of a route: a bot's number, a game's ID, or nothing for the first ladder. */
export function openBotsRoute(session: ArcadeSession, room: string | undefined): Promise<void> {
  if (room !== undefined && /^\d{1,9}$/.test(room)) return showBot(session, Number(room));
  return session.screens.fullScreen(async () => {
    await session.services.settings.start();
    await session.location.during({ route: ladderRoute(room) }, (left) => showLadder(session, room, left));
  });
}
