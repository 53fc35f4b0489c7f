import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 20261225, numRuns: 150 });

// Node would print this warning over a local player's screen.
process.removeAllListeners("warning").on("warning", (warning) => {
  if (warning.name === "MaxListenersExceededWarning") throw warning;
  console.warn(warning);
});

// In memory, a commit does not wait for the disk. The system tests need more room than a container has there.
const parent = process.env.TEST_IN_MEMORY && existsSync("/dev/shm") ? "/dev/shm" : tmpdir();

// No test can reach a real data folder, and all that a file's tests made goes when they end.
const scratch = mkdtempSync(join(parent, "ttycade-test-"));
process.env.TEST_SCRATCH = scratch;
process.env.ARCADE_HOME = join(scratch, "home");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
