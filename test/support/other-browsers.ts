// Playwright drives only its own builds of these two, so they are driven by the standard protocols.
import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import WebSocket from "ws";
import { eventually, scratch, start } from "./commands.ts";

export const ENTER = "\ue007";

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
export async function openFirefox() {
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
export async function openWebKit() {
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
