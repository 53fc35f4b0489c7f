import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually, json, run, scratch } from "../support/commands.ts";
import { closeServers, generateKey, sshRun, startServer } from "../support/server.ts";

afterEach(closeServers);

test("on a phone, a game of the gallery moves, is liked and remixed, and a backup has all that", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const ada = { key: generateKey(), name: "ada" };
  const source = readFileSync("examples/reversi.mjs", "utf8").replace('id: "reversi"', 'id: "discs"');
  await sshRun(server, "games submit -", { ...ada, input: source });
  await sshRun(server, "games publish discs", ada);

  const { page, sees, touch, problems } = await openPage(browser, `${server.url}games?search=discs+ada`, PHONE);
  const pictures = new Set();
  await eventually(
    async () => pictures.add(await page.locator("canvas").evaluate((canvas) => canvas.toDataURL())).size > 2,
    () => "the preview to move",
  );
  await page.getByRole("heading", { name: "by ada" }).getByRole("link").tap();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Remix it", exact: true }).tap(),
  ]);
  const remix = join(scratch(), saved.suggestedFilename());
  await saved.saveAs(remix);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

  await page.getByRole("link", { name: "Like or report" }).tap();
  await page.waitForURL(/browse/);
  await touch("Like");
  await sees("1 like");
  await page.goto(`${server.url}browse`);
  await touch("Hand in a game");
  const button = page.getByRole("button", { name: "Choose a file" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.tap()]);
  await chooser.setFiles(remix);
  await sees("discs-2 · revision 1 · private");
  await sees("A remix of Reversi by ada");
  expect(problems).toEqual([]);

  const [backup, restored] = [join(scratch(), "backup"), scratch()];
  await server.admin("backup", backup);
  await run(restored, ["arcade", "admin", "restore", backup]);
  expect((await json(restored, ["arcade", "games", "list"])).filter(({ id }) => id.startsWith("discs"))).toMatchObject([
    { id: "discs", author: "ada", published: true, likes: 1 },
    { id: "discs-2", published: false, remixOf: "discs" },
  ]);
  expect((await run(restored, ["arcade", "games", "source", "discs"])).stdout).toBe(source);
});
