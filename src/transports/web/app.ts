import { createHash, randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { dirname, extname } from "node:path";
import { gzipSync } from "node:zlib";
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { accepts } from "hono/accepts";
import { etag, RETAINED_304_HEADERS } from "hono/etag";
import { assetPath, readAsset } from "../../base/assets.ts";
import { isBug } from "../../base/failure.ts";
import { yieldToEventLoop } from "../../base/time-slices.ts";
import type { PageVariables, Routes } from "../../base/web.ts";
import type { Gateway } from "../gateway.ts";
import { clientOf, identityCookie, localPath, type WebSettings } from "./request.ts";

export interface Site extends WebSettings {
  /** Whether the terminal page is served at that path, as it is at the root. */
  isGame(path: string): Promise<boolean>;
  /** Every other path. It answers unknown ones, and handles its own errors. */
  readonly pages: Routes;
}

type App = Hono<{ Bindings: HttpBindings; Variables: PageVariables }>;

const ASSET_TYPES: Readonly<Record<string, string>> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** xterm.js adds style elements of its own, which the nonce lets through. */
function policy(nonce: string): string {
  const sources = `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; img-src 'self'; connect-src 'self'`;
  return `${sources}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`;
}

function securityHeaders(nonce: string): Record<string, string> {
  return {
    "content-security-policy": policy(nonce),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  };
}

/** An error destroys the connection. hono's `stream` ends the response normally, so a partial file would look complete. */
function streamBody(
  chunks: AsyncIterable<string | Uint8Array>,
  response: ServerResponse,
  gateway: Gateway,
): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  const fail = (error: unknown): undefined => {
    response.destroy();
    if (isBug(error)) gateway.fault(error);
  };
  response.once("close", () => iterator.return?.().catch(fail));
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    // A fast client would otherwise keep the thread to itself until the last chunk.
    await yieldToEventLoop();
    const next = await iterator.next().catch(fail);
    if (!next || response.destroyed) return;
    if (next.done) controller.close();
    else controller.enqueue(typeof next.value === "string" ? Buffer.from(next.value) : next.value);
  };
  // Nothing is read ahead, so a HEAD request starts no work.
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

/** Each file is hashed and compressed once, where hono's middleware would do both for every request. */
function addAssets(app: App): void {
  const revalidate = etag({ retainedHeaders: [...RETAINED_304_HEADERS, ...Object.keys(securityHeaders(""))] });
  for (const name of readdirSync(dirname(assetPath("web/index.html")))) {
    const type = ASSET_TYPES[extname(name)];
    if (!type) continue;
    const plain = readAsset(`web/${name}`);
    const zipped = gzipSync(plain);
    const headers = {
      "content-type": type,
      "cache-control": "no-cache",
      etag: `W/"${createHash("sha1").update(plain).digest("hex")}"`,
      vary: "accept-encoding",
    };
    app.get(`/${name}`, revalidate, (context) =>
      accepts(context, { header: "Accept-Encoding", supports: ["gzip"], default: "identity" }) === "gzip"
        ? context.body(zipped, 200, { ...headers, "content-encoding": "gzip" })
        : context.body(plain, 200, headers),
    );
  }
}

function addTerminalPage(app: App, site: Site): void {
  const page = readAsset("web/index.html").toString();
  for (const path of ["/", "/:game{[a-z][a-z0-9-]*}"]) {
    app.get(path, async (context, next) => {
      const game = context.req.param("game") ?? "";
      if (game && !(await site.isGame(game))) return next();
      return context.html(page.replace("{{nonce}}", context.var.allowTerminal()).replace("{{game}}", game));
    });
  }
}

/** Everything that is served over plain HTTP. */
export function createApp(site: Site, gateway: Gateway): App {
  const app: App = new Hono({ getPath: (request) => localPath(new URL(request.url).pathname, site) });
  app.use(async (context, next) => {
    const { incoming, outgoing } = context.env;
    const nonce = randomBytes(16).toString("base64");
    for (const [name, value] of Object.entries(securityHeaders(nonce))) context.header(name, value);
    if (incoming.method !== "GET" && incoming.method !== "HEAD")
      return context.text("Only GET is served here.\n", 405, { allow: "GET, HEAD" });
    const { address, identity } = clientOf(incoming, site);
    // The request's own signal does not abort when the response ends normally.
    const closed = new AbortController();
    outgoing.once("close", () => closed.abort());
    context.set("allowTerminal", () => {
      // xterm.js colours a selection through style attributes, which cannot have a nonce.
      context.header("content-security-policy", `${policy(nonce)}; style-src-attr 'unsafe-inline'`);
      context.header("set-cookie", identityCookie(incoming, site));
      return nonce;
    });
    context.set("address", address);
    context.set("identity", identity);
    context.set("signal", closed.signal);
    context.set("stream", (chunks) => streamBody(chunks, outgoing, gateway));
    return next();
  });
  // hono's `trimTrailingSlash` redirects to an absolute URL, which is wrong behind a proxy that removes a sub-path.
  app.get("/:name/", async (context, next) => {
    const path = context.req.path.slice(0, -1);
    const isPage = app.routes.some((route) => route.method === "GET" && route.path === path);
    if (!isPage && !(await site.isGame(path.slice(1)))) return next();
    return context.redirect(`..${path}${new URL(context.req.url).search}`, 301);
  });
  addTerminalPage(app, site);
  addAssets(app);
  return app.route("/", site.pages);
}
