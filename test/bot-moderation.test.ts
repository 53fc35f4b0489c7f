import { gunzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { handInBot } from "../src/features/bots/store/ownership.ts";
import { CRASHING, LEFTMOST, playOnce, submitBot } from "./support/handed-in.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open } = useArcade({ ladders: false });

async function withModerator() {
  const arcade = await open();
  await arcade.run("name", { name: "mod" });
  expect((await admin(arcade, "grant", "mod")).status).toBe(0);
  return arcade;
}

/** The tables that have the text in any value, also compressed. */
function tablesWith({ store }, text) {
  const read = (value) => {
    const bytes = Buffer.from(value && typeof value === "object" ? value : String(value));
    return String(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes);
  };
  return store.read(async (database) => {
    const names = store.isPostgres
      ? sql`select tablename as name from pg_tables where schemaname = current_schema()`
      : sql`select name from sqlite_master where type = 'table'`;
    const found = [];
    for (const { name } of (await names.execute(database)).rows) {
      const { rows } = await sql`select * from ${sql.table(name)}`.execute(database);
      if (rows.flatMap(Object.values).some((value) => read(value).includes(text))) found.push(name);
    }
    return found.sort();
  });
}

test("a report keeps the source for the console, where a moderator removes the bot", async () => {
  const arcade = await withModerator();
  await submitBot(arcade, "ada", "rude", `// a rude remark\n${LEFTMOST}`);
  expect((await arcade.run("report bot rude its comments", { name: "bob" })).stdout).toContain("Thank you");
  await submitBot(arcade, "ada", "rude", LEFTMOST);
  const cy = arcade.ssh("bot show rude", { name: "cy" });
  await cy.choose("Report it");
  await cy.sees("What is wrong with it?");
  await cy.press(KEYS.enter);
  await cy.sees("Thank you");
  expect((await arcade.json(["admin", "reports"])).map(({ player, reporter }) => [player, reporter])).toEqual([
    ["ada", "bob"],
    ["ada", "cy"],
  ]);
  expect((await arcade.run("my-data export", { name: "bob" })).stdout).not.toContain("rude remark");
  const mod = arcade.ssh("admin console", { name: "mod" });
  await mod.choose("Reports");
  await mod.sees("1 │ // a rude remark");
  await mod.press(KEYS.enter);
  await mod.sees("All of it");
  await mod.press(KEYS.enter);
  await mod.choose("Remove the bot");
  await mod.choose("Remove it");
  await mod.sees("Closed report 1");
  expect(await arcade.json("bot list")).toEqual([]);
  expect(await tablesWith(arcade, "rude remark")).toEqual([]);
});

test("a moderator's removal is logged and told, and nobody else can remove another's bot", async () => {
  const arcade = await withModerator();
  await submitBot(arcade, "ada", "lefty", LEFTMOST);
  await submitBot(arcade, "other", "staff", LEFTMOST);
  await admin(arcade, "grant", "other");
  expect((await arcade.run("bot remove lefty", { name: "eve" })).stderr).toContain('belongs to "ada"');
  expect((await arcade.run("bot remove staff", { name: "mod" })).stderr).toContain("Only the host");
  expect((await arcade.run("bot remove lefty", { name: "mod" })).status).toBe(0);
  const removals = (await arcade.json(["admin", "log"])).filter(({ action }) => action === "bot remove");
  expect(removals).toMatchObject([{ actor: "mod", subject: "ada", detail: "lefty" }]);
  await arcade.ssh(undefined, { name: "ada" }).sees('A moderator has removed your bot "lefty"');
});

test("hiding takes a bot off the ladder and its pages, and unbanning brings it back", async () => {
  const arcade = await open();
  await submitBot(arcade, "ada", "lefty", LEFTMOST);
  await submitBot(arcade, "bob", "rival", LEFTMOST);
  const { replay } = await playOnce(arcade, "bob", "rival", "lefty");
  const { get } = pagesOf(arcade);
  const shown = async () =>
    [
      (await arcade.run("ladder connect4")).stdout,
      (await get("/ladder")).text,
      (await get("/bot?name=rival")).text,
      (await arcade.run(`replay export ${replay}`)).stdout,
      (await get("/bot?name=lefty")).status === 200 ? "lefty" : "",
    ].map((text) => text.includes("lefty"));
  await admin(arcade, "ban", "ada", "--hide");
  expect(await shown()).toEqual([false, false, false, false, false]);
  await arcade.web("bots?room=1", { name: "cy" }).sees("That bot is no longer here.");
  await admin(arcade, "unban", "ada");
  expect(await shown()).toEqual([true, true, true, true, true]);
});

test("erasing leaves no source, output or fault, except a file that another has handed in too", async () => {
  const arcade = await open();
  await submitBot(arcade, "ada", "crashy", CRASHING);
  await playOnce(arcade, "ada", "crashy");
  await arcade.run("report bot crashy", { name: "cy" });
  await submitBot(arcade, "ada", "crashy", LEFTMOST);
  await submitBot(arcade, "bob", "twin", LEFTMOST);
  expect(await tablesWith(arcade, "SECRET")).toEqual(["bot_logs", "evidence", "match_seats", "sources"]);
  await arcade.run("my-data erase --yes", { name: "ada" });
  expect(await tablesWith(arcade, "SECRET")).toEqual([]);
  expect(await tablesWith(arcade, "crashy")).toEqual([]);
  expect((await arcade.run("bot source twin", { name: "bob" })).stdout).toBe(LEFTMOST);
});

test("linking two players moves the bots, whose revisions are in the export", async () => {
  const arcade = await open();
  const sources = [LEFTMOST, `${LEFTMOST}// again\n`];
  for (const source of sources) await submitBot(arcade, "old", "lefty", source);
  const [code] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "new" })).stdout);
  await arcade.run(`link ${code}`, { name: "old" });
  expect(await arcade.json("bot list")).toMatchObject([{ name: "lefty", owner: "new" }]);
  expect(JSON.parse((await arcade.run("my-data export", { name: "new" })).stdout).botRevisions).toMatchObject(
    sources.map((source, index) => ({ bot: "lefty", revision: index + 1, language: "javascript", source })),
  );
});

test("revisions that pack well cannot make an export of any size", async () => {
  const arcade = await open();
  await submitBot(arcade, "ada", "lefty", LEFTMOST);
  const claim = { ownerId: 1, name: "lefty", game: "connect4" };
  const handIn = (version) =>
    handInBot(arcade.store, claim, { language: "python", source: String(version).padEnd(256 * 1024, "#") });
  for (let count = 0; count < 10; count++) await handIn(0);
  expect((await arcade.run("my-data export", { name: "ada" })).stdout.length).toBeLessThan(300 * 1024);
  for (let version = 1; version < 31; version++) await handIn(version);
  await expect(handIn(31)).rejects.toThrow("limit of 8 MB");
});

test("the console stops the handing in of code, and the ladder then offers none", async () => {
  const arcade = await open();
  const ada = arcade.ssh(undefined, { name: "ada" });
  await ada.choose("Bot ladder");
  await ada.sees("Hand in a bot");
  const host = arcade.local(["admin", "console"]);
  await host.choose("Settings");
  await host.choose("code");
  await host.choose("off");
  await ada.loses("Hand in a bot");
  expect((await arcade.json(["admin", "settings"])).code).toBe("off");
});
