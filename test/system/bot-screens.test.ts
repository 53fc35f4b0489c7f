import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { readExample } from "../../src/base/assets.ts";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { json, run, scratch } from "../support/commands.ts";
import { CRASHING } from "../support/handed-in.ts";
import { startPostgres } from "../support/postgres.ts";
import { closeServers, startServer } from "../support/server.ts";

afterEach(closeServers);

test.each([
  ["desktop", DESKTOP],
  ["phone", PHONE],
])("with only a browser on a %s, a starter is downloaded, mended and handed in", async (_, device) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const { page, sees, touch, problems } = await openPage(browser, `${server.url}bots?room=connect4`, device);
  const download = async (file) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: file }).click()]);
    return readFileSync(await saved.path(), "utf8");
  };
  const path = join(scratch(), "mini.py");
  const handIn = async (source) => {
    writeFileSync(path, source);
    const button = page.getByRole("button", { name: "Choose a file" });
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
    await chooser.setFiles(path);
    await sees("Name your bot");
    await page.locator(".xterm textarea").press("Enter");
  };
  await touch("Get a starter");
  expect(await download("server.mjs")).toBe(readExample("connect4-bot.mjs"));
  const mended = `${await download("bot.py")}${"# é\n".repeat(50_000)}`;
  await page.goBack();
  await touch("Hand in a bot");
  await handIn("def move(state)\n");
  await sees(/line 1:/);
  await touch("OK");
  await handIn(mended);
  await sees("revision 1, python");
  await page.reload();
  await touch("Read the source");
  expect(await download("mini.py")).toBe(mended);
  await page.goto(`${server.url}ladder?game=connect4`);
  await page.getByText("★ yours").waitFor();
  expect(problems).toEqual([]);
});

test("a backup and a copy to PostgreSQL carry a bot's source, games and logs", async () => {
  const [home, restored, postgres] = [scratch(), scratch(), await startPostgres()];
  onTestFinished(() => postgres.remove());
  const bot = (folder, words, options) => run(folder, ["arcade", "bot", ...words.split(" ")], options);
  await bot(home, "submit - --name crashy --game connect4 --language python", { input: CRASHING });
  await bot(home, "play --game connect4 --bot crashy --bot random --games 1");
  const [backup, url] = [join(scratch(), "backup.db"), await postgres.newDatabase()];
  await run(home, ["arcade", "admin", "backup", backup]);
  await run(restored, ["arcade", "admin", "restore", backup]);
  expect((await run(home, ["arcade", "admin", "copy", "--to", url])).stderr).toBe("");
  const log = await json(home, ["arcade", "bot", "log", "crashy", "1"]);
  expect(log.traceback).toContain("SECRET-fault");
  for (const [folder, ...options] of [[restored], [scratch(), "--database", url]]) {
    expect((await run(folder, ["arcade", "bot", "source", "crashy", ...options])).stdout).toBe(CRASHING);
    expect(await json(folder, ["arcade", "bot", "log", "crashy", "1", ...options])).toEqual(log);
  }
});
