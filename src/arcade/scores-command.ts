import { Argument, type Command } from "commander";
import { formatTable } from "../formats/table.ts";
import { GAMES } from "../games/index.ts";
import { wholeNumber } from "../play/options.ts";
import type { Session } from "../session/session.ts";
import { type Score, topScores } from "../store/scores.ts";
import { orderedTables } from "./score-tables.ts";

/** The best of each table, a list for each. */
export async function allScores(
  session: Pick<Session, "store">,
  game: string | undefined,
  limit: number,
): Promise<Score[][]> {
  const lists: Score[][] = [];
  for (const table of await orderedTables(session, game)) lists.push(await topScores(session.store, table, limit));
  return lists;
}

function formatScores(scores: readonly Score[]): string {
  const title = GAMES.find(({ id }) => id === scores[0]?.game)?.title;
  const rows = scores.map(({ rank, name, score, time, replay }) => [rank, name, score, time.slice(0, 10), replay]);
  return `${title}: ${scores[0]?.setting}\n${formatTable(["RANK", "NAME", "SCORE", "DATE", "REPLAY"], rows)}`;
}

export function defineScoresCommand(program: Command, session: Session): void {
  program
    .command("scores")
    .description("list the high scores of each game and setting")
    .addArgument(new Argument("[game]", "only this game").choices(GAMES.map(({ id }) => id)))
    .option("--limit <n>", "rows of each table", wholeNumber(1, 1000), 10)
    .option("--json", "print JSON")
    .action(async (game: string | undefined, { limit, json }: { limit: number; json?: boolean }) => {
      const lists = await allScores(session, game, limit);
      const none = GAMES.find(({ id }) => id === game)?.unscored ?? "No scores yet.";
      if (json) session.printJson(lists.flat());
      else session.print(lists.length === 0 ? none : lists.map(formatScores).join("\n\n"));
    });
}
