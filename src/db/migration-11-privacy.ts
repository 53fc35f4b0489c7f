import type { MigrationStep } from "./migration-step.ts";

export const PRIVACY_STEPS: readonly MigrationStep[] = [];
