import type { Generated } from "kysely";

export interface BotSchema {
  /** Programs that players run on their own machines, and enter through their SSH connections. */
  bots: {
    id: Generated<number>;
    name: string;
    /** Null once its name is free again. The row stays for the games that it played. */
    name_key: string | null;
    /** The real name while its owner is hidden, when `name` is a neutral one. Erasing them sets it to `ERASED_NAME`. */
    hidden_name: string | null;
    game: string;
    owner_id: number;
    /** The process that has its connection. It is null once its owner has hung up, and stays if that process stops. */
    node: string | null;
    /** Rises each time that it is entered, which tells an earlier terminal that it has been replaced. */
    revision: Generated<number>;
    online_until: number;
  };
}
