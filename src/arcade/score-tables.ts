import { GAMES } from "../games/index.ts";
import type { Session } from "../session/session.ts";
import { type ScoreTable, scoreTables } from "../store/scores.ts";

/** The tables that have scores, in the order of the menu. */
export async function orderedTables(session: Pick<Session, "store">, game?: string): Promise<ScoreTable[]> {
  const tables = await scoreTables(session.store, game);
  return GAMES.flatMap(({ id }) => tables.filter((table) => table.game === id));
}
