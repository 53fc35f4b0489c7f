import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";

let [browser, server] = [];
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer()]);
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(async () => {
  closeServers();
  await browser?.close();
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const open = (path, device) => openPage(browser, server.url + path, { ...device, ...CLIPBOARD });
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

test("an invitation is selected, copied, clicked and pasted, and Ctrl+C ends nothing", async () => {
  const { page, sees, choose, pointOf, shoot, problems } = await open("connect4", DESKTOP);
  await choose("Private match");
  const [link] = await sees(/http:\S+room=\w+/);
  await page.locator("#handouts .qr").waitFor();
  await page.keyboard.press("Control+c");
  const start = await pointOf(link);
  await page.mouse.move(start.x - start.width / 3, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + start.width * (link.length - 0.7), start.y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("Control+c");
  expect(await clipboardOf(page)).toBe(link);
  await shoot("desktop-invitation");

  const friend = await open("connect4", DESKTOP);
  await friend.choose("Join with a code");
  await friend.sees("your friend sees");
  await friend.page.keyboard.press("Control+v");
  await friend.sees(link.slice(-10));

  const opened = page.context().waitForEvent("page");
  await page.mouse.click(start.x + 5 * start.width, start.y);
  await (await opened).waitForURL(link);
  await friend.page.keyboard.press("Enter");
  await friend.sees(/1 +2 +3 /);
  expect(problems).toEqual([]);
});

test("a phone copies, shares and pastes an invitation", async () => {
  const { page, sees, choose, tap, shoot } = await open("connect4", PHONE);
  // Chromium has no share sheet on Linux.
  await page.evaluate(() => Object.assign(navigator, { share: async ({ url }) => Object.assign(window, { url }) }));
  await choose("Private match");
  const [, code] = await sees(/Code: (\w+)/);
  await tap("Copy link");
  await tap("Share");
  await shoot("phone-invitation");
  for (const part of await page.locator("#handouts :is(svg, button)").all()) {
    const { x, width } = await part.boundingBox();
    expect([x >= 0, x + width <= 360]).toEqual([true, true]);
  }
  const link = `${server.url}connect4?room=${code}`;
  expect([await clipboardOf(page), await page.evaluate(() => window.url)]).toEqual([link, link]);
  await page.setViewportSize({ width: 640, height: 360 });
  await sees("Code:");
  await shoot("phone-invitation-sideways");
  const friend = await open("connect4", PHONE);
  await friend.choose("Join with a code");
  await friend.tap("Paste");
  await friend.sees(`room=${code}`);
});

test("an export downloads from its button, and from either row of a broken link", async () => {
  const { page, sees, choose, touch, shoot } = await open("place", PHONE);
  await sees("Esc");
  await page.keyboard.press("Enter");
  await choose("Export");
  const download = async (action) => {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "latin1").slice(0, 4)];
  };
  expect(await download(() => page.getByRole("link", { name: "place.png" }).tap())).toEqual(["place.png", "\x89PNG"]);
  await shoot("phone-export");
  expect(await download(() => touch("place.gif"))).toEqual(["place.gif", "GIF8"]);
  expect((await download(() => touch("=0")))[0]).toBe("place.txt");
});

test("downloads in a row all come, and one that cannot says why", async () => {
  const { page, sees, choose, shoot } = await open("place", PHONE);
  await sees("Esc");
  await page.keyboard.press("Enter");
  await choose("Export");
  const tap = (name) => page.getByRole("link", { name }).tap();
  for (const name of ["place.gif", "place.gif", "place.png"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), tap(name)]);
    expect([file.suggestedFilename(), await file.failure()]).toEqual([name, null]);
  }
  await page.route("**/place.txt*", (route) => route.abort());
  await tap("place.txt");
  await page.getByText("place.txt did not come. The link was cut.").waitFor();
  await shoot("phone-failed-download");
});

test("a phone copies a personal code, and the code that links a device", async () => {
  const { page, sees, choose, tap, shoot } = await open("", PHONE);
  await choose("Settings");
  for (const entry of ["Link a device", "Personal code"]) {
    await choose(entry);
    await choose("Get a code");
    await tap("Copy");
    const code = await clipboardOf(page);
    expect(code).toMatch(/^\w{4,5}(-\w{4,5})+$/);
    await sees(`code is ${code} `);
    await shoot("phone-code");
    await tap("Back");
  }
});

test("a finger draws in Paint, and the phone's keyboard takes the place of the pad's", async () => {
  const { page, sees, choose, drag, tap, shoot } = await open("paint", PHONE);
  await choose("New drawing");
  await sees("Pen");
  await drag({ x: 80, y: 150 }, { x: 140, y: 150 }, { x: 220, y: 150 });
  await sees(/#{12}/);
  await shoot("phone-paint");
  await tap("ABC");
  await page.setViewportSize({ width: 360, height: 340 });
  await eventually(async () => (await page.locator("#screen").boundingBox()).width === 360);
  await eventually(async () => (await page.locator(".xterm-screen").boundingBox()).height < 300);
  await shoot("phone-keyboard");
  expect(await page.locator("#pad .keys").isVisible()).toBe(false);
  const size = await page.locator(".xterm-rows").evaluate((rows) => getComputedStyle(rows).fontSize);
  expect(Number.parseFloat(size)).toBeGreaterThanOrEqual(11);
  await page.setViewportSize(PHONE.viewport);
  await page.locator("#pad .keys").waitFor();
});

test("a finger drags the canvas of Place, and a tap chooses from a menu", async () => {
  const { page, sees, drag, pointOf, touch, tap } = await open("place", PHONE);
  await sees("Esc");
  await page.keyboard.press("Q");
  const before = await pointOf("Q");
  await drag({ x: 100, y: 150 }, { x: 140, y: 150 }, { x: 200, y: 150 });
  await eventually(async () => Math.abs((await pointOf("Q")).x - before.x - 100) < 2 * before.width);
  await tap("Back");
  await touch("Settings");
  await sees("Theme");
});

test("Ctrl+C copies a selection in Paint, and Ctrl+V pastes it", async () => {
  const { page, sees, choose, pointOf } = await open("paint", DESKTOP);
  await choose("New drawing");
  await sees("Pen");
  await page.mouse.click(400, 300);
  await page.keyboard.press("Tab");
  await page.keyboard.type("hello");
  const { x, y, width } = await pointOf("hello");
  for (const _ of "ab") await page.keyboard.press("Shift+Tab");
  await page.mouse.move(x + width, y);
  await page.mouse.down();
  await page.mouse.move(x + 4 * width, y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("Control+c");
  await expect.poll(() => clipboardOf(page), { timeout: 20_000 }).toBe("ello");
  await page.mouse.click(x + 10 * width, y);
  await page.keyboard.press("Control+v");
  await sees(/hello.{5}ello/);
});

test("a hidden page pauses a solo game", async () => {
  const { page, sees, choose } = await open("digits", DESKTOP);
  await choose("Classic");
  await sees("Guesses 0");
  // A headless page is never really hidden.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await sees("PAUSED");
});

test("a page behind a join code asks for it, and then shows itself", async () => {
  const closed = await startServer(["--join-code", "tiger"]);
  const { page, shoot } = await openPage(browser, `${closed.url}scores?game=snake`, PHONE);
  await page.getByLabel("Join code").fill("Tiger");
  await shoot("phone-join-code");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "High scores" }).waitFor();
  expect(page.url()).toBe(`${closed.url}scores?game=snake`);
});
