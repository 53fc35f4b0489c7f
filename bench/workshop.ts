// The time from pressing Run to the new picture, measured inside Chromium.
import { launchBrowser } from "../test/support/browser.ts";
import { startServer } from "../test/support/server.ts";
import { openWorkshop } from "../test/support/workshop.ts";
import { median, report } from "./measure.ts";

const RUNS = 9;

/** Runs in the page. It ends when the frame that has the text is painted. */
function timeRun(wanted) {
  const started = performance.now();
  const screen = document.querySelector(".xterm-rows");
  document.getElementById("run").click();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!screen.textContent.includes(wanted)) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - started));
    });
    observer.observe(screen, { childList: true, subtree: true });
  });
}

/** Each version shows a mark of its own, which only its own code can have made. */
async function measure(label, tab, versionOf) {
  const times = [];
  for (let run = 0; run <= RUNS; run++) {
    const mark = `${label[2]}${run}${label.length}mark`;
    await tab.write(versionOf(mark));
    times.push(await tab.page.evaluate(timeRun, mark));
  }
  report(`${label}, first run`, times.shift(), "ms");
  report(`${label}, median once warm`, median(times), "ms", "1,000");
  report(`${label}, slowest once warm`, Math.max(...times), "ms", "1,000");
}

export async function workshop() {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  try {
    const tab = await openWorkshop(browser, `${server.url}make`);
    await tab.page.locator("canvas[width]").nth(8).waitFor();
    for (const [language, printing] of [
      ["Python", (mark) => `print("${mark}")`],
      ["JavaScript", (mark) => `console.log("${mark}");`],
    ]) {
      await tab.page.locator("dialog select").first().selectOption(language);
      await tab.start(/^Connect 4 bot/);
      const { source } = await tab.download();
      await measure(`A ${language} bot`, tab, (mark) => `${source}\n${printing(mark)}\n`);
      await tab.press("New or open");
    }
    await tab.start(/^Solo/);
    const { source } = await tab.download();
    await measure("A game", tab, (mark) => source.replace(/title: ".*"/, `title: "${mark}"`));
  } finally {
    await browser.close();
  }
}
