import { Failure } from "../base/failure.ts";
import { clamp } from "../base/numbers.ts";
import { textWidth, wrap } from "../base/text.ts";
import { directionOf, isClick, keyName, wheelOf } from "../terminal/input.ts";
import { drawDialog, drawParagraph, keysLabel } from "./frame.ts";
import { describeSteering, type KeyMap } from "./key-map.ts";
import { FLEX, rows } from "./layout.ts";
import { Menu } from "./menu.ts";
import type { Hint, Screen, ScreenMaker } from "./screen.ts";
import { TextField } from "./text-field.ts";

const WIDTH = 52;
/** A click scrolls the help by this many rows, and at its end closes it. */
const CLICK_SCROLL = 10;

function linesOf(paragraphs: readonly string[], width: number): string[] {
  return paragraphs.flatMap((paragraph) => [...wrap(paragraph, width), ""]);
}

/** A row of a dialog: the label that the player reads, and the value that the caller gets. */
export type Answer<Value> = readonly [label: string, value: Value];

/** Shows some paragraphs above a menu of answers, and closes with the chosen answer's value. Esc gives undefined. */
export function answerDialog<const Value>(
  title: string,
  paragraphs: readonly string[],
  answers: readonly Answer<Value>[],
): ScreenMaker<Value | undefined> {
  return (view) => {
    const menu = new Menu(() => answers.map(([label, value]) => ({ label, choose: () => view.close(value) })));
    return {
      overlay: true,
      mouse: "clicks",
      hints: [...(answers.length > 1 ? [["↑↓", "choose"] as const] : []), ["Enter", "confirm"], ["Esc", "back"]],
      input: (input) => (keyName(input) === "escape" ? view.close(undefined) : menu.input(input)),
      draw(pane, theme) {
        const width = Math.min(WIDTH, pane.width - 6);
        const lines = linesOf(paragraphs, width);
        const height = menu.heightAt(width, pane.height - 2);
        const inside = drawDialog(pane, theme, title, width, lines.length + height);
        const [words, list] = rows(inside, [FLEX, height]);
        for (const [y, line] of lines.entries()) words.text(0, y, line, { fg: theme.text });
        menu.draw(list, theme);
      },
    };
  };
}

/** Shows an `answerDialog` whose values are actions, and runs the chosen action once the dialog has closed. */
export async function runChoice(
  screens: { show<Result>(make: ScreenMaker<Result>): Promise<Result> },
  title: string,
  paragraphs: readonly string[],
  actions: readonly Answer<() => unknown>[],
): Promise<void> {
  const action = await screens.show(answerDialog(title, paragraphs, actions));
  await action?.();
}

/** A question whose first answer, like Esc, is no. */
export function confirmDialog(
  title: string,
  paragraphs: readonly string[],
  no: string,
  yes: string,
): ScreenMaker<boolean | undefined> {
  return answerDialog(title, paragraphs, [
    [no, false],
    [yes, true],
  ]);
}

export function noticeDialog(title: string, ...paragraphs: string[]): ScreenMaker<unknown> {
  return answerDialog(title, paragraphs, [["OK", true]]);
}

/** What to tell a player, and the code in it that they must keep. */
export interface CodeNotice {
  readonly lines: readonly string[];
  readonly code?: string;
}

/** A browser gets a button that copies the code. In a terminal, the mouse stays free for selecting it. */
export function codeDialog(title: string, { lines, code }: CodeNotice): ScreenMaker<unknown> {
  return (view) => ({
    ...noticeDialog(title, ...lines)(view),
    mouse: view.inBrowser ? "clicks" : "none",
    handouts: code === undefined ? [] : [{ kind: "text", text: code }],
  });
}

/** Shows a text while slow work runs, and swallows keys meanwhile. Esc aborts the work. */
export function busyDialog<Result>(
  text: string,
  work: (signal: AbortSignal) => Promise<Result>,
): ScreenMaker<Result | undefined> {
  return (view) => {
    work(view.signal).then(view.close, view.fail);
    return {
      mouse: "clicks",
      hints: [["Esc", "back"]],
      input: (input) => void (keyName(input) === "escape" && view.close(undefined)),
      draw: (pane, theme) => void pane.centre(pane.height >> 1, text, { fg: theme.muted }),
    };
  };
}

interface Question<Result> {
  readonly title: string;
  readonly prompt: string;
  readonly value?: string;
  readonly limit?: number;
  /** A `Failure` from this is shown, and the question stays open. */
  accept(text: string): Result | Promise<Result>;
}

export function textDialog<Result>(question: Question<Result>): ScreenMaker<Result | undefined> {
  return (view) => {
    const field = new TextField(question.value ?? "", question.limit ?? 200);
    let problem = "";
    let busy = false;
    const submit = async (): Promise<void> => {
      busy = true;
      try {
        view.close(await question.accept(field.value));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        problem = error.message;
      }
      busy = false;
    };
    return {
      overlay: true,
      takesText: true,
      pad: { kind: "text" },
      hints: [
        ["Enter", "confirm"],
        ["Ctrl+U", "clear"],
        ["Esc", "back"],
      ],
      input(input) {
        if (busy) return;
        if (keyName(input) === "escape") view.close(undefined);
        else if (keyName(input) === "enter") view.run(submit);
        else field.input(input);
      },
      draw(pane, theme) {
        const width = Math.min(WIDTH, pane.width - 6);
        const height = wrap(question.prompt, width).length + 2 + (problem ? wrap(problem, width).length + 1 : 0);
        const inside = drawDialog(pane, theme, question.title, width, height);
        const y = drawParagraph(inside, 0, question.prompt, { fg: theme.text }) + 1;
        field.draw(inside.part(0, y, width, 1), theme);
        drawParagraph(inside, y + 2, problem, { fg: theme.red, bold: true });
      },
    };
  };
}

/**
 * A screen's explanation and all its keys. `keys` is left out where no letters steer. The help covers the screen, so
 * that a player cannot use the pause to study the board.
 */
export function helpDialog(screen: Screen, keys?: KeyMap): ScreenMaker<void> {
  const paragraphs = [...(screen.help ?? []), ...(keys ? describeSteering(keys, screen.hints) : [])];
  return (view) => {
    const hints: readonly Hint[] = view.inBrowser ? screen.hints : [...screen.hints, ["Ctrl+C", "quit"]];
    let scroll = 0;
    let overflow = 0;
    return {
      takesText: true,
      mouse: "clicks",
      hints: [
        ["↑↓", "scroll"],
        ["Esc", "back"],
      ],
      input(input) {
        const direction = directionOf(input);
        const step = direction ? (direction === "up" ? -1 : 1) : wheelOf(input);
        if (step !== 0) scroll = clamp(scroll + step, 0, overflow);
        else if (isClick(input) && scroll < overflow) scroll = Math.min(scroll + CLICK_SCROLL, overflow);
        else if ((input.type === "key" && input.name !== "ctrl+c") || isClick(input)) view.close();
      },
      draw(pane, theme) {
        const width = Math.min(66, pane.width - 6);
        const text = linesOf(paragraphs, width);
        const inside = drawDialog(pane, theme, "Help", width, text.length + hints.length);
        overflow = Math.max(0, text.length + hints.length - inside.height);
        const top = -Math.min(scroll, overflow);
        const column = Math.max(...hints.map(([keys]) => textWidth(keysLabel(keys, theme)))) + 2;
        for (const [y, line] of text.entries()) inside.text(0, top + y, line, { fg: theme.text });
        for (const [y, [keys, action]] of hints.entries()) {
          inside.text(0, top + text.length + y, keysLabel(keys, theme), { fg: theme.accent, bold: true });
          inside.text(column, top + text.length + y, action, { fg: theme.text });
        }
        if (scroll < overflow)
          pane.text(inside.left + inside.width - 3 - pane.left, inside.top + inside.height - pane.top, " ▼ ", {
            fg: theme.accent,
          });
      },
    };
  };
}
