import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseProxies } from "../address.ts";
import { createWebServer } from "./server.ts";

const H2C = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABk" };

async function start({ chunks, ...options } = {}) {
  const pages = new Hono()
    .get("/me", (context) => context.json({ address: context.var.address, identity: context.var.identity }))
    .get("/stream", (context) => context.body(context.var.stream(chunks(context.var.signal))));
  const defaults = { isGame: async (path) => path === "one", pages, isProxy: parseProxies(""), socketsPerAddress: 0 };
  const faults = [];
  const server = createWebServer({ ...defaults, ...options }, { dropped() {}, fault: (error) => faults.push(error) });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  const request = async (path, headers = {}, method = "GET") =>
    (await once(get({ host: "127.0.0.1", port, path, headers, method, agent: false }), "response"))[0];
  return { port, request, faults };
}

test("a client that offers HTTP/2 gets the page, with the nonce of its policy", async () => {
  const { request } = await start();
  const page = await request("/one", H2C);
  const [, nonce] = /'nonce-(.+?)'/.exec(page.headers["content-security-policy"]);
  expect(page.statusCode).toBe(200);
  expect(await text(page)).toContain(`nonce="${nonce}"`);
});

test("a health check without a Host header is answered", async () => {
  const { port } = await start();
  expect(await text(connect(port, "127.0.0.1").end("GET /me HTTP/1.0\r\n\r\n"))).toMatch(/^HTTP\/1.1 200/);
});

test("a trailing slash leads to the page, whether or not the proxy removes the sub-path", async () => {
  const { request } = await start({ publicUrl: new URL("https://school.example/arcade/") });
  for (const path of ["/arcade/one/?room=AB", "/one/?room=AB"]) {
    const { location } = (await request(path)).headers;
    expect(new URL(location, "https://school.example/arcade/one/").href).toBe(
      "https://school.example/arcade/one?room=AB",
    );
  }
  expect((await request("/arcade/one")).statusCode).toBe(200);
  expect((await request("/arcade/two/")).statusCode).toBe(404);
});

test("a cookie is renewed and hashed as in 0.1.0, without a Path", async () => {
  const { request } = await start();
  const token = "a-_Z9".repeat(9).slice(0, 43);
  const cookie = `other=1; ttycade=${token}`;
  expect((await request("/", { cookie })).headers["set-cookie"]).toEqual([
    `ttycade=${token}; Max-Age=34560000; HttpOnly; SameSite=Lax`,
  ]);
  const { identity } = JSON.parse(await text(await request("/me", { cookie })));
  expect(identity).toEqual({ kind: "cookie", value: createHash("sha256").update(token).digest("base64url") });
});

test.each([
  ["", "203.0.113.7", "127.0.0.1"],
  ["127.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7"],
  ["127.0.0.1, 192.0.2.0/24", "203.0.113.7, 192.0.2.5", "203.0.113.7"],
  ["127.0.0.1", "203.0.113.7:51234", "203.0.113.7"],
  ["127.0.0.1, 192.0.2.0/24", "198.51.100.1, 203.0.113.7:51234, 192.0.2.5:443", "203.0.113.7"],
  ["127.0.0.1", "[2001:db8::7]:51234", "2001:db8:0:0::/64"],
  ["127.0.0.1", "[2001:db8::7]", "2001:db8:0:0::/64"],
  ["127.0.0.1", "2001:db8:0:1::7", "2001:db8:0:1::/64"],
  ["127.0.0.1", "203.0.113.7, unknown", "127.0.0.1"],
])("behind %j, a request forwarded for %j is from %s", async (proxies, hops, address) => {
  const { request } = await start({ isProxy: parseProxies(proxies) });
  expect(JSON.parse(await text(await request("/me", { "x-forwarded-for": hops })))).toEqual({ address });
});

test("every script, style sheet and icon is served, compressed on request and revalidated", async () => {
  const { request } = await start();
  const names = readdirSync("dist/web").filter((name) => /\.(js|css|svg)$/.test(name));
  expect(names).toContain("app.js");
  for (const name of names) {
    const plain = (await request(`/${name}`)).resume();
    const zipped = (await request(`/${name}`, { "accept-encoding": "br, gzip" })).resume();
    const again = await request(`/${name}`, { "if-none-match": plain.headers.etag });
    expect(plain.headers["content-encoding"]).toBeUndefined();
    expect(zipped.headers["content-encoding"]).toBe("gzip");
    expect(again).toMatchObject({ statusCode: 304, headers: { "x-content-type-options": "nosniff" } });
  }
  expect((await request("/index.html")).statusCode).toBe(404);
  expect((await request("/app.js", {}, "POST")).statusCode).toBe(405);
});

test("a stream is made only as fast as it is read, and stops when its client leaves", async () => {
  const state = { megabytes: 0, ended: false };
  async function* chunks(signal) {
    try {
      for (; state.megabytes < 200; state.megabytes++) yield Buffer.alloc(1 << 20);
    } finally {
      state.ended = signal.aborted;
    }
  }
  const { request, faults } = await start({ chunks });
  await request("/stream", {}, "HEAD");
  expect(state.megabytes).toBe(0);
  const response = await request("/stream", H2C);
  await once(response, "readable");
  response.destroy();
  await vi.waitFor(() => expect(state.ended).toBe(true), 10_000);
  expect(state.megabytes).toBeLessThan(50);
  expect(faults).toEqual([]);
});

test.each([0, 1, 10])(
  "a stream that fails after %i chunks is logged, and does not pass for a whole file",
  async (count) => {
    async function* chunks() {
      yield* new Array(count).fill("part");
      throw new Error("The database failed.");
    }
    const { request, faults } = await start({ chunks });
    await expect(request("/stream").then(text)).rejects.toMatchObject({ code: "ECONNRESET" });
    expect(faults).toMatchObject([{ message: "The database failed." }]);
  },
);

test("an address with all its sockets open is refused until one closes", async () => {
  const { port, request } = await start({ socketsPerAddress: 1 });
  const held = connect(port, "127.0.0.1");
  held.write("GET /me HTTP/1.1\r\nhost: localhost\r\n\r\n");
  await once(held, "data");
  expect(await text(connect(port, "127.0.0.1"))).toMatch(/^HTTP\/1.1 429/);
  held.destroy();
  await vi.waitFor(async () => expect((await request("/me")).statusCode).toBe(200), 10_000);
});
