import { afterAll, expect, test } from "vitest";
import { closeServers, sshPlay, startRelay, startServer, webPlay } from "../support/server.ts";

afterAll(closeServers);

test("clients that stop reading for a minute get one repaint afterwards, and others play on", async () => {
  const server = await startServer();
  const relays = [await startRelay(server.sshPort), await startRelay(server.webPort)];
  const other = await sshPlay(server, "snake arena");
  const stalled = [
    await sshPlay({ sshPort: relays[0].port }, "snake arena"),
    await webPlay({ url: `http://127.0.0.1:${relays[1].port}/` }, { game: "snake", room: "arena" }),
  ];
  const everybody = [other, ...stalled];
  await Promise.all(everybody.map((tty) => tty.sees(/ 1:5[0-7]/)));
  for (const relay of relays) relay.stall();
  const before = everybody.map(({ output }) => output.length);
  await other.sees(/ 0:5[0-2]/, 120_000);
  for (const relay of relays) relay.flow();
  await Promise.all(everybody.map((tty) => tty.sees(/ 0:[45]\d/)));
  const [all, ...skipped] = everybody.map(({ output }, index) => output.length - before[index]);
  expect(Math.max(...skipped)).toBeLessThan(Math.min(30_000, all / 2));
});
