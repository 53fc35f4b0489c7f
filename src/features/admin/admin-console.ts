// The console acts only by running admin commands and showing their output.
import type { Command } from "commander";
import type { Listing } from "../../base/listing.ts";
import { wrap } from "../../base/text.ts";
import { type Answer, confirmDialog, runChoice, textDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { runProgram } from "../commands/command-line.ts";
import { type LobbyHeading, type LobbyItem, type Panel, runLobby, textPanel } from "../lobby/lobby.ts";

/** Lists are polled at this interval, which also picks up other processes' changes. */
const REFRESH_TIME = 2000;
const NOTICE_LINES = 2;
/** A long list begins with this many rows, and grows by as many at a time. */
export const LISTED = 100;

type Action = () => Promise<unknown>;

/** Actions by their labels. `false` leaves an action out of the menu. */
export type Actions = Readonly<Record<string, Action | false>>;

export function answersOf(actions: Actions): Answer<Action>[] {
  return Object.entries(actions).flatMap(([label, action]) => (action ? [[label, action] as const] : []));
}

export interface ConsoleRow extends LobbyItem {
  panel(): Panel | Promise<Panel>;
}

export function entry(
  label: string,
  about: string,
  run: () => Promise<unknown>,
  more: Partial<ConsoleRow> = {},
): ConsoleRow {
  return { label, run, panel: () => textPanel(label, about), ...more };
}

/** An entry that only opens a list, so that a browser's Forward may open the list again. */
export const listEntry: typeof entry = (label, about, run, more) =>
  entry(label, about, run, { ...more, repeatable: true });

export class AdminConsole {
  constructor(
    readonly session: ArcadeSession,
    readonly program: (session: ArcadeSession) => Command,
  ) {}

  /** Runs a command, given the words after `admin`. Put `--` before any word that a user typed. */
  async run(...words: string[]): Promise<true> {
    const { screens } = this.session;
    const console = this.session.console.transcript();
    await runProgram(this.program({ ...this.session, console }), ["admin", ...words]);
    const lines = console.text.trimEnd().split("\n");
    const width = screens.body.width;
    if (lines.length <= NOTICE_LINES) screens.notify(lines.join(" "));
    else {
      const wrapped = lines.flatMap((line) => (line.length <= width - 8 ? line : wrap(line, width - 8)));
      await screens.show(pickDialog("Done", wrapped, (label) => ({ label }), "", width));
    }
    return true;
  }

  /** Asks for a text, and runs the command that `words` builds from it. After a `Failure` the dialog stays open. */
  ask(title: string, prompt: string, words: (text: string) => string[], value = ""): Promise<unknown> {
    return this.session.screens.show(
      textDialog({ title, prompt, value, limit: 2000, accept: (text) => this.run(...words(text)) }),
    );
  }

  async confirm(title: string, warning: string, ...words: string[]): Promise<void> {
    if (await this.session.screens.show(confirmDialog(title, [warning], "Cancel", title))) await this.run(...words);
  }

  choose(title: string, actions: Actions, ...paragraphs: string[]): Promise<void> {
    return runChoice(this.session.screens, title, paragraphs, answersOf(actions));
  }

  /** A list that stops at a limit, and then ends with a row that raises the limit. */
  longList<Item>(
    title: string,
    tagline: string,
    load: (limit: number) => Promise<Listing<Item>>,
    rowOf: (item: Item) => ConsoleRow,
    empty?: string,
  ): Promise<void> {
    let limit = LISTED;
    const loadRows = async (): Promise<ConsoleRow[]> => {
      const { items, more } = await load(limit);
      // The key changes with the limit, so that the selection keeps its index and lands on the first new row.
      const further = entry("Show more", "The list goes on.", async () => (limit += LISTED), {
        key: `more ${limit}`,
        color: "muted",
      });
      return [...items.map(rowOf), ...(more ? [further] : [])];
    };
    return this.list(title, tagline, loadRows, empty);
  }

  /** A list that reloads its rows every `REFRESH_TIME`. */
  list(title: string, tagline: string, load: () => Promise<ConsoleRow[]>, empty = "Nothing here"): Promise<void> {
    const heading: LobbyHeading = { title, tagline, color: "orange" };
    const nothing: ConsoleRow = { label: empty, color: "muted", panel: () => ({ title: "", draw() {} }) };
    let rows: ConsoleRow[] = [];
    return runLobby<ConsoleRow>(this.session.screens, {
      heading,
      help: [tagline, 'All that is done here is also a command; see "arcade admin --help".'],
      async load() {
        rows = await load();
      },
      items: () => (rows.length > 0 ? rows : [nothing]),
      panel: (row) => (row ?? nothing).panel(),
      shown({ view, reload }) {
        const again = (): void => {
          reload();
          view.after(REFRESH_TIME, again);
        };
        view.after(REFRESH_TIME, again);
      },
    });
  }
}
