import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { openPage } from "./browser.ts";
import { eventually } from "./commands.ts";

export const CHROMEBOOK = { viewport: { width: 1366, height: 768 }, colorScheme: "dark" };
export const TABLET = { viewport: { width: 820, height: 1100 }, isMobile: true, hasTouch: true, colorScheme: "light" };

/** The workshop in a profile of its own, or with `beside` in another tab of that one's. */
export async function openWorkshop(browser, url, { beside, ...device } = {}) {
  const profiles = beside ? { newContext: async () => beside.page.context() } : browser;
  const tab = await openPage(profiles, url, { ...CHROMEBOOK, ...device });
  const { page } = tab;
  page.setDefaultTimeout(45_000);
  const editor = page.locator("#editor .cm-content");
  const code = async () => (await editor.locator(".cm-line").allTextContents()).join("\n");
  const press = (name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
  const shows = (text) => page.getByText(text).first().waitFor();
  return {
    ...tab,
    editor,
    code,
    press,
    shows,
    has: (text) =>
      eventually(
        async () => (await code()).includes(text),
        () => `${text} in the editor`,
      ),
    saved: () => page.locator("#saved", { hasText: /^Saved$/ }).waitFor(),
    async start(name) {
      await press(name);
      await page.locator("dialog").waitFor({ state: "detached" });
    },
    async write(source) {
      await editor.press("Control+a");
      await page.keyboard.insertText(source);
    },
    async prepend(text) {
      await editor.press("Control+Home");
      await page.keyboard.insertText(text);
    },
    async download() {
      const [file] = await Promise.all([page.waitForEvent("download"), press("Download")]);
      return { name: file.suggestedFilename(), source: readFileSync(await file.path(), "utf8") };
    },
    async signIn(personalCode) {
      await press(/sign in or out/);
      await page.getByLabel("Personal code").fill(personalCode);
      await press("Sign in");
    },
    /** Also saves a picture. */
    async passesAxe(name) {
      await tab.shoot(name);
      await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
      const { violations } = await page.evaluate("axe.run()");
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    },
  };
}
