import type { Generated } from "kysely";

export interface BotSchema {
  /** Programs that players run on their own machines, and enter through their SSH connections. */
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
    /** Rises each time the bot is entered, which tells an earlier session that it has been replaced. */
    revision: Generated<number>;
    online_until: number;
  };
}
