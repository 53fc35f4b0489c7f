import { once } from "node:events";
import { createServer, connect as tcpConnect } from "node:net";
import ssh2 from "ssh2";
import WebSocket from "ws";
import { generateKey } from "../../src/transports/ssh/host-key.ts";
import { environment, eventually, json, run, scratch, script, start } from "./commands.ts";
import { Tty } from "./tty.ts";

export { generateKey };

const cleanups = new Set();

export function closeServers() {
  for (const cleanup of cleanups) cleanup();
  cleanups.clear();
}

/** A real `arcade serve` on loopback ports that the system picks. */
export async function startServer(args = [], { home = scratch(), env = {}, nodeOptions = [] } = {}) {
  const command = script(["arcade", "serve", "--ssh-port", "0", "--web-port", "0", ...args]);
  const running = start(process.execPath, [...nodeOptions, ...command], {
    env: environment(home, { TERM: undefined, ...env }),
  });
  cleanups.add(() => running.child.kill("SIGKILL"));
  const opened = () =>
    /(?:"sshPort":(\d+),)?(?:"webPort":(\d+),)?"msg":"open"/.exec(
      running.stdout.includes("Ctrl+C") ? running.stderr : "",
    );
  const [, sshPort, webPort] = (await eventually(opened, () => `the server to open:\n${running.stderr}`)).map(Number);
  return Object.assign(running, {
    home,
    sshPort,
    webPort,
    url: `http://127.0.0.1:${webPort}/`,
    admin: (...words) => run(home, ["arcade", "admin", ...words]),
    online: async () => (await json(home, ["arcade", "admin", "players", "--online"])).map(({ name }) => name).sort(),
    async restart(signal = "SIGTERM") {
      running.child.kill(signal);
      await running.exited;
      return startServer([...args, "--ssh-port", String(sshPort), "--web-port", String(webPort)], { home, env });
    },
  });
}

let members = 0;

/** Without a key, a guest. A key keeps its name, so by default each has another, and nobody is told that theirs is taken. */
export async function sshConnect(server, { key, name = key ? `member${++members}` : "visitor", ...options } = {}) {
  const client = new ssh2.Client();
  const cleanup = () => client.destroy();
  cleanups.add(cleanup);
  client.connect({
    host: "127.0.0.1",
    port: server.sshPort,
    username: name,
    privateKey: key,
    tryKeyboard: true,
    ...options,
  });
  client.setNoDelay(true);
  await new Promise((resolve, reject) => {
    client
      .once("ready", resolve)
      .on("error", reject)
      .once("close", () => reject(new Error("Closed during the login.")));
  });
  client.once("close", () => cleanups.delete(cleanup));
  return client;
}

function openChannel(client, command, options) {
  return new Promise((resolve, reject) => {
    const opened = (error, channel) => (error ? reject(error) : resolve(channel));
    if (command === undefined) client.shell(options.pty ?? false, { env: options.env }, opened);
    else client.exec(command, options, opened);
  });
}

export async function sshRun(server, command, { input = "", env, ...login } = {}) {
  const client = await sshConnect(server, login);
  const channel = await openChannel(client, command, { env });
  const result = { stdout: "", stderr: "" };
  channel.setEncoding("utf8").on("data", (text) => (result.stdout += text));
  channel.stderr.setEncoding("utf8").on("data", (text) => (result.stderr += text));
  channel.end(input);
  const [status] = await once(channel, "close");
  client.end();
  return { status, ...result };
}

export async function sshPlay(
  server,
  command,
  { width = 80, height = 24, term = "xterm-256color", pty, env, tty = new Tty(width, height), ...login } = {},
) {
  const client = await sshConnect(server, login);
  const channel = await openChannel(client, command, { env, pty: { cols: width, rows: height, term, ...pty } });
  tty.link = {
    client,
    channel,
    send: (text) => channel.writable && channel.write(text),
    resize: (columns, rows) => channel.setWindow(rows, columns, 0, 0),
    close: () => client.destroy(),
    exited: once(channel, "close").then(([status]) => client.end() && status),
  };
  channel.setEncoding("utf8").on("data", (text) => tty.receive(text));
  return tty;
}

export async function fetchCookie(server) {
  return (await fetch(server.url)).headers.get("set-cookie").split(";")[0];
}

/** What the page does, without a browser. `exited` gives the reason that the server ended with, if it gave one. */
export async function webPlay(
  server,
  { cookie, headers, width = 80, height = 24, tty = new Tty(width, height), ...query } = {},
) {
  const url = `${server.url.replace("http", "ws")}play?${new URLSearchParams({ width, height, ...query })}`;
  const socket = new WebSocket(url, { headers: { ...(cookie && { cookie }), ...headers } });
  cleanups.add(() => socket.terminate());
  const messages = [];
  socket.on("message", (data, binary) => (binary ? tty.receive(String(data)) : messages.push(JSON.parse(data))));
  tty.link = {
    socket,
    messages,
    send: (text) => socket.send(text, { binary: true }),
    resize: (columns, rows) => socket.send(JSON.stringify({ type: "resize", width: columns, height: rows })),
    close: () => socket.terminate(),
    exited: new Promise((resolve) =>
      socket.on("close", () => resolve(messages.find(({ type }) => type === "end")?.reason)),
    ),
  };
  await once(socket, "open");
  socket.on("error", () => {});
  return tty;
}

/** A TCP relay to a loopback port or a Unix socket, whose present connections can be stalled or reset. */
export async function startRelay(port) {
  const pairs = new Set();
  const relay = createServer({ noDelay: true }, (near) => {
    const far = tcpConnect(typeof port === "string" ? { path: port } : { port, host: "127.0.0.1", noDelay: true });
    const pair = [near, far];
    pairs.add(pair);
    near.pipe(far).pipe(near);
    for (const end of pair)
      end.on("error", () => {}).on("close", () => pairs.delete(pair) && [near.destroy(), far.destroy()]);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const reset = () =>
    [...pairs].flat().map((end) => (end.remotePort && !end.destroyed ? end.resetAndDestroy() : end.destroy()));
  cleanups.add(() => [relay.close(), reset()]);
  return {
    port: relay.address().port,
    reset,
    stall: () => [...pairs].flat().map((end) => end.unpipe().pause()),
    flow: () => [...pairs].map(([near, far]) => near.pipe(far).pipe(near)),
  };
}
