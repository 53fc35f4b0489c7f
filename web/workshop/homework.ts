// The strip under a bot's code, which says what homework Hand in is for, and how that stands.

import type { Task } from "../../src/features/workshop/protocol.ts";
import { allowRefusal, element } from "../dom.ts";
import { fill, make, option, paragraph, row } from "./elements.ts";
import type { Link } from "./link.ts";
import type { OpenDraft } from "./open-draft.ts";

const POLL_TIME = { playing: 1500, waiting: 30_000 };
const LADDER_ONLY = "";
const SIGNS = { met: "✓", unmet: "✗", undecided: "○" };

/** A tab keeps each draft's choice, so that a reload never turns an experiment into the homework. */
function rememberedChoice(draftId: string, choice?: string): string | undefined {
  const key = `hand in ${draftId}`;
  try {
    if (choice !== undefined) sessionStorage.setItem(key, choice);
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return choice;
  }
}

export class HomeworkStrip {
  readonly #select = make("select", { onchange: () => this.choose(this.#select.value) });
  readonly #deadline = make("span", { className: "grow" });
  readonly #summary = make("summary");
  readonly #body = make("div");
  readonly #parts = [
    row(make("label", {}, "Hand in for ", this.#select), this.#deadline),
    make("details", { open: true }, this.#summary, this.#body),
  ];
  #tasks: readonly Task[] = [];
  /** It stays when its deadline passes, so that a late file is refused and never lands in another assignment. */
  #chosen: string | undefined;
  #game: string | null = null;
  #poll: number | undefined;
  #shown = "";

  constructor(
    private readonly link: Link,
    private readonly draft: OpenDraft,
  ) {
    this.#chosen = rememberedChoice(draft.id);
    // After a conflict, the draft has the ID of its copy.
    draft.events.add(() => rememberedChoice(draft.id, this.#chosen));
  }

  get assignment(): string | undefined {
    return this.#chosen || undefined;
  }

  choose(name: string): void {
    this.#chosen = name;
    rememberedChoice(this.draft.id, name);
    this.#show();
  }

  /** For a bot of that game. Unless the player has chosen, Hand in is for the open assignment that is due first. */
  async load(game: string | null): Promise<void> {
    this.#game = game;
    const all = game === null ? [] : await this.link.call("tasks", {});
    if (game !== this.#game) return;
    this.#tasks = all.filter((task) => task.game === game && (task.open || task.name === this.#chosen));
    if (this.#chosen !== LADDER_ONLY && !this.#tasks.some(({ name }) => name === this.#chosen))
      this.#chosen = this.#tasks[0]?.name;
    this.#show();
    clearTimeout(this.#poll);
    const wait = this.#tasks.some(({ playing }) => playing) ? POLL_TIME.playing : POLL_TIME.waiting;
    if (game !== null) this.#poll = setTimeout(() => allowRefusal(this.load(game)), wait);
  }

  close(): void {
    allowRefusal(this.load(null));
  }

  #show(): void {
    const state = JSON.stringify([this.#tasks, this.#chosen]);
    if (state === this.#shown) return;
    this.#shown = state;
    const strip = element("homework");
    const task = this.#tasks.find(({ name }) => name === this.#chosen);
    // Its parts stay in place, so that an update takes the focus from none of them.
    if (this.#tasks.length === 0) fill(strip);
    else if (!strip.contains(this.#select)) fill(strip, ...this.#parts);
    fill(this.#select, ...this.#tasks.map(({ name }) => option(name)), option(LADDER_ONLY, "the ladder only"));
    this.#select.value = this.#chosen ?? LADDER_ONLY;
    this.#deadline.textContent = task?.deadline ?? "";
    this.#summary.textContent = task?.standing ?? "Your homework stays as it is.";
    const goals = task?.goals.map(({ words, state }) => make("li", { className: state }, `${SIGNS[state]} ${words}`));
    fill(this.#body, !!task?.instructions && paragraph(task.instructions, "muted"), goals && make("ul", {}, ...goals));
  }
}
