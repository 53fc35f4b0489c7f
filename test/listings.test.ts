import { expect, test } from "vitest";
import { writeLog } from "../src/features/moderation/store/log.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

test("every list says so when its limit leaves something out, and only then", async () => {
  const arcade = await open();
  for (const name of ["ada", "bob"]) {
    const players = ["ada", "bob"].map((name) => arcade.ssh("connect4 quick", { name }));
    await players[1].sees(/Your move| to move/);
    for (const column of "1212121") {
      await clock.until(() => players.some(({ text }) => text.includes("Your move")));
      await players.find(({ text }) => text.includes("Your move")).press(column);
      await clock.advance(1000);
    }
    for (const player of players) player.hangUp();
    await arcade.run(`coinfall upload - --name ${name}`, { name, input: "o\n" });
    await arcade.ssh("coinfall play ada", { name }).sees("Play again");
    await arcade.run("report name ada", { name });
    await admin(arcade, "grant", name);
  }
  await arcade.store.write((database) =>
    database
      .insertInto("bots")
      .values(["one", "two"].map((name) => ({ name, name_key: name, game: "connect4", owner_id: 1, online_until: 0 })))
      .execute(),
  );
  const lists = ["bot list", "scores coinfall", "connect4 ratings", "connect4 history"];
  for (const list of [...lists, "admin matches", "admin works", "admin reports", "admin log"]) {
    const cut = await arcade.run(`${list} --limit 1 --json`, { name: "ada" });
    expect([JSON.parse(cut.stdout).length, cut.stderr], list).toEqual([1, expect.stringContaining("more than 1;")]);
    const whole = await arcade.run(`${list} --limit 2 --json`, { name: "ada" });
    expect([JSON.parse(whole.stdout).length, whole.stderr], list).toEqual([2, ""]);
  }
});

test("a long list of the console goes on where it stopped", async () => {
  const arcade = await open();
  for (let number = 1; number <= 101; number++)
    await writeLog(arcade.store, { actor: "host", action: "kick", subject: `pupil ${number}.`, detail: "" });
  const host = arcade.local(["admin", "console"]);
  for (const label of ["More", "Log"]) await host.choose(label);
  await host.sees("pupil 101.");
  await host.press("\x1b[F");
  await host.sees("▸ Show more");
  await host.press(KEYS.enter);
  await host.sees("▸ kick pupil 1.");
  expect(host.text).not.toContain("Show more");
});
