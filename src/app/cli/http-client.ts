import { exchange } from "../../transports/http-exchange.ts";

/** A GET or, with a body, a POST of JSON. A failure's message is a clause. */
export async function request(url: URL, body: string | undefined, timeout: number): Promise<string> {
  const { request: send } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  return exchange((options) => send(url, options), body, timeout);
}
