import type { MigrationStep } from "./migration-step.ts";

export const EVENTS_STEPS: readonly MigrationStep[] = [];
