import { onAbort } from "../base/abort.ts";
import { countOf, formatNumber } from "../base/numbers.ts";
import type { Store } from "../db/store.ts";
import { editSettings } from "../features/accounts/settings-screen.ts";
import { CONSOLE } from "../features/admin/route.ts";
import { HOMEWORK, HOMEWORK_TITLE } from "../features/assignments/route.ts";
import { deadlinesOf } from "../features/assignments/store/marks.ts";
import { ladderItem } from "../features/bots/route.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { openGames } from "../features/catalog/closed-games.ts";
import type { GameEntry } from "../features/catalog/game-entry.ts";
import type { Preview } from "../features/catalog/preview.ts";
import { PreviewPlayer } from "../features/catalog/preview.ts";
import { showEvent } from "../features/events/event-screen.ts";
import { closedBecause } from "../features/events/store/entrants.ts";
import type { EventState } from "../features/events/store/state.ts";
import { GALLERY_TITLE, galleryRoute } from "../features/gallery/route.ts";
import { PLAYERS_GAMES } from "../features/hosting/store/settings.ts";
import { type LobbyControl, type LobbyItem, runLobby } from "../features/lobby/lobby.ts";
import { type LastPlayed, lastPlayed } from "../features/lobby/store/last-played.ts";
import { browseOnline } from "../features/people/online-screen.ts";
import { describeOwnBest } from "../features/profiles/profile.ts";
import { showProfile } from "../features/profiles/screen.ts";
import { browseScores } from "../features/scores/screen.ts";
import type { Score } from "../features/scores/store/score-types.ts";
import { topScores } from "../features/scores/store/scores.ts";
import { workshopItems } from "../features/workshop/route.ts";
import { directionOf, keyName } from "../terminal/input.ts";
import { pickDialog } from "../ui/pick-dialog.ts";
import type { Hint } from "../ui/screen.ts";
import { type OwnMatch, openRoute, ownMatch } from "./router.ts";
import {
  drawMenu,
  eventPanel,
  galleryPanel,
  homeworkPanel,
  previewPanel,
  WORKSHOP_PANEL,
  WORKSHOP_TITLE,
} from "./start-menu-view.ts";

/** With more events than these rows, the last row opens a list of the rest. */
const EVENT_ROWS = 3;
const TAGLINE = "Pick a game.";
interface Entry extends LobbyItem {
  readonly game?: GameEntry;
  readonly event?: EventState;
}

/** Each game's best score in its main table. */
export async function bestScores(store: Store, games: readonly GameEntry[]): Promise<Map<string, Score | undefined>> {
  const best = new Map<string, Score | undefined>();
  for (const { id, mainSetting } of games) {
    if (mainSetting) best.set(id, (await topScores(store, { game: id, setting: mainSetting }, 1))[0]);
  }
  return best;
}

/** The newest first, but finished events come after all those that can still be joined or played. */
function menuEvents(events: readonly EventState[]): EventState[] {
  const isOver = ({ event }: EventState): number => Number(event.status === "over");
  return events.toReversed().sort((a, b) => isOver(a) - isOver(b));
}

export function greeting({ principal, services }: ArcadeSession): string {
  if (!services.hosting) return `ttycade · playing as ${principal.name}`;
  const { count, players } = services.online.current;
  const others = players.slice(0, 12).flatMap(({ id, name }) => (id === principal.id ? [] : name));
  return `You are ${principal.name} · ${Math.max(count, others.length + 1)} online${others.length > 0 ? `: ${others.join(", ")}` : ""}`;
}

function headerOf(session: ArcadeSession): string[] {
  const { title, welcome } = session.services.settings.current;
  return [title, welcome, greeting(session)];
}

export function startMenu(session: ArcadeSession): Promise<void> {
  const { games, screens, services, principal } = session;
  let best = new Map<string, Score | undefined>();
  let match: OwnMatch | undefined;
  let shown: { readonly game: GameEntry; readonly preview: Preview } | undefined;
  let chosen: GameEntry | undefined;
  let deadlines: number[] = [];
  let last: LastPlayed | undefined;
  /** The line about the player's own best, for each game that has been chosen since the menu came back. */
  let ownBests = new Map<string, string>();
  let control: LobbyControl;
  let player: PreviewPlayer;
  const lastGame = (): GameEntry | undefined => openGames(session).find(({ id }) => id === last?.game);
  const playAgain = (): Promise<void> =>
    screens.visit(() => openRoute(session, { game: last?.game ?? "" }, JSON.parse(last?.choices ?? "[]")));
  const loadOwnBest = async (game: GameEntry): Promise<void> => {
    const known = ownBests;
    if (known.has(game.id)) return;
    known.set(game.id, "");
    known.set(game.id, await describeOwnBest(services.store, principal.id, game));
    screens.redraw();
  };
  const entryOf = (game: GameEntry): Entry => {
    const score = best.get(game.id)?.score;
    const detail = score === undefined ? "" : `best ${formatNumber(score)}`;
    return { game, label: game.title, color: game.color, detail, run: () => openRoute(session, { game: game.id }) };
  };
  const back = ({ title, route }: OwnMatch): Entry => ({
    label: "Your match",
    detail: title,
    color: "green",
    run: () => openRoute(session, route),
  });
  /** While the menu shows, broadcast changes reload it for every player at once, so a reload must then run no query. */
  let showing = false;
  const eventEntry = (state: EventState): Entry => {
    const { name, status } = state.event;
    const entered = state.entrantOf(principal.id)?.active;
    const detail =
      status === "over" ? "results" : entered ? "you are in" : closedBecause(state.event) ? "watch" : "join";
    return {
      event: state,
      key: `event ${name}`,
      label: `★ ${name}`,
      detail,
      color: "yellow",
      run: () => showEvent(session, name),
    };
  };
  const moreEvents = async (): Promise<void> => {
    const rest = menuEvents(services.events.current).slice(EVENT_ROWS - 1);
    const picked = await screens.show(pickDialog("More events", rest, eventEntry, "They are over.", 48));
    if (picked) await showEvent(session, picked.event.name);
  };
  const events = (): Entry[] => {
    const all = menuEvents(services.events.current).map(eventEntry);
    if (all.length <= EVENT_ROWS) return all;
    const detail = formatNumber(all.length - (EVENT_ROWS - 1));
    return [...all.slice(0, EVENT_ROWS - 1), { label: "More events", detail, color: "yellow", run: moreEvents }];
  };
  const gallery = (): Entry[] => {
    const count = openGames(session).filter(({ handedIn }) => handedIn).length;
    const mayHandIn = services.settings.current.code === "on" && services.settings.isOpen(PLAYERS_GAMES);
    const run = (): Promise<void> => openRoute(session, galleryRoute());
    return count > 0 || mayHandIn ? [{ label: GALLERY_TITLE, detail: count > 0 ? formatNumber(count) : "", run }] : [];
  };
  const homework = (): Entry => {
    const open = deadlines.filter((due) => due >= Date.now()).length;
    const run = (): Promise<void> => openRoute(session, { game: HOMEWORK });
    return { label: HOMEWORK_TITLE, detail: open > 0 ? `${open} open` : "marks", color: "yellow", run };
  };
  const online = (): Entry => ({
    label: "Online",
    detail: countOf(services.online.current.gameCount, "game"),
    run: () => browseOnline(session),
  });
  return runLobby<Entry>(screens, {
    home: true,
    repeatable: true,
    heading: { title: "ttycade", tagline: TAGLINE, color: "accent" },
    get help() {
      const { welcome } = services.settings.current;
      return [
        ...(welcome ? [welcome] : []),
        `${TAGLINE} Arrows steer, Esc goes back, and ? shows the keys of any screen.`,
      ];
    },
    get hints(): Hint[] {
      const again = lastGame();
      return [
        ...(again ? [["R", `${again.title} again`] as const] : []),
        ["↑↓", "choose"],
        ["Enter", "play"],
        ["Esc", "quit"],
      ];
    },
    async load() {
      if (services.hosting) await services.events.start();
      if (showing) return;
      await Promise.all([services.settings.start(), session.catalog.start()]);
      best = await bestScores(
        services.store,
        games.filter(({ handedIn }) => !handedIn),
      );
      match = await ownMatch(services, principal.id);
      last = await lastPlayed(services.store, principal.id);
      if (services.hosting) deadlines = await deadlinesOf(services.store, principal.id);
      ownBests = new Map();
    },
    items: () => [
      // The match comes first, because its clock may be running.
      ...(match ? [back(match)] : []),
      ...events(),
      ...(deadlines.length > 0 ? [homework()] : []),
      ...openGames(session).flatMap((game) => (game.handedIn ? [] : entryOf(game))),
      ...gallery(),
      ...workshopItems(session, WORKSHOP_TITLE),
      { label: "High scores", apart: true, run: () => browseScores(session) },
      ...(openGames(session).some(({ bots }) => bots) ? [ladderItem(session)] : []),
      { label: "Your profile", run: () => showProfile(session, principal.id) },
      ...(services.hosting ? [online()] : []),
      ...(principal.role === "moderator"
        ? [{ label: "Console", color: "orange", run: () => openRoute(session, { game: CONSOLE }) } as const]
        : []),
      { label: "Settings", run: () => editSettings(session) },
      { label: "Quit", choose: () => control.leave() },
    ],
    panel(item) {
      chosen = item?.game;
      if (item?.event) return eventPanel(item.event, principal.id);
      if (item?.label === HOMEWORK_TITLE) return homeworkPanel(deadlines, screens.terminal.timeZone);
      if (item?.label === WORKSHOP_TITLE) return WORKSHOP_PANEL;
      if (item?.label === GALLERY_TITLE) return galleryPanel(openGames(session));
      const game = item?.game ?? shown?.game ?? openGames(session)[0];
      if (!game) return { title: "", draw() {} };
      if (game !== shown?.game) shown = { game, preview: game.preview() };
      // The menu does not wait for the player's best score, and leaves it out while the database fails.
      loadOwnBest(game).catch(services.store.logFault);
      return previewPanel(
        game,
        shown.preview,
        () => best.get(game.id),
        () => ownBests.get(game.id) ?? "",
      );
    },
    shown(given) {
      control = given;
      player = new PreviewPlayer(given.view, () => shown?.preview.advance());
      for (const { changes } of [services.events, services.settings, session.catalog, principal])
        changes.add(given.reload, given.view.signal);
      showing = true;
      onAbort(given.view.signal, () => (showing = false));
      if (services.hosting) services.online.watch(() => player.playing || given.view.redraw(), given.view.signal);
    },
    input(input) {
      player.wake();
      if (keyName(input) === "q" && !directionOf(input)) control.leave();
      else if (keyName(input) === "r" && lastGame()) control.run(playAgain);
      return false;
    },
    draw: (window, theme, menu, panel) =>
      drawMenu(window, theme, headerOf(session), menu, panel, ownBests.get(chosen?.id ?? "") ?? ""),
  });
}
