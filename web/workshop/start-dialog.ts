// "New or open": the player's drafts, and all that a new one can start from.

import { formatAge } from "../../src/base/numbers.ts";
import type { Choice, Desk, Origin, Shelves } from "../../src/features/workshop/protocol.ts";
import type { DraftSummary } from "../../src/features/workshop/store/draft.ts";
import { attempt, button, type Child, fill, labelled, make, openDialog, option, paragraph, row } from "./elements.ts";
import { LANGUAGES, readCode } from "./files.ts";

const PUBLISHED_SHOWN = 6;

export interface Opener {
  start(origin: Origin): Promise<void>;
  open(id: string): Promise<void>;
  remove(id: string): Promise<void>;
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
    fill(line, make("span", { className: "grow" }, `Delete ${name}?`), keep, yes);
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

function remixSection(published: readonly Choice[], start: Opener["start"]): HTMLElement {
  const list = cards();
  const search = labelled("Search the games", make("input", { type: "search", placeholder: "Title or author" }));
  const show = (): void => {
    const words = search.value.toLowerCase();
    const found = published.filter(({ id, title, about }) => `${id} ${title} ${about}`.toLowerCase().includes(words));
    const shown = found.slice(0, PUBLISHED_SHOWN);
    fill(list, ...shown.map(({ id, title, about }) => card(title, about, () => start({ from: "published", id }))));
  };
  search.addEventListener("input", show);
  show();
  return section("Remix a player's game", published.length > PUBLISHED_SHOWN && search, list);
}

/** `game` is the one that a new bot plays at first. */
export function showStart(desk: Desk, shelves: Shelves, opener: Opener, game?: string): void {
  const dialog = openDialog("What do you want to make?", { className: "wide start" });
  const start = (origin: Origin): Promise<void> => opener.start(origin).then(dialog.close);
  const open = (id: string): Promise<void> => opener.open(id).then(dialog.close);
  const games = make("select", {}, ...desk.botGames.map(({ id, title }) => option(id, title)));
  if (desk.botGames.some(({ id }) => id === game)) games.value = game ?? "";
  const bots = (["python", "javascript", "typescript"] as const).map((language) => {
    const choose = (): Promise<void> => start({ from: "bot starter", game: games.value, language });
    return card(LANGUAGES[language].title, "a bot that already plays", choose, language);
  });
  const languages = make("select", {}, option("javascript", "JavaScript"), option("typescript", "TypeScript"));
  const starters = shelves.starters.map(({ id, title, about }) =>
    card(
      title,
      about,
      () => start({ from: "game starter", starter: id, language: languages.value as "javascript" }),
      "game",
    ),
  );
  const examples = shelves.examples.map(({ id, title, about }) =>
    card(title, about, () => start({ from: "example", id })),
  );
  const chooser = make("input", { type: "file" });
  chooser.addEventListener("change", () =>
    attempt(async () => {
      const [file] = chooser.files ?? [];
      chooser.value = "";
      if (file)
        await start({ from: "file", name: file.name, source: await readCode(file, desk.maxSource), game: games.value });
    }),
  );
  const handedIn = shelves.handedIn.map(({ from, name, about }) => card(name, about, () => start({ from, name })));
  const fresh = [
    desk.botGames.length > 0 && section("A bot", make("label", {}, "that plays ", games), cards(...bots)),
    section("A game", make("label", {}, "written in ", languages), cards(...starters)),
    section("Change an example", cards(...examples)),
    shelves.published.length > 0 && remixSection(shelves.published, start),
  ];
  const own = [
    section(
      "Your drafts",
      ...desk.drafts.map((draft) => draftRow(desk, draft, { ...opener, open })),
      desk.drafts.length === 0 && paragraph("All that you type is saved here by itself.", "muted"),
    ),
    handedIn.length > 0 && section("Handed in", ...handedIn),
    button("Open a file from disk", () => chooser.click()),
  ];
  dialog.show(make("div", { className: "fresh" }, ...fresh), make("div", { className: "own" }, ...own));
}
