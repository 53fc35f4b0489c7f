// The gallery's list of games.

import { formatNumber, modulo } from "../../base/numbers.ts";
import { quote, textWidth, truncate } from "../../base/text.ts";
import { directionOf, type Input, isClick, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { drawBox, drawParagraph } from "../../ui/frame.ts";
import type { Hint } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import { sshLine } from "../bots/ssh-lines.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type LobbyControl, type LobbyItem, type Panel, runLobby } from "../lobby/lobby.ts";
import { like } from "./actions.ts";
import { handInDialog } from "./file-screens.ts";
import { showGame } from "./game-screen.ts";
import { drawTitle, exhibitPanel, layOutGallery, Stage } from "./layout.ts";
import { arrange, type Exhibit } from "./listing.ts";
import { isAuthor } from "./live-catalog.ts";
import { GALLERY_TITLE, galleryRoute } from "./route.ts";
import { Shelf } from "./shelf.ts";

const TABS = ["liked", "played", "new", "yours"] as const;
const LABELS = { liked: "Liked", played: "Played", new: "New", yours: "Yours" };
const TAB_WIDTH = 9;

const HELP = [
  "Games that players have written and handed in. Open one to play it, like it, read its source or remix it.",
  "Yours has the games that you have made, and those that you are invited to.",
];

interface Item extends LobbyItem {
  readonly exhibit?: Exhibit;
}

function makingPanel({ principal, services }: ArcadeSession, lead: string): Panel {
  const command = principal.limited ? `${sshLine(services)} create-game mine > mine.mjs` : "arcade create-game mine";
  const paragraphs = [
    lead,
    "A game is one file of JavaScript or TypeScript. It is private until you publish it.",
    "Remix a game that you like, or take a starter:",
  ];
  return {
    title: "",
    draw(pane, theme) {
      const inside = drawBox(pane, theme, "Make your own", theme.green).inset(1, Number(pane.height > 14));
      let y = 0;
      for (const text of paragraphs.filter(Boolean)) y = drawParagraph(inside, y, text, { fg: theme.text }) + 1;
      drawParagraph(inside, y, command, { fg: theme.accent });
    },
  };
}

function tabsIn(tools: Pane): Pane {
  return tools.centred(TAB_WIDTH * TABS.length, 1);
}

function drawTabs(tools: Pane, theme: Theme, chosen: number): void {
  for (const [index, tab] of TABS.entries()) {
    const place = tabsIn(tools).part(TAB_WIDTH * index, 0, TAB_WIDTH);
    if (index === chosen) place.centre(0, `[${LABELS[tab]}]`, { fg: theme.accent, bold: true });
    else place.centre(0, LABELS[tab], { fg: theme.muted });
  }
}

function browse(session: ArcadeSession): Promise<void> {
  const { principal, screens, services } = session;
  const shelf = new Shelf(session);
  const stage = new Stage();
  let tab = 0;
  let search = "";
  let items: Item[] = [];
  /** Whether the selection goes to the first game after the next load. */
  let rewind = true;
  /** Where the tabs and the list were last drawn. */
  let drawn: { readonly tabs: Pane; readonly width: number } | undefined;

  const isYours = ({ game: { handedIn } }: Exhibit): boolean =>
    isAuthor(principal, handedIn) || handedIn.guests.includes(principal.id);
  const itemOf = (exhibit: Exhibit): Item => {
    const { game, plays, likes } = exhibit;
    const heart = shelf.liked.has(game.id) ? "you ♥" : "♥";
    const figure = TABS[tab] === "played" ? `▶ ${formatNumber(plays)}` : `${heart} ${formatNumber(likes)}`;
    const detail = shelf.standingOf(game) ?? figure;
    return {
      exhibit,
      key: `game ${game.id}`,
      get label() {
        const room = (drawn?.width ?? 30) - 5 - textWidth(detail);
        const whole = `${game.title} · ${game.handedIn.author}`;
        return truncate(textWidth(game.title) + 6 > room ? game.title : whole, room);
      },
      detail,
      color: game.color,
      run: () => showGame(session, game.id),
    };
  };
  const handIn = async (): Promise<void> => {
    const id = await handInDialog(session);
    if (id) await showGame(session, id);
  };
  const list = (): Item[] => {
    const order = TABS[tab] ?? "liked";
    const sorted = arrange(shelf.exhibits, order === "yours" ? "new" : order, search);
    // A player's own drafts have few plays, and would be hard to find at the end.
    const isFirst = (one: Exhibit): number => Number(isYours(one) && one.game.handedIn.public === undefined);
    const shown = order === "yours" ? sorted.filter(isYours) : sorted.sort((a, b) => isFirst(b) - isFirst(a));
    return [
      ...(services.settings.current.code === "on" ? [{ label: "+ Hand in a game", run: handIn }] : []),
      ...(search ? [{ label: `× Only ${quote(search)}`, key: "search", run: async () => find("") }] : []),
      ...shown.map(itemOf),
    ];
  };
  const find = (words: string | undefined): void => {
    search = words?.trim() ?? search;
    rewind = words !== undefined;
  };
  const ask = async (): Promise<void> => {
    const prompt = "Words from its title or description, or its author's name:";
    find(await screens.show(textDialog({ title: "Find a game", prompt, value: search, accept: String })));
  };
  const tabFor = (input: Input): number | undefined => {
    if (isClick(input) && drawn?.tabs.contains(input.x, input.y))
      return Math.floor((input.x - drawn.tabs.left) / TAB_WIDTH);
    const step = { left: -1, right: 1, up: 0, down: 0 }[directionOf(input) ?? "up"];
    return step === 0 ? undefined : modulo(tab + step, TABS.length);
  };
  const toggleLike = ({ game }: Exhibit, { view, reload }: LobbyControl): void =>
    view.run(() => screens.attempt(() => like(session, game.handedIn, !shelf.liked.has(game.id))).then(reload));
  const emptiness = (): string => {
    if (items.some(({ exhibit }) => exhibit)) return "";
    if (search) return "No game has those words.";
    return TABS[tab] === "yours" ? "You have not handed in a game yet." : "No games yet. Be the first!";
  };

  return runLobby<Item>(screens, {
    heading: { title: GALLERY_TITLE, tagline: "", color: "accent" },
    repeatable: true,
    help: HELP,
    hints: [
      ["Enter", "open"],
      ["←→", "sort"],
      ["/", "find"],
      ["+", "like"],
      ["↑↓", "choose"],
      ["Esc", "back"],
    ] satisfies Hint[],
    async load() {
      await shelf.load();
      items = list();
    },
    items: () => items,
    select() {
      const first = rewind ? items.findIndex(({ exhibit }) => exhibit) : undefined;
      rewind = false;
      return first && Math.max(0, first);
    },
    shown(control) {
      stage.start(control.view);
      shelf.follow(control);
    },
    input(input, item, control) {
      stage.wake();
      const next = tabFor(input);
      if (next !== undefined) {
        [tab, rewind] = [next, true];
        control.reload();
      } else if (keyName(input) === "/") control.run(ask);
      else if (keyName(input) === "+" && item?.exhibit) toggleLike(item.exhibit, control);
      return next !== undefined;
    },
    panel(item) {
      if (item?.exhibit) return exhibitPanel(item.exhibit, stage);
      stage.choose(undefined);
      return makingPanel(session, emptiness());
    },
    draw(window, theme, menu, panel) {
      const { head, tools, list, side } = layOutGallery(window, menu);
      drawn = { tabs: tabsIn(tools), width: list.width };
      drawTitle(head, theme, GALLERY_TITLE, "accent");
      drawTabs(tools, theme, tab);
      menu.draw(list, theme);
      panel?.draw(side, theme);
    },
  });
}

/** Opens the list, or one game's screen. */
export async function openGallery(session: ArcadeSession, id: string | undefined): Promise<void> {
  await session.principal.player();
  await Promise.all([session.catalog.start(), session.services.settings.start()]);
  return id ? showGame(session, id) : session.location.during({ route: galleryRoute() }, () => browse(session));
}
