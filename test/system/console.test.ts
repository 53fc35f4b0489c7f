import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually, fileWith, scratch } from "../support/commands.ts";
import { jsonHere, runHere } from "../support/in-process.ts";
import { closeServers, startServer } from "../support/server.ts";

afterAll(closeServers);

test("a moderator's finger reviews a wide drawing, freezes the canvas, and scrolls the drawing in Paint", async () => {
  const home = scratch();
  const arcade = (...words) => runHere(home, ["arcade", ...words]);
  const rows = Array.from({ length: 22 }, (_, y) => (y === 21 ? "RUDE".padStart(81, ".") : "~-".repeat(40)));
  await arcade("paint", "upload", fileWith("wide.txt", rows.join("\n")));
  await arcade("paint", "publish", "wide");
  const server = await startServer([], { home });
  await arcade("admin", "hide", "drawing", "wide");
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const phone = await openPage(browser, `${server.url}paint`, PHONE);
  const { touch } = phone;
  await phone.sees("New drawing");
  const { id } = await eventually(async () => (await jsonHere(home, ["arcade", "admin", "players", "--online"]))[0]);
  await arcade("admin", "grant", `id:${id}`);
  await phone.page.goto(`${server.url}admin`);
  await touch("Freeze the canvas");
  await phone.sees("Cancel");
  await phone.shoot("console-freeze");
  await phone.tap("down");
  await phone.tap("ok");
  await phone.sees("Unfreeze the canvas");
  await phone.shoot("console-frozen");
  await touch("Works");
  await phone.sees("to see all of it");
  await phone.shoot("console-works");
  await touch("wide", 2);
  const [, parts] = await phone.sees(/Part 1 of (\d+)/);
  await phone.shoot("console-review");
  for (let part = 2; part <= Number(parts); part++) {
    await phone.tap("ok");
    await phone.sees(`Part ${part} of`);
  }
  await phone.sees("RUDE");
  await phone.tap("ok");
  await phone.sees("Approve");
  await phone.shoot("console-decide");
  await touch("Approve");
  await phone.sees('Approved "wide"');
  await phone.page.goto(`${server.url}paint`);
  await touch("wide");
  await phone.sees("81x22");
  for (const arrow of "▸▸") await touch(arrow);
  await phone.sees("RUDE");
  await phone.shoot("paint-scrolled");
  expect(phone.problems).toEqual([]);
});
