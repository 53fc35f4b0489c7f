// The card under the game: a series of games, a bot's place on the ladder, or a game's link.

import type { HandedIn, Series } from "../../src/features/workshop/protocol.ts";
import { copyText, element } from "../dom.ts";
import { button, type Child, field, fill, labelled, make, note, paragraph, row } from "./elements.ts";
import type { Link } from "./link.ts";

const POLL_TIME = 1500;
const MARKS = { win: "W", draw: "D", loss: "L" };

export class Results {
  readonly #card = element("result");
  #poll: number | undefined;
  /** Tells an answer whether the card that asked for it still shows. */
  #shown = 0;

  constructor(private readonly link: Link) {}

  clear(): void {
    this.#show();
  }

  showSeries({ against, games, played, running }: Series, watch: (game: Series["played"][number]) => unknown): void {
    const count = (wanted: string): number => played.filter(({ result }) => result === wanted).length;
    const marks = Array.from({ length: games }, (_, index) => {
      const game = played[index];
      if (!game) return make("span", { className: "mark" });
      const label = `Watch game ${index + 1}, a ${game.result}${game.fault ? " by a fault" : ""}`;
      const mark = button(game.fault ? "!" : MARKS[game.result], () => watch(game), `mark ${game.result}`);
      return labelled(label, Object.assign(mark, { title: label, disabled: running }));
    });
    const rest = `${count("draw")} drawn, ${count("loss")} lost. Choose a game to watch it.`;
    this.#show(
      make("h2", {}, `Won ${count("win")} of ${played.length} against ${against}`),
      make("div", { className: "marks" }, ...marks),
      paragraph(running ? `Playing game ${played.length + 1} of ${games}…` : rest, "muted"),
    );
    this.#card.setAttribute("aria-busy", String(running));
  }

  showHandedIn(handedIn: HandedIn, game: string | null): void {
    const { name, revisions } = handedIn;
    const title = `Revision ${revisions[0]?.revision} of ${name} is in`;
    if (handedIn.kind === "game") this.#showGame(title, handedIn);
    else this.#showBot(title, handedIn);
    if (handedIn.kind === "game" ? handedIn.waiting : !handedIn.settled) this.#follow(handedIn, game);
  }

  #showBot(title: string, handedIn: HandedIn & { kind: "bot" }): void {
    const { name } = handedIn;
    const rows = handedIn.rows.map(({ rank, name: other, owner, rating }) => {
      const who = [make("bdi", {}, other), " ", make("small", {}, owner === null ? "built in" : `by ${owner}`)];
      const className = other === name && owner !== null ? "own" : "";
      return make("tr", { className }, make("td", {}, String(rank)), make("td", {}, ...who), make("td", {}, rating));
    });
    const words = make(
      "div",
      { className: "grow" },
      make("h2", {}, title),
      paragraph(handedIn.place, "place"),
      make(
        "p",
        { className: "muted" },
        handedIn.settled ? "on the ladder. " : "It is finding its place. ",
        make("a", { href: handedIn.path, target: "_blank" }, "Its games"),
      ),
    );
    this.#show(row(words, labelled("The ladder around it", make("table", {}, make("tbody", {}, ...rows)))));
  }

  #follow(known: HandedIn, game: string | null): void {
    const shown = this.#shown;
    this.#poll = setTimeout(async () => {
      const now = await this.link.call("handedIn", { name: known.name, game }).catch(() => known);
      if (shown !== this.#shown || !now) return;
      const unchanged = JSON.stringify(now) === JSON.stringify(known);
      if (unchanged) return this.#follow(known, game);
      // The new card has the same controls, and the focus stays on its own.
      const controls = (): HTMLElement[] => [...this.#card.querySelectorAll<HTMLElement>("a, button")];
      const focused = controls().indexOf(document.activeElement as HTMLElement);
      this.showHandedIn(now, game);
      controls()[focused]?.focus();
    }, POLL_TIME);
  }

  #showGame(title: string, { name: id, path, url, svg, status, unpublished }: HandedIn & { kind: "game" }): void {
    const publish = async (): Promise<void> => {
      this.showHandedIn(await this.link.call("publish", { id }), null);
      this.#card.querySelector<HTMLElement>(".copy")?.focus();
    };
    const invite = (name: string): Promise<void> => this.link.call("invite", { id, name }).then(note);
    const copy = (): void => note(copyText(url) ? "The link is copied." : "This browser does not let the page copy.");
    const words = make(
      "div",
      { className: "grow" },
      make("h2", {}, title),
      row(make("a", { href: path, target: "_blank", className: "url" }, url), button("Copy link", copy, "copy")),
      paragraph(unpublished ? "Friends can open the link once you publish it or invite them." : status, "muted"),
      unpublished && row(button("Publish", publish, "primary"), field("A player's name", "Invite", invite)),
    );
    // The arcade has made this picture from its own address and the game's ID.
    const code = make("div", { className: "code" });
    code.innerHTML = svg;
    this.#show(row(code, words));
  }

  #show(...content: Child[]): void {
    clearTimeout(this.#poll);
    this.#shown++;
    this.#card.removeAttribute("aria-busy");
    const closer =
      content.length > 0 &&
      labelled(
        "Hide this",
        button("✕", () => this.clear(), "quiet closer"),
      );
    fill(this.#card, ...content, closer);
  }
}
