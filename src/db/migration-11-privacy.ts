import type { MigrationStep } from "./migration-step.ts";

export const PRIVACY_STEPS: readonly MigrationStep[] = [
  // A player who was erased during a rated match was rated when it ended. An empty hidden name marks the erased.
  "delete from ratings where player_id in (select id from players where hidden_name = '')",
];
