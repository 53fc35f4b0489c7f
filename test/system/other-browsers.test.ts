import { afterAll, expect, test } from "vitest";
import { eventually } from "../support/commands.ts";
import { ENTER, openFirefox, openWebKit } from "../support/other-browsers.ts";
import { closeServers, startServer } from "../support/server.ts";

afterAll(closeServers);

test.each([
  ["Firefox", openFirefox],
  ["WebKit", openWebKit],
])("%s plays a game to its end, goes back to the menu, and finds its score", async (_name, open) => {
  const [server, { go, type, evaluate }] = await Promise.all([startServer(), open()]);
  let last = "";
  const sees = (wanted) =>
    eventually(
      async () => {
        last = (await evaluate('document.querySelector(".xterm-rows").innerText')).replaceAll("\u00a0", " ");
        return wanted.exec(last);
      },
      () => `${wanted} on this page:\n${last}`,
    );
  await go(`${server.url}digits`);
  await sees(/▸ Race/);
  await type("j");
  await sees(/▸ Classic/);
  await type(ENTER);
  await sees(/Filling up/);
  await type("0123456789");
  const [, score] = await sees(/SCORE: ([1-9]\d*)/);
  for (const screen of [/Esc back/, /You are/]) {
    await eventually(() => evaluate("history.state > 0"));
    await evaluate("history.back()");
    await sees(screen);
  }
  const [, name] = await sees(/You are (\w+)/);
  await go(`${server.url}scores`);
  expect(await evaluate('document.querySelector("tbody").innerText')).toMatch(new RegExp(`${name}\\s+${score}\\s`));
});
