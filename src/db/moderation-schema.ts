import type { Generated } from "kysely";

export interface ModerationSchema {
  /** Names are as they were at the time. The IDs are there so that they can be erased. The host at the machine has none. */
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
  /** Only the open ones. `player_id` is whose the thing is. */
  reports: {
    id: Generated<number>;
    time: number;
    reporter_id: number;
    kind: string;
    subject: string;
    player_id: number | null;
    work_id: number | null;
    reason: string;
    /** The key of its evidence. Empty for a name, which is all in `subject`. */
    evidence: Generated<string>;
  };
  /** Copies of what open reports are about, gzipped. */
  evidence: { key: string; data: Uint8Array };
}
