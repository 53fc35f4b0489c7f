// "New or open": the player's drafts, and all that a new one can start from.

import { formatAge } from "../../src/base/numbers.ts";
import type { Choice, Desk, Origin, Shelves, Task } from "../../src/features/workshop/protocol.ts";
import type { DraftSummary } from "../../src/features/workshop/store/draft.ts";
import { playFilm } from "../games.ts";
import { attempt, button, type Child, fill, labelled, make, openDialog, option, paragraph, row } from "./elements.ts";
import { LANGUAGES, readCode } from "./files.ts";

const SHOWN = 5;

type Language = keyof typeof LANGUAGES;

export interface Opener {
  start(origin: Origin): Promise<void>;
  open(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  account(): void;
  workOn(task: Task): Promise<void>;
}

function section(title: string, ...content: Child[]): HTMLElement {
  return make("section", {}, make("h3", {}, title), ...content);
}

function card(title: string, about: string, choose: () => unknown, className = ""): HTMLElement {
  return button([make("b", {}, title), " ", make("small", {}, about)], choose, `card ${className}`);
}

function cards(...content: Child[]): HTMLElement {
  return make("div", { className: "cards" }, ...content);
}

function draftRow({ botGames }: Desk, draft: DraftSummary, { open, remove }: Opener): HTMLElement {
  const { id, game, language, time } = draft;
  const name = draft.name || "(no name)";
  const kind = game === null ? "game" : `${botGames.find((one) => one.id === game)?.title ?? game} bot`;
  const line = row();
  const ask = (): void => {
    const keep = button("Keep", show);
    const yes = button("Delete", () => remove(id).then(() => line.remove()), "danger");
    labelled(`Delete ${name} for good`, yes);
    fill(line, make("span", { className: "grow" }, "For good?"), keep, yes);
    keep.focus();
  };
  const show = (): void => {
    const about = `${kind} · ${formatAge(Math.max(0, Date.now() - time))}`;
    const opener = card(name, about, () => open(id), `grow ${language}`);
    fill(line, opener, labelled(`Delete ${name}`, button("✕", ask, "quiet")));
    opener.focus();
  };
  show();
  return line;
}

/** A card with a preview that plays by itself. */
function filmCard({ title, about }: Choice, film: string | undefined, choose: () => unknown): HTMLElement {
  const made = card(title, about, choose, "film");
  const canvas = make("canvas");
  made.prepend(make("span", { className: "picture" }, film && canvas));
  if (film) {
    canvas.dataset.film = film;
    playFilm(canvas);
  }
  return made;
}

/** There may be hundreds of players' games, so the first few show, and the rest are searched for. */
function searchable(title: string, choices: readonly Choice[], cardOf: (choice: Choice) => HTMLElement): Child {
  const list = cards();
  const search = labelled(`Search: ${title}`, make("input", { type: "search", placeholder: "Title or author" }));
  const show = (): void => {
    const words = search.value.toLowerCase();
    const found = choices.filter(({ id, title, about }) => `${id} ${title} ${about}`.toLowerCase().includes(words));
    fill(list, ...found.slice(0, SHOWN).map(cardOf), found.length === 0 && paragraph("No game here.", "muted"));
  };
  search.addEventListener("input", show);
  show();
  return choices.length > 0 && section(title, choices.length > SHOWN && search, list);
}

function languageChoice(...languages: Language[]): { readonly label: HTMLElement; chosen(): Language } {
  const select = make("select", {}, ...languages.map((language) => option(language, LANGUAGES[language].title)));
  return { label: make("label", {}, "in ", select), chosen: () => select.value as Language };
}

function freshSections(desk: Desk, shelves: Shelves, start: Opener["start"], wanted: string | undefined): Child[] {
  const botLanguage = languageChoice("python", "javascript", "typescript");
  const gameLanguage = languageChoice("javascript", "typescript");
  const filmOf = (id: string): string | undefined => {
    if (shelves.published.some((game) => game.id === id)) return `games/${id}/preview`;
    return shelves.examples.some((game) => game.id === id) ? `make/sample/${id}` : undefined;
  };
  const startBot = (game: string) => () => start({ from: "bot starter", game, language: botLanguage.chosen() });
  const own = desk.botGames.filter(({ id, author }) => author === undefined || id === wanted);
  const bots = own
    .sort((one, other) => Number(other.id === wanted) - Number(one.id === wanted))
    .map(({ id, title, author }) => {
      const film = author === undefined ? `make/game/${id}` : filmOf(id);
      return filmCard(
        { id, title: `${title} bot`, about: "it plays already; make it climb the ladder" },
        film,
        startBot(id),
      );
    });
  const sample = (choice: Choice): HTMLElement =>
    filmCard(choice, `make/sample/${choice.id}`, () =>
      start({ from: "sample", id: choice.id, language: gameLanguage.chosen() }),
    );
  const others = desk.botGames.flatMap(({ id, title, author }) =>
    author === undefined ? [] : { id, title: `${title} bot`, about: `for the game by ${author}` },
  );
  return [
    make(
      "div",
      { className: "starters" },
      bots.length > 0 && section("A bot", botLanguage.label, cards(...bots)),
      section("A game", gameLanguage.label, cards(...shelves.starters.map(sample))),
    ),
    section("Change an example", cards(...shelves.examples.map(sample))),
    searchable("Remix a player's game", shelves.published, (game) =>
      filmCard(game, filmOf(game.id), () => start({ from: "published", id: game.id })),
    ),
    searchable("A bot for a game in the gallery", others, ({ id, title, about }) => card(title, about, startBot(id))),
  ];
}

function ownSections(desk: Desk, shelves: Shelves, opener: Opener): Child[] {
  const { start } = opener;
  const chooser = make("input", { type: "file" });
  chooser.addEventListener("change", () =>
    attempt(async () => {
      const [file] = chooser.files ?? [];
      chooser.value = "";
      if (file) await start({ from: "file", name: file.name, source: await readCode(file, desk.maxSource) });
    }),
  );
  const handedIn = shelves.handedIn.map(({ from, name, about }) => card(name, about, () => start({ from, name })));
  const tasks = shelves.tasks
    .filter((task) => task.open)
    .map((task) => card(task.name, `${task.status} · ${task.deadline}`, () => opener.workOn(task)));
  return [
    shelves.tasks.length > 0 &&
      section("Homework", ...tasks, make("a", { href: "homework", target: "_blank" }, "Your marks and games")),
    section(
      "Your drafts",
      row(paragraph(`You are ${desk.player.name}.`, "grow"), button("Not you?", opener.account)),
      ...desk.drafts.map((draft) => draftRow(desk, draft, opener)),
      desk.drafts.length === 0 && paragraph("All that you type is saved here by itself.", "muted"),
    ),
    button("Open a file from disk", () => chooser.click()),
    handedIn.length > 0 && section("Handed in", ...handedIn),
  ];
}

/** A bot for the `wanted` game comes first. */
export function showStart(desk: Desk, shelves: Shelves, opener: Opener, wanted?: string): void {
  const dialog = openDialog("What do you want to make?", { className: "wide start" });
  const start = (origin: Origin): Promise<void> => opener.start(origin).then(dialog.close);
  const open = (id: string): Promise<void> => opener.open(id).then(dialog.close);
  const workOn = (task: Task): Promise<void> => opener.workOn(task).then(dialog.close);
  dialog.show(
    make("div", { className: "fresh" }, ...freshSections(desk, shelves, start, wanted)),
    make("div", { className: "own" }, ...ownSections(desk, shelves, { ...opener, start, open, workOn })),
  );
}
