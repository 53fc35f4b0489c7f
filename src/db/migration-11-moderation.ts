import type { MigrationStep } from "./migration-step.ts";

export const MODERATION_STEPS: readonly MigrationStep[] = [];
