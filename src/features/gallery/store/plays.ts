import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";

/** Counts a stored game of each of these players, if it is one that has been handed in. */
export async function countPlays(database: Database, game: string, players: readonly (number | null)[]): Promise<void> {
  for (const player of new Set(players)) {
    if (player === null) continue;
    await sql`insert into game_players (game, player_id, plays)
      select outside_games.id, players.id, 1 from outside_games, players where outside_games.id = ${game} and players.id = ${player}
      on conflict (game, player_id) do update set plays = game_players.plays + 1`.execute(database);
  }
}
