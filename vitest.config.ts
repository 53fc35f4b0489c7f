import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { useCompiled } from "./test/support/compile.ts";

// The limits only end a test that hangs, so they leave room for a slow and busy machine.
const shared = { testTimeout: 120_000, hookTimeout: 120_000, setupFiles: ["test/support/setup.ts"] };

export default defineConfig({
  test: {
    // Some tests wait for real processes, so more workers than cores pay off. But each compiles the same code again.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      {
        plugins: [useCompiled],
        test: {
          ...shared,
          name: "main",
          isolate: false,
          include: ["src/**/*.test.ts", "test/*.test.ts"],
          env: { TEST_IN_MEMORY: "1" },
          globalSetup: "test/support/compile.ts",
          server: { deps: { external: [/\.cache\/compiled-/] } },
        },
      },
      {
        test: {
          ...shared,
          name: "postgres",
          include: [
            "src/db/**/*.test.ts",
            "src/{features,games}/*/store/**/*.test.ts",
            "src/session/{services,concurrent-writes,host-writes}.test.ts",
          ],
          exclude: ["**/sqlite.test.ts"],
          env: { TEST_POSTGRES: "1" },
        },
      },
      { test: { ...shared, name: "system", include: ["test/system/*.test.ts"], testTimeout: 600_000 } },
    ],
  },
});
