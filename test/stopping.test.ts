import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, describe, expect, test } from "vitest";
import { fileWith } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { closeServers, generateKey, sshPlay, startServer } from "./support/server.ts";

afterAll(closeServers);

describe.concurrent("when the server is stopped", () => {
  test("an arena's scores are saved, and each player is told their own", async () => {
    const server = await startServer();
    const names = ["ada", "bob", "cat", "dan"];
    const players = await Promise.all(
      names.map((name) => sshPlay(server, "snake arena", { name, key: generateKey() })),
    );
    await players[0].sees(/(ada|bob|cat|dan) +[1-9]/);
    server.child.kill("SIGTERM");
    await Promise.all([server.exited, ...players.map((player) => player.exit())]);
    const told = players.flatMap(({ text }, index) => {
      const [, score] = /Your score of (\d+) is saved/.exec(text) ?? [];
      return score ? `${names[index]} ${score}` : [];
    });
    const saved = (await jsonHere(server.home, ["arcade", "scores"])).map(({ name, score }) => `${name} ${score}`);
    expect([saved.sort(), told.length > 0]).toEqual([told, true]);
  });

  test("all who play a large map are saved, and the map is stored once", async () => {
    const server = await startServer();
    const scenery = () => randomBytes(249).toString("hex");
    const map = Array.from({ length: 1000 }, () => `${scenery()}o${scenery()}\n`).join("");
    await runHere(server.home, ["game", "upload", fileWith("deep.txt", map)]);
    const size = () => statSync(join(server.home, "arcade.db")).size;
    const before = size();
    const players = await Promise.all(
      Array.from({ length: 12 }, () => sshPlay(server, "coinfall play deep --speed fast")),
    );
    await Promise.all(players.map((player) => player.sees(/Score [1-9]/)));
    server.child.kill("SIGTERM");
    await Promise.all([server.exited, ...players.map((player) => player.exit())]);
    expect(players.filter(({ text }) => text.includes("is saved"))).toHaveLength(12);
    expect(await jsonHere(server.home, ["arcade", "scores", "--limit", "20"])).toHaveLength(12);
    expect(size() - before).toBeLessThan(map.length);
    const { setup } = JSON.parse((await runHere(server.home, ["arcade", "replay", "export", "12"])).stdout);
    expect(`${setup.lines.join("\n")}\n`).toBe(map);
  });

  test("unsaved work in Paint is a draft", async () => {
    const server = await startServer();
    const tty = await sshPlay(server, "paint", { name: "ada", key: generateKey(), width: 120 });
    await tty.sees("Menu");
    tty.send("\r");
    await tty.sees("Enter finish");
    server.child.kill("SIGTERM");
    await Promise.all([server.exited, tty.exit()]);
    expect(tty.text).toContain("A draft of your drawing is saved.");
    const database = new Database(join(server.home, "arcade.db"));
    expect(database.prepare("select id from drafts").all()).toHaveLength(1);
    database.close();
  });

  test("a score that the database refuses is not called saved", async () => {
    const server = await startServer();
    const tty = await sshPlay(server, "snake --board B1x30|S1E29", { width: 200 });
    await tty.sees(/Score [1-9]/);
    const database = new Database(join(server.home, "arcade.db"));
    database.exec(
      "pragma busy_timeout = 9000; create trigger no before insert on scores begin select raise(abort, 'refused'); end",
    );
    database.close();
    server.child.kill("SIGTERM");
    await tty.exit();
    expect(tty.text).toMatch(/Your score of \d+ was not saved/);
  });
});
