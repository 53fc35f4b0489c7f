import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { eventually } from "./support/commands.ts";
import { closeServers, sshPlay, sshRun, startServer } from "./support/server.ts";

afterAll(closeServers);

test("addresses as people type them get the page or a plain refusal", async () => {
  const server = await startServer();
  const statusOf = async (path) => (await fetch(server.url + path)).status;
  expect(await (await fetch(`${server.url}snake/`)).text()).toContain('data-game="snake"');
  expect((await fetch(`${server.url}scores/?game=Snake`)).url).toBe(`${server.url}scores?game=Snake`);
  expect(await statusOf("drawing.png?name=%00")).toBe(404);
  expect(await statusOf("scores?search=%00")).toBe(200);
  expect(await statusOf("scores?page=0")).toBe(400);
  expect((await fetch(`${server.url}place.txt`)).headers.get("content-type")).toBe("text/plain; charset=utf-8");
});

test("a game's scores are found by its name in any case", async () => {
  const server = await startServer();
  const tty = await sshPlay(server, "snake --board B1x2|S1E1", { name: "ada" });
  await tty.sees("YOU WIN");
  const read = async (path) => (await fetch(server.url + path)).text();
  await eventually(async () => (await read("scores?game=Snake")).includes("ada"));
  expect(JSON.parse(await read("scores.json?game=SNAKE"))).toMatchObject([{ game: "snake" }]);
});

test("a damaged database is named in the log, and to no visitor", async () => {
  const server = await startServer();
  writeFileSync(join(server.home, "arcade.db"), "x".repeat(8192));
  for (const path of ["scores", "scores.json", "gallery", "place.png", "drawing.png?id=1"]) {
    const response = await fetch(server.url + path);
    expect([response.status, await response.text()]).toEqual([503, "The arcade cannot answer that right now.\n"]);
  }
  expect(await sshRun(server, "scores")).toMatchObject({ status: 1, stderr: "Cannot use the database just now.\n" });
  await eventually(() => server.stderr.includes("arcade.db is damaged"));
});
