import type { Generated } from "kysely";

export type Language = "python" | "javascript" | "typescript";

export type LogKind = "ladder" | "homework" | "other";

export interface BotSchema {
  /** Code that players have handed in, by its SHA-256. `data` is gzipped, and `size` counts the bytes before that. */
  sources: { hash: string; data: Uint8Array; size: number };
  /** Programs that players hand in, or run on their own machines and enter through their SSH connections. */
  bots: {
    id: Generated<number>;
    name: string;
    /** Null once the name is free again. The row stays for the games that the bot played. */
    name_key: string | null;
    /** The real name while the owner is hidden; `name` is then neutral. Erasing the owner sets this to `ERASED_NAME`. */
    hidden_name: string | null;
    game: string;
    owner_id: number;
    /** The node that holds the bot's connection. Null once the owner has disconnected, but not cleared if the node stops. */
    node: string | null;
    /** Rises each time the bot is entered or handed in, which tells an earlier session that it has been replaced. */
    claim: Generated<number>;
    /** Its newest revision, or 0 for a bot that runs on its owner's machine. */
    revision: Generated<number>;
    online_until: number;
  };
  /** `rating` is the last that the revision had on the ladder. */
  bot_revisions: {
    bot_id: number;
    revision: number;
    source_hash: string;
    language: Language;
    created_at: number;
    rating: number | null;
  };
  /** `data` is a gzipped `BotLog`. A game of the ladder is deleted with its last log. */
  bot_logs: { match_id: number; seat: number; bot_id: number; kind: LogKind; data: Uint8Array };
  /** For a bot, `claim` is the one that played last. `due` counts the games that are left until its place is settled. */
  ladder_ratings: {
    game: string;
    version: number;
    competitor: string;
    claim: number;
    mu: number;
    sigma: number;
    games: number;
    due: number;
    /** JSON: its games against each built-in bot. */
    meetings: string;
    /** Milliseconds of its own for a game. */
    pace: number;
  };
}
