import type { Generated } from "kysely";

export interface PeopleSchema {
  /** A challenge that was not accepted stays for an hour, since the rate limits count it. */
  challenges: {
    id: Generated<number>;
    /** Null once the challenger is erased. */
    challenger_id: number | null;
    /** The challenger's IP address. */
    address: string | null;
    challenged_id: number;
    /** The ID of the rules, and the terms as JSON. */
    type: string;
    terms: string;
    status: "open" | "accepted" | "declined" | "withdrawn";
    made_at: number;
    /** A lease that the challenger's process renews, so that the challenge expires soon after that process dies. */
    open_until: number;
    /** The match's code, once the challenge is accepted. */
    code: string | null;
  };
  /** `address` is the muted player's IP address, which is kept for a day. */
  mutes: { player_id: number; muted_id: number; address: string | null; made_at: number };
}
