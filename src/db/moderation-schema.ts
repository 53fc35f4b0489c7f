import type { Generated } from "kysely";

export interface ModerationSchema {
  /** Names are as they were at the time, and the IDs let erasure find them. The local host has no `actor_id`. */
  host_log: {
    id: Generated<number>;
    time: number;
    actor: string;
    actor_id: number | null;
    action: string;
    subject: string;
    subject_id: number | null;
    detail: string;
  };
  /** Open reports only. `player_id` is the owner of what was reported. */
  reports: {
    id: Generated<number>;
    time: number;
    reporter_id: number;
    kind: string;
    subject: string;
    player_id: number | null;
    work_id: number | null;
    reason: string;
    /** The key in `evidence`. Empty for a reported name, which `subject` holds. */
    evidence: Generated<string>;
  };
  /** Copies of what open reports are about, gzipped. */
  evidence: { key: string; data: Uint8Array };
}
