import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 20261225, numRuns: 150 });

// No test can reach a real data folder, and all that a file's tests made goes when they end.
const scratch = mkdtempSync(join(tmpdir(), "ttycade-test-"));
process.env.TEST_SCRATCH = scratch;
process.env.ARCADE_HOME = join(scratch, "home");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
