import type { Generated } from "kysely";

export interface PeopleSchema {
  /** One that was not accepted stays for an hour, since the limits count it. */
  challenges: {
    id: Generated<number>;
    /** Null once they are erased. */
    challenger_id: number | null;
    /** Where the challenger came from. */
    address: string | null;
    challenged_id: number;
    /** The ID of the rules, and the terms as JSON. */
    type: string;
    terms: string;
    status: "open" | "accepted" | "declined" | "withdrawn";
    made_at: number;
    /** The challenger keeps moving this on, so that it runs out soon after their process has died. */
    open_until: number;
    /** The code of its match, once it is accepted. */
    code: string | null;
  };
  /** `address` is where the muted player came from. It is kept for a day. */
  mutes: { player_id: number; muted_id: number; address: string | null; made_at: number };
}
