import type { Reference, Term } from "../../src/features/workshop/protocol.ts";
import type { DraftContent } from "../../src/features/workshop/store/draft.ts";
import { gameOwners, termsOf } from "./completion.ts";
import { type Child, make, openDialog, paragraph } from "./elements.ts";

const KEYS = [
  ["Ctrl+Enter", "Run"],
  ["Ctrl+Shift+Enter", "Play 20 games with a bot"],
  ["Ctrl+E", "Go from the code to the game, and back"],
  ["Ctrl+Space", "List what can come next"],
  ["Ctrl+F, Ctrl+Z", "Find, undo"],
  ["Esc, then Tab", "Leave the code for the buttons"],
  ["Esc in the game", "Its seats, bots and options"],
] as const;

/** What stands in backticks is code. */
function prose(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

function list(title: string, entries: readonly (readonly [string, string])[]): Child[] {
  const items = entries.flatMap(([term, about]) => [
    make("dt", {}, make("code", {}, term)),
    make("dd", {}, ...prose(about)),
  ]);
  return [make("h3", {}, title), make("dl", {}, ...items)];
}

function botHelp({ language }: DraftContent, { terms, answer }: Reference): Child[] {
  const python = language === "python";
  const pathOf = ({ owner, name }: Term): string =>
    [...(owner === "state" ? [] : [owner]), name].map((step) => (python ? `["${step}"]` : `.${step}`)).join("");
  return [
    paragraph(
      `At each of your turns, the arcade calls your function move with the state of the game. What you ${python ? "print" : "give to console.log"} is shown beside that move. Variables outside the function last through one game.`,
    ),
    ...list(
      "What move gets",
      terms.map((term) => [`state${pathOf(term)}`, term.about]),
    ),
    make("h3", {}, "What it returns"),
    paragraph(answer),
  ];
}

function gameHelp({ source }: DraftContent, { terms }: Reference): Child[] {
  const entries = (prefix: string, owners: readonly string[]): [string, string][] =>
    termsOf(terms, owners)
      .filter(({ about }) => about)
      .map(({ name, signature, about }) => {
        const parameters = [...signature.matchAll(/[(,] ?(\w+)\??:/g)].map(([, parameter]) => parameter);
        return [`${prefix}${name}${/^[(<]/.test(signature) ? `(${parameters.join(", ")})` : ""}`, about];
      });
  return [
    make(
      "p",
      {},
      ...prose(
        "A game is one object. `start` makes its state, `key` turns a key into a move, `move` and `tick` change the state, and `draw` paints it. Change a number, a colour or the title, and press Run: the game goes on from where it was.",
      ),
    ),
    ...list("The game", entries("", gameOwners(source))),
    ...list("Drawing", entries("canvas.", ["Canvas"])),
    ...list("A text's style", entries("", ["Style"])),
    paragraph(
      `The colours are ${termsOf(terms, ["Color"])
        .map(({ name }) => name)
        .join(", ")}.`,
    ),
    ...list("Chance", entries("random.", ["Random"])),
  ];
}

export function showHelp(content: DraftContent, reference: Reference): void {
  const isBot = content.game !== null;
  const text = make("div", { tabIndex: 0 }, ...(isBot ? botHelp : gameHelp)(content, reference), ...list("Keys", KEYS));
  openDialog(isBot ? "How a bot works" : "How a game works", { className: "help" }).show(text);
}
