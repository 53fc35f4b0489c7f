import type { Generated } from "kysely";
import type { Language } from "./bot-schema.ts";

export interface GameSchema {
  /** Games that players have handed in. The ID stays its author's, also once the game is removed. An example has no author. */
  outside_games: { id: string; author_id: number | null; remix_of: string | null; created_at: number };
  /** Each file of a game from outside. One that `--plugin` named has the revision 0 and no owner. */
  game_revisions: {
    id: Generated<number>;
    /** The game's ID. */
    name: string;
    revision: number;
    owner_id: number | null;
    /** Files with the same `rules_hash` share one, and with it their score tables. */
    version: number;
    rules_hash: string;
    /** These two are null once the game is removed. */
    source_hash: string | null;
    manifest: string | null;
    language: Language;
    /** One of `PUBLISHED`. */
    published: Generated<number>;
    /** Why it is not public, as the bits of `HIDDEN_REASON`. */
    held: Generated<number>;
    created_at: number;
  };
  /** What each player has to do with a handed-in game. `liked` and `invited` are 0 or 1. */
  game_players: {
    game: string;
    player_id: number;
    plays: Generated<number>;
    liked: Generated<number>;
    invited: Generated<number>;
  };
}
