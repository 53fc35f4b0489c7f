import { formatNumber, modulo } from "../base/numbers.ts";
import { GAMES } from "../games/index.ts";
import { replayScreen } from "../play/replay-screen.ts";
import { attempt } from "../session/attempt.ts";
import type { Session } from "../session/session.ts";
import { type Score, topScores } from "../store/scores.ts";
import { directionOf, keyName } from "../terminal/input.ts";
import { noticeDialog } from "../ui/dialogs.ts";
import { drawBox, page } from "../ui/frame.ts";
import { Menu } from "../ui/menu.ts";
import { storedRecording } from "./replays.ts";
import { orderedTables } from "./score-tables.ts";

const ROWS = 100;

export async function browseScores(session: Session): Promise<void> {
  const tables = await orderedTables(session);
  if (tables.length === 0)
    return void (await session.show(
      noticeDialog("High scores", "No scores yet. Finish a game, and yours is the first."),
    ));
  await session.show<void>((view) => {
    let index = 0;
    let scores: Score[] = [];
    let menu = new Menu(() => []);
    const watch = (replay: number): void =>
      view.run(() => attempt(session, async () => session.show(replayScreen(await storedRecording(session, replay)))));
    const turn = (step: number): void =>
      view.run(async () => {
        index = modulo(index + step, tables.length);
        const table = tables[index];
        scores = table ? await topScores(session.store, table, ROWS) : [];
        const items = scores.map(({ rank, name, score, time, replay }) => ({
          label: `${String(rank).padStart(3)}  ${name}`,
          detail: `${formatNumber(score)}   ${time.slice(0, 10)}`,
          color: rank === 1 ? ("yellow" as const) : undefined,
          choose: () => watch(replay),
        }));
        menu = new Menu(() => items);
      });
    turn(0);
    return {
      hints: [
        ["←→", "table"],
        ["↑↓", "choose"],
        ["Enter", "replay"],
        ["Esc", "back"],
      ],
      help: ["Each game and setting has a table of its own. Every score has a replay to watch."],
      input(input) {
        const direction = directionOf(input);
        if (keyName(input) === "escape") view.close();
        else if (direction === "left" || direction === "right") turn(direction === "left" ? -1 : 1);
        else menu.input(input);
      },
      draw(window, look) {
        const pane = page(window).centred(62, 23);
        const game = GAMES.find(({ id }) => id === scores[0]?.game);
        pane.centre(1, "HIGH SCORES", { fg: look.accent, bold: true });
        pane.centre(2, `◂ ${index + 1} of ${tables.length} ▸`, { fg: look.muted });
        const title = game ? `${game.title}: ${scores[0]?.setting}` : "";
        menu.draw(
          drawBox(pane.part(0, 4, pane.width, pane.height - 5), look, title, look[game?.color ?? "faint"]),
          look,
        );
      },
    };
  });
}
