import { afterAll, expect, test } from "vitest";
import { eventually, json } from "../support/commands.ts";
import { closeServers, generateKey, sshConnect, sshPlay, startServer, webPlay } from "../support/server.ts";

afterAll(closeServers);

test("40 players behind one address get in and can place, and a refusal says why", async () => {
  const server = await startServer(["--per-address", "40"]);
  const ttys = await Promise.all(
    Array.from({ length: 40 }, (_, n) =>
      n % 2 ? sshPlay(server, undefined, { name: `p${n}`, key: generateKey() }) : webPlay(server),
    ),
  );
  await Promise.all(ttys.map((tty) => tty.sees("Quit")));
  await Promise.all(
    ttys.map((tty) =>
      tty
        .choose("Place")
        .then(() => tty.sees("READY"))
        .then(() => tty.send("x")),
    ),
  );
  await eventually(async () => (await json(server.home, ["arcade", "place", "history"])).length === 40);
  await expect(sshConnect(server)).rejects.toThrow(/limit of 40 connections/);
  expect(await (await webPlay(server)).exit()).toContain("--per-address");
});
