import type { MigrationStep } from "./migration-step.ts";

export const LISTS_STEPS: readonly MigrationStep[] = [];
