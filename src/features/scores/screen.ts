import { formatNumber, modulo } from "../../base/numbers.ts";
import { quote, wrap } from "../../base/text.ts";
import { directionOf, isClick, keyName } from "../../terminal/input.ts";
import { noticeDialog, textDialog } from "../../ui/dialogs.ts";
import { drawBox } from "../../ui/frame.ts";
import { Menu, type MenuItem } from "../../ui/menu.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { watchReplay } from "../replays/commands.ts";
import { missingGameNote, tableTitle } from "./command.ts";
import { PERIOD_HINT, PeriodTabs } from "./period-tabs.ts";
import { topPlayers } from "./store/best-scores.ts";
import type { ScoreTable } from "./store/score-types.ts";
import { countTables, scoreTables } from "./store/scores.ts";

const PAGE = 100;
/** The rows above this row have the arrows. A click on their left or right half goes to the previous or next table. */
const TABLE_TOP = 4;

/** Shows one table at a time, starting with the most recently played. */
export async function browseScores(session: ArcadeSession): Promise<void> {
  const { store } = session.services;
  let count = await countTables(store, "", session.games);
  if (count === 0)
    return void (await session.screens.show(
      noticeDialog("High scores", "No scores yet. Finish a game, and yours is the first."),
    ));
  await session.screens.show<void>((view) => {
    let search = "";
    let index = 0;
    let table: ScoreTable | undefined;
    let items: MenuItem[] = [];
    const tabs = new PeriodTabs();
    const menu = new Menu(() => items);
    const watch = (game: string, replay: number): void =>
      view.run(() => session.screens.attempt(() => watchReplay(session, game, replay)));
    const loadPage = async (offset: number): Promise<void> => {
      const scores = table ? await topPlayers(store, table, tabs.period, PAGE + 1, offset) : [];
      const rows = scores.slice(0, PAGE).map(
        ({ rank, name, score, time, game, replay }): MenuItem => ({
          label: `${String(rank).padStart(3)}  ${name}`,
          detail: `${formatNumber(score)}   ${time.slice(0, 10)}`,
          color: rank === 1 ? "yellow" : undefined,
          choose: () => watch(game, replay),
        }),
      );
      const more: MenuItem = { label: "More…", color: "muted", choose: () => view.run(() => loadPage(offset + PAGE)) };
      items = [...items.slice(0, offset), ...rows, ...(scores.length > PAGE ? [more] : [])];
    };
    const turn = async (step: number): Promise<void> => {
      index = modulo(index + step, count);
      [table] = await scoreTables(store, { search, order: "last played", limit: 1, offset: index }, session.games);
      menu.selected = 0;
      await loadPage(0);
    };
    const find = async (): Promise<void> => {
      const prompt = "Words from a table's name, such as a game, a map or a date:";
      const words = await session.screens.show(
        textDialog({ title: "Find a table", prompt, value: search, accept: String }),
      );
      if (words === undefined) return;
      const found = await countTables(store, words, session.games);
      if (found === 0) return session.screens.notify(`No table has the words ${quote(words)}.`);
      search = words;
      count = found;
      await turn(-index);
    };
    view.run(() => turn(0));
    return {
      hints: [["←→", "table"], PERIOD_HINT, ["/", "find"], ["Enter", "replay"], ["↑↓", "choose"], ["Esc", "back"]],
      mouse: "clicks",
      help: [
        "Each game and setting has a table of its own, with each player's best. Every score has a replay to watch.",
      ],
      input(input) {
        const direction = directionOf(input);
        if (keyName(input) === "escape") view.close();
        else if (tabs.input(input)) view.run(() => turn(0));
        else if (keyName(input) === "/") view.run(find);
        else if (direction === "left" || direction === "right") view.run(() => turn(direction === "left" ? -1 : 1));
        else if (isClick(input) && input.y > 0 && input.y < TABLE_TOP)
          view.run(() => turn(2 * input.x < session.screens.body.width ? -1 : 1));
        else menu.input(input);
      },
      draw(window, theme) {
        const pane = window.centred(72, window.height);
        const color = session.games.find(({ id }) => id === table?.game)?.color ?? "faint";
        pane.centre(1, "HIGH SCORES", { fg: theme.accent, bold: true });
        pane.centre(2, `◂ ${index + 1} of ${formatNumber(count)}${search && ` with ${quote(search)}`} ▸`, {
          fg: theme.muted,
        });
        tabs.draw(pane.part(0, TABLE_TOP - 1), theme);
        const note = table && missingGameNote(session.games, table);
        const foot = note ? wrap(note, pane.width) : [""];
        for (const [y, line] of foot.entries()) pane.centre(pane.height - foot.length + y, line, { fg: theme.muted });
        menu.draw(
          drawBox(
            pane.part(0, TABLE_TOP, pane.width, pane.height - TABLE_TOP - foot.length),
            theme,
            table && tableTitle(session.games, table),
            theme[color],
          ),
          theme,
        );
        if (table && items.length === 0)
          pane.centre(TABLE_TOP + 2, "No scores yet. Be the first!", { fg: theme.muted });
      },
    };
  });
}
