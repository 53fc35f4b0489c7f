import { coalesce } from "../../base/coalesce.ts";
import { Missing } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import { keyName } from "../../terminal/input.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { MENU_HINTS } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { playerNamed } from "../accounts/store/players.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { type LobbyItem, type Panel, runLobby, textPanel } from "../lobby/lobby.ts";
import { type OnlinePerson, peopleOnline } from "../presence/store/online-players.ts";
import type { ListedGame } from "../presence/store/online-summary.ts";
import { loadProfile } from "../profiles/profile.ts";
import { drawSummary, showProfile } from "../profiles/screen.ts";
import { editMutes } from "./mutes-screen.ts";
import { choosePerson } from "./person-menu.ts";

const PAGE = 20;
/** Further games go in a separate list, so that the players stay in view. */
const GAMES_SHOWN = 4;
/** The minimum interval between one viewer's reloads of the list. */
const RELOAD_GAP = 1000;

interface OnlineItem extends LobbyItem {
  readonly person?: OnlinePerson;
  /** The panel's text, for an item that is not a person. */
  readonly about?: string;
}

function gameEntries(session: ArcadeSession): OnlineItem[] {
  const { games } = session.services.online.current;
  const entry = ({ label, route }: ListedGame, watch: boolean): OnlineItem => ({
    label: `${watch ? "Watch" : "Join"} ${label}`,
    key: `${watch} ${route.room}`,
    color: watch ? "cyan" : "green",
    about: watch ? "See this game as it is played." : "This game has a free seat.",
    run: () => session.openRoute(session, { ...route, watch }),
  });
  const all = [
    ...games.filter(({ joinable }) => joinable).map((game) => entry(game, false)),
    ...games.filter(({ watchable }) => watchable).map((game) => entry(game, true)),
  ];
  const browse = async (): Promise<unknown> =>
    (await session.screens.show(pickDialog("Games", all, ({ label, color }) => ({ label, color }), "")))?.run?.();
  const more: OnlineItem = { label: "More games", about: "The games that can be joined or watched.", run: browse };
  return all.length > GAMES_SHOWN ? [...all.slice(0, GAMES_SHOWN - 1), more] : all;
}

async function personPanel(session: ArcadeSession, { id, name }: OnlinePerson): Promise<Panel> {
  try {
    const profile = await loadProfile(session.services.store, id, openGames(session));
    return { title: name, draw: (pane, theme) => drawSummary(pane, theme, profile) };
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    return textPanel(name, error.message);
  }
}

export function browseOnline(session: ArcadeSession): Promise<void> {
  const { screens, services, principal, games } = session;
  const { online, store } = services;
  let search = "";
  let offset = 0;
  let entries: OnlineItem[] = [];
  /** Set when another page or search is about to show, so that the selection goes to its first person. */
  let turned = false;
  let shownPerson: { readonly id: number; readonly panel: Panel } | undefined;
  const turnTo = async (words: string, first: number): Promise<void> => {
    search = words;
    offset = first;
    turned = true;
  };
  const find = async (): Promise<void> => {
    const question = { title: "Find somebody", prompt: "A name, or a part of one:", limit: 80, accept: String };
    const words = (await screens.show(textDialog(question)))?.trim();
    if (words === undefined) return;
    if ((await peopleOnline(store, { search: words, limit: 1, offset: 0 })).length > 0) return turnTo(words, 0);
    const absent = await store.read((database) => playerNamed(database, words));
    if (!absent) return screens.notify(`Nobody online has ${quote(words)} in their name.`);
    await showProfile(session, absent.id);
  };
  const personEntry = (person: OnlinePerson): OnlineItem => ({
    person,
    key: `person ${person.id}`,
    label: person.name,
    detail: person.id === principal.id ? "you" : (games.find(({ id }) => id === person.game)?.title ?? ""),
    run: () => choosePerson(session, person),
  });
  const pageEntry = (label: string, words: string, first: number): OnlineItem => ({
    label,
    color: "muted",
    about: `The list has ${PAGE} people a page, those who came first at the top.`,
    run: () => turnTo(words, first),
  });
  const group = (list: readonly OnlineItem[]): OnlineItem[] =>
    list.map((entry, index) => ({ ...entry, apart: index === 0 }));
  return runLobby<OnlineItem>(screens, {
    repeatable: true,
    heading: {
      title: "Online",
      get tagline() {
        return `${countOf(Math.max(1, online.current.count), "player")} to challenge or watch.`;
      },
      color: "accent",
    },
    help: [
      "Choose somebody to challenge them, watch them or see their profile. Any game can be watched, unless it is private or in a contest for scores.",
    ],
    hints: [["/", "find"], ...MENU_HINTS],
    async load() {
      let people = await peopleOnline(store, { search, limit: PAGE + 1, offset });
      if (people.length === 0 && offset > 0) {
        offset = 0;
        people = await peopleOnline(store, { search, limit: PAGE + 1, offset });
      }
      const live = search === "" && offset === 0 ? gameEntries(session) : [];
      const listed = [
        ...people.slice(0, PAGE).map(personEntry),
        ...(people.length > PAGE ? [pageEntry("Next page", search, offset + PAGE)] : []),
        ...(offset > 0 ? [pageEntry("Previous page", search, offset - PAGE)] : []),
        ...(search === "" ? [] : [pageEntry("Show everybody", "", 0)]),
      ];
      entries = [
        ...live,
        ...(live.length > 0 ? group(listed) : listed),
        ...group([
          {
            label: "Find somebody",
            about: "Search by name. A whole name also finds the profile of somebody who is away.",
            run: find,
          },
          {
            label: "Mutes",
            about: "Mute all challenges or phrases, or unmute somebody.",
            run: () => editMutes(session),
          },
        ]),
      ];
    },
    items: () => entries,
    select() {
      if (!turned) return undefined;
      turned = false;
      return Math.max(
        0,
        entries.findIndex(({ person }) => person),
      );
    },
    input(input, _entry, { run }) {
      if (keyName(input) === "/") run(find);
      return keyName(input) === "/";
    },
    shown({ view, reload }) {
      shownPerson = undefined;
      const reloadAndRest = coalesce(() => {
        if (!view.signal.aborted) reload();
        return new Promise((rested) => view.after(RELOAD_GAP, rested));
      });
      online.watch(reloadAndRest, view.signal);
    },
    async panel(entry) {
      const { person, label = "", about = "" } = entry ?? {};
      if (!person) return textPanel(label, about);
      const panel = shownPerson?.id === person.id ? shownPerson.panel : await personPanel(session, person);
      shownPerson = { id: person.id, panel };
      return panel;
    },
  });
}
