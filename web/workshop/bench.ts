// One open draft, with its editor and all that the page's buttons do to it.

import type { Desk, Mistake, Reference, StageState } from "../../src/features/workshop/protocol.ts";
import { MAX_DRAFT_NAME } from "../../src/features/workshop/store/draft.ts";
import { element } from "../dom.ts";
import { Editor } from "./editor.ts";
import { attempt, button, fill, make, note, option, paragraph } from "./elements.ts";
import { LANGUAGES } from "./files.ts";
import { HomeworkStrip } from "./homework.ts";
import { type Link, LinkDown } from "./link.ts";
import type { OpenDraft } from "./open-draft.ts";
import { Results } from "./results.ts";

const ME = "me";
const ELSEWHERE = {
  copied: "This draft was changed somewhere else too. Both are kept: you go on in a copy.",
  rescued: "This draft was deleted somewhere else. It is kept, since it is open here.",
};
const UNCONFIRMED: Mistake = {
  advice: "Press Hand in again: it may not have arrived.",
  message: "The link to the arcade was down.",
  line: null,
};

const nameField = element("name") as HTMLInputElement;
const games = element("game") as HTMLSelectElement;
const opponents = element("against") as HTMLSelectElement;

/** A game's name is its ID, which only its source can change. */
function idIn(source: string): string | undefined {
  const game = source.slice(Math.max(0, source.indexOf("export default")));
  return /\bid["']?\s*:\s*["'`]([a-z][a-z\d-]{1,19})["'`]/.exec(game)?.[1];
}

export class Bench {
  readonly editor: Editor;
  readonly homework: HomeworkStrip;
  reference: Reference = { terms: [], answer: "", opponents: [] };
  readonly #results: Results;
  #stage: StageState = { activity: "idle" };
  #closed = false;

  constructor(
    private readonly link: Link,
    readonly draft: OpenDraft,
    desk: Desk,
  ) {
    this.#results = new Results(link);
    this.homework = new HomeworkStrip(link, draft);
    this.editor = new Editor(element("editor"), draft.content, {
      maxSource: desk.maxSource,
      terms: () => this.reference.terms,
      changed: (source) => this.#edited(source),
    });
    draft.events.add((event) => {
      if (event !== "replaced") return note(ELSEWHERE[event]);
      this.editor.replace(draft.content.source);
      this.#showDetails();
    });
    nameField.maxLength = MAX_DRAFT_NAME;
    nameField.oninput = () => draft.change({ name: nameField.value });
    games.onchange = () => {
      draft.change({ game: games.value });
      attempt(() => this.prepare());
    };
    fill(games, ...desk.botGames.map(({ id, title }) => option(id, `${title} bot`)));
    fill(opponents, option("random"));
    this.#showDetails();
  }

  get isBot(): boolean {
    return this.draft.content.game !== null;
  }

  /** Tells a new session of the draft, and shows what has become of it. */
  async prepare(): Promise<void> {
    const { name, game, language } = this.draft.content;
    const reference = await this.link.call("prepare", { game, language });
    const handedIn = await this.link.call("handedIn", { name, game });
    if (this.#closed) return;
    const chosen = opponents.value;
    const labelOf = ({ name, owner }: Reference["opponents"][number]): string =>
      owner === null ? name : `${name}, by ${owner}`;
    this.reference = reference;
    fill(opponents, ...reference.opponents.map((one) => option(one.name, labelOf(one))));
    if (reference.opponents.some((one) => one.name === chosen)) opponents.value = chosen;
    if (handedIn && !this.#stage.series) this.#results.showHandedIn(handedIn, game);
    await this.homework.load(game);
  }

  /** Returns whether the player has keys to press in the game. */
  async run(again?: { seed: number; seat: number }, against = opponents.value): Promise<boolean> {
    this.#showMistake(undefined);
    this.#stage = { ...this.#stage, mistake: undefined };
    await this.link.call("run", { draft: this.draft.content, against, again });
    return !this.isBot || against === ME;
  }

  async playSeries(): Promise<void> {
    if (!this.isBot) return;
    if (this.#stage.series?.running) return this.link.call("stopSeries", {});
    if (opponents.value === ME) throw new Error("Choose a bot to play 20 games against.");
    this.#showMistake(undefined);
    await this.link.call("series", { draft: this.draft.content, against: opponents.value });
  }

  async handIn(): Promise<void> {
    const { content } = this.draft;
    this.#showMistake(undefined);
    const answer = await this.homework
      .load(content.game)
      .then(() => this.link.call("handIn", { draft: content, assignment: this.homework.assignment }))
      .catch((error: Error) => error);
    if (this.#closed) return;
    // This stays under the code, since a passing note could leave a student sure that their homework is in.
    if (answer instanceof LinkDown) return this.#showMistake(UNCONFIRMED);
    if (answer instanceof Error)
      return this.#showMistake({ advice: "It was not handed in.", message: answer.message, line: null });
    if ("mistake" in answer) {
      const { advice } = answer.mistake;
      return this.#showMistake({ ...answer.mistake, advice: advice && `It was not handed in. ${advice}` });
    }
    const { name } = answer.handedIn;
    if (name !== this.draft.content.name) this.draft.change({ name });
    this.#showDetails();
    if (this.#stage.series?.running) await this.link.call("stopSeries", {});
    this.#results.showHandedIn(answer.handedIn, content.game);
    await this.homework.load(content.game);
  }

  showStage(stage: StageState): void {
    const last = this.#stage;
    const { series, mistake } = stage;
    const differs = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);
    this.#stage = stage;
    element("series").textContent = series?.running ? "Stop" : "Play 20";
    if (differs(mistake, last.mistake)) this.#showMistake(mistake);
    if (series?.mistake && differs(series.mistake, last.series?.mistake)) this.#showMistake(series.mistake);
    if (series && differs(series, last.series))
      this.#results.showSeries(series, ({ seed, seat }) => this.run({ seed, seat }, series.against));
    if (!series && last.series?.running) this.#results.clear();
  }

  close(): void {
    this.#closed = true;
    this.#showMistake(undefined);
    this.#results.clear();
    this.homework.close();
    this.draft.close();
    this.editor.destroy();
    nameField.value = "";
    fill(element("language"));
    for (const id of ["game", "versus", "series"]) element(id).hidden = true;
  }

  #edited(source: string): void {
    const id = this.isBot ? undefined : idIn(source);
    const renamed = id !== undefined && id !== idIn(this.draft.content.source);
    this.draft.change(renamed ? { source, name: id } : { source });
    if (renamed) this.#showDetails();
  }

  #showDetails(): void {
    const { name, game, language } = this.draft.content;
    if (nameField.value !== name) nameField.value = name;
    nameField.readOnly = !this.isBot;
    nameField.title = this.isBot
      ? "The bot's name, which all can see"
      : "To rename the game, change its id in the code";
    Object.assign(element("language"), { textContent: LANGUAGES[language].title, className: `tag ${language}` });
    games.value = game ?? "";
    for (const id of ["game", "versus", "series"]) element(id).hidden = !this.isBot;
  }

  #showMistake(mistake: Mistake | undefined): void {
    const { line, advice = "", message = "" } = mistake ?? {};
    const words = make("div", {}, paragraph(advice || message, "advice"), advice && paragraph(message, "detail"));
    fill(
      element("mistake"),
      !!line && button(`Line ${line}`, () => this.editor.goTo(line), "danger"),
      mistake && words,
    );
    this.editor.mark(mistake);
    if (mistake) element("mistake").scrollIntoView({ block: "nearest" });
    // The mending is done in the code.
    if (line && element("screen").contains(document.activeElement)) this.editor.goTo(line);
  }
}
