import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { eventually, pause } from "./commands.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH; install it, or set CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
}

/** A page in a browser profile of its own. SCREENSHOTS names a folder for `shoot` to save pictures in. */
export async function openPage(browser, url, device) {
  const page = await (await browser.newContext(device)).newPage();
  const [problems, typed] = [[], []];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  /** Whether the terminal has told the server a size for which no frame has come yet. */
  let resizing = false;
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => {
      if (typeof payload === "string") resizing ||= payload.includes('"resize"');
      else if (String(payload) !== "\x1b[0n") typed.push(String(payload));
    });
    socket.on("framereceived", ({ payload }) => (resizing &&= typeof payload === "string"));
  });
  await page.goto(url);
  let last = "";
  const text = async () => {
    // A page that is being left has no text.
    last = (
      await page
        .locator(".xterm-rows > div, #status:not([hidden])")
        .allTextContents()
        .catch(() => [])
    ).join("\n");
    return last.replaceAll("\u00a0", " ");
  };
  const sees = (wanted) =>
    eventually(
      async () => (typeof wanted === "string" ? (await text()).includes(wanted) : wanted.exec(await text())),
      () => `${wanted} on this page:\n${last}`,
    );
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  const shoot = (name) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  const pointNow = async (wanted) => {
    await sees(wanted);
    return page.evaluate((wanted) => {
      const row = [...document.querySelectorAll(".xterm-rows > div")].find((one) =>
        one.textContent.replaceAll("\u00a0", " ").includes(wanted),
      );
      if (!row) return undefined;
      let offset = row.textContent.replaceAll("\u00a0", " ").indexOf(wanted);
      for (const { firstChild } of row.children) {
        if (offset < firstChild.length) {
          const range = new Range();
          range.setStart(firstChild, offset);
          range.setEnd(firstChild, offset + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2, width };
        }
        offset -= firstChild.length;
      }
    }, wanted);
  };
  /**
   * The middle of the cell in which that text begins, once it is at rest. The terminal changes its size a moment after a
   * screen's buttons have come or gone.
   */
  const pointOf = (wanted) =>
    eventually(
      async () => {
        const before = await pointNow(wanted);
        await pause(250);
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        const point = !resizing && (await pointNow(wanted));
        return point && point.x === before?.x && point.y === before.y && point;
      },
      () => `${wanted} at rest on this page:\n${last}`,
    );
  /** Taps or clicks that text in the terminal. */
  const touch = async (wanted, times = 1) => {
    const { x, y } = await pointOf(wanted);
    for (let count = 0; count < times; count++)
      await (device.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  };
  /** Moves down a menu to that entry, and chooses it. */
  const choose = async (label) => {
    await sees(label);
    for (
      let before = await sees(/▸ \S.{20}/);
      !(await text()).includes(`▸ ${label}`);
      before = await sees(/▸ \S.{20}/)
    ) {
      await page.keyboard.press("ArrowDown");
      await eventually(
        async () => !(await text()).includes(before[0]),
        () => `a move from ${before[0]}:\n${last}`,
      );
    }
    await page.keyboard.press("Enter");
  };
  const drag = async (...points) => {
    const device = await page.context().newCDPSession(page);
    for (const [index, { x, y }] of points.entries())
      await device.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  return { pointOf, touch, choose, drag, page, problems, typed, text, sees, tap, shoot };
}
