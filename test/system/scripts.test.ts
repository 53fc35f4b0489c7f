import { afterAll, expect, onTestFinished, test } from "vitest";
import { DESKTOP, launchBrowser, openPage } from "../support/browser.ts";
import { json } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";

afterAll(closeServers);

test("names in the scripts of India keep their vowels in a browser", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer([])]);
  onTestFinished(() => browser.close());
  const names = ["सीता शर्मा", "রহিমা", "கார்த்திக்"];
  const input = `Name\n${names.join("\n")}\n`;
  const cards = await json(server.home, ["arcade", "admin", "roster", "import", "-"], { input });
  expect(cards.map(({ name }) => name)).toEqual(names);
  for (const [index, { name, code }] of cards.entries()) {
    const { page, sees, shoot } = await openPage(browser, `${server.url}?as=${code}`, DESKTOP);
    await sees(name);
    // A vowel in an element of its own would be drawn on a dotted circle.
    const spans = await page.locator(".xterm-rows span").allTextContents();
    await shoot(`script-${index}`);
    expect(spans.filter((text) => /^\p{M}/u.test(text))).toEqual([]);
  }
});
