import { afterAll, expect, test } from "vitest";
import { scratch } from "./support/commands.ts";
import { closeServers, generateKey, sshPlay, startServer } from "./support/server.ts";
import { closeTerminals, play } from "./support/tty.ts";

afterAll(() => [closeServers(), closeTerminals()]);

test.concurrent.each([
  ["locally", () => play(scratch(), ["arcade"], { env: { TERM: "dumb" } })],
  ["over SSH", async () => sshPlay(await startServer(), undefined, { key: generateKey(), term: "dumb" })],
])("TERM=dumb is named as the cause %s, without an escape code", async (_, open) => {
  const tty = await open();
  expect(await tty.exit()).toBe(1);
  expect(tty.output).toContain('TERM is "dumb"');
  expect(tty.output).not.toContain("\x1b");
});
