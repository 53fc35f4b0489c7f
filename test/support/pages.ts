import { Hono } from "hono";
import { createPages } from "../../src/app/server/pages.ts";

/** The plain pages of a node of the kit. `get(path, name)` asks as that name's cookie, and `paths` has every route. */
export function pagesOf(arcade) {
  const pages = createPages(arcade.sessions, { isOpen: () => true, isDatabaseWorking: () => true });
  const app = new Hono().use((context, next) => {
    const name = context.req.header("cookie");
    context.set("address", "192.0.2.1");
    context.set("identity", name && { kind: "cookie", value: name });
    context.set("allowTerminal", () => "nonce");
    context.set("signal", context.req.raw.signal);
    context.set("stream", (chunks) =>
      ReadableStream.from(chunks).pipeThrough(
        new TransformStream({ transform: (chunk, out) => out.enqueue(Buffer.from(chunk)) }),
      ),
    );
    return next();
  });
  app.route("/", pages);
  const request = (path, name, signal) => app.request(path, { headers: name ? { cookie: name } : {}, signal });
  const get = async (path, name) => {
    const response = await request(path, name);
    return { status: response.status, text: await response.text() };
  };
  return {
    get,
    request,
    paths: [...new Set(pages.routes.filter(({ method }) => method === "GET").map(({ path }) => path))],
  };
}
