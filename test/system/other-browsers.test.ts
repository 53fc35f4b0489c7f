// Playwright drives only its own builds of these two, so they are driven by the standard protocols.
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { eventually, scratch, start } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";

afterAll(closeServers);

const ENTER = "\ue007";

function keyActions(text) {
  const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  return [{ type: "key", id: "keyboard", actions }];
}

/** In a process group of its own, so that what it starts ends with it. */
function launch(program, args) {
  const running = start(program, args, { detached: true, env: { PATH: process.env.PATH, HOME: scratch() } });
  onTestFinished(() => void process.kill(-running.child.pid));
  return running;
}

/** By WebDriver BiDi. */
async function openFirefox() {
  const firefox = launch("firefox-esr", ["--headless", "--profile", scratch(), "--remote-debugging-port", "0"]);
  const [address] = await eventually(
    () => /ws:\/\/[\d.]+:\d+/.exec(firefox.stderr),
    () => `Firefox:\n${firefox.stderr}`,
  );
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  const call = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0]);
    if (!result) throw new Error(message);
    return result;
  };
  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  return {
    go: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    type: (text) => call("input.performActions", { context, actions: keyActions(text) }),
    evaluate: async (expression) =>
      (await call("script.evaluate", { expression, target: { context }, awaitPromise: false })).result.value,
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** By classic WebDriver. WebKitGTK has no headless mode. */
async function openWebKit() {
  const port = await freePort();
  const driver = launch("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`]);
  const call = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.message}\n${driver.stdout}${driver.stderr}`);
    return value;
  };
  await eventually(
    () => call("status").catch(() => undefined),
    () => `WebKit's driver:\n${driver.stderr}`,
  );
  const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
  return {
    go: (url) => call(`${session}/url`, { url }),
    type: (text) => call(`${session}/actions`, { actions: keyActions(text) }),
    evaluate: (expression) => call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
  };
}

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
