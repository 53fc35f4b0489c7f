import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { eventually } from "./commands.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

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
  page.on("websocket", (socket) =>
    socket.on(
      "framesent",
      ({ payload }) => typeof payload !== "string" && String(payload) !== "\x1b[0n" && typed.push(String(payload)),
    ),
  );
  await page.goto(url);
  let last = "";
  const text = async () => {
    last = await page.evaluate(() =>
      [...document.querySelectorAll(".xterm-rows > div, #status:not([hidden])")]
        .map((row) => row.textContent)
        .join("\n"),
    );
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
  return { page, problems, typed, text, sees, tap, shoot };
}
