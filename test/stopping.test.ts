import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import Database from "libsql";
import { describe, expect, test } from "vitest";
import { fileWith } from "./support/commands.ts";
import { useArcade } from "./support/kit.ts";

describe("when the server is stopped", () => {
  const { open, restart } = useArcade();

  test("an arena's scores are saved, and each player is told their own", async () => {
    let arcade = await open();
    const names = ["ada", "bob", "cat", "dan"];
    const players = names.map((name) => arcade.ssh("snake arena", { name }));
    await players[0].sees(/(ada|bob|cat|dan) +[1-9]/);
    arcade = await restart(arcade);
    const told = players.flatMap(({ text }, index) => {
      const [, score] = /Your score of (\d+) is saved/.exec(text) ?? [];
      return score ? `${names[index]} ${score}` : [];
    });
    const saved = (await arcade.json(["scores"])).map(({ name, score }) => `${name} ${score}`);
    expect([saved.sort(), told.length > 0]).toEqual([told, true]);
  });

  test("all who play a large map are saved, and the map is stored once", async () => {
    let arcade = await open();
    const scenery = () => randomBytes(249).toString("hex");
    const map = Array.from({ length: 1000 }, () => `${scenery()}o${scenery()}\n`).join("");
    await arcade.run(["coinfall", "upload", fileWith("deep.txt", map)]);
    const size = () => statSync(arcade.store.sqlitePath).size;
    const before = size();
    const players = Array.from({ length: 12 }, () => arcade.ssh("coinfall play deep --speed fast", { guest: true }));
    for (const player of players) await player.sees(/Score [1-9]/);
    arcade = await restart(arcade);
    expect(players.filter(({ text }) => text.includes("is saved"))).toHaveLength(12);
    expect(await arcade.json(["scores", "--limit", "20"])).toHaveLength(12);
    expect(size() - before).toBeLessThan(map.length);
    const { setup } = JSON.parse((await arcade.run(["replay", "export", "12"])).stdout);
    expect(`${setup.lines.join("\n")}\n`).toBe(map);
  });

  test("unsaved work in Paint is a draft", async () => {
    const arcade = await open();
    const tty = arcade.ssh("paint", { name: "ada", width: 120 });
    await tty.sees("Menu");
    tty.send("\r");
    await tty.sees("Enter finish");
    await arcade.close();
    expect(tty.text).toContain("A draft of your drawing is saved.");
    const database = new Database(arcade.store.sqlitePath);
    expect(database.prepare("select id from drafts").all()).toHaveLength(1);
    database.close();
  });

  test("a score that the database refuses is not called saved", async () => {
    const arcade = await open();
    const tty = arcade.ssh("snake --board B1x30|S1E29", { width: 200 });
    await tty.sees(/Score [1-9]/);
    const database = new Database(arcade.store.sqlitePath);
    database.exec(
      "pragma busy_timeout = 9000; create trigger no before insert on scores begin select raise(abort, 'refused'); end",
    );
    database.close();
    await arcade.close();
    await tty.exit();
    expect(tty.text).toMatch(/Your score of \d+ was not saved/);
  });

  test("work that the stop cuts short is not logged as an error", async () => {
    const arcade = await open();
    await arcade.close();
    const bug = new Error("A bug.");
    for (const error of [arcade.services.closed.reason, bug]) arcade.services.onFault(error);
    expect(arcade.faults.splice(0)).toEqual([bug]);
  });
});
