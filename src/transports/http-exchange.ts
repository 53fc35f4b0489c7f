import type { ClientRequest, RequestOptions } from "node:http";
import { causeOf, errorCode, Failure } from "../base/failure.ts";

const MAX_ANSWER = 64 * 1024;

/** A GET or, with a body, a POST of JSON, over whatever `send` connects to. A failure's message is a clause. */
export function exchange(
  send: (options: RequestOptions) => ClientRequest,
  body: string | undefined,
  timeout: number,
): Promise<string> {
  const options =
    body === undefined
      ? { method: "GET" }
      : { method: "POST", headers: { "content-type": "application/json", "content-length": Buffer.byteLength(body) } };
  return new Promise((resolve, reject) => {
    let current: ClientRequest | undefined;
    let settled = false;
    const settle = (): void => {
      settled = true;
      clearTimeout(overdue);
    };
    const fail = (cause: string): void => {
      if (settled) return;
      settle();
      reject(new Failure(cause));
      current?.destroy();
    };
    // If this process was stalled, a response that has arrived is read before the immediate runs.
    const overdue = setTimeout(() => setImmediate(fail, `it did not answer within ${timeout} ms`), timeout);
    const attempt = (): void => {
      const sent = send(options);
      current = sent;
      sent.on("error", (error) => {
        // A server may close a keep-alive connection just as it is reused.
        if (errorCode(error) === "ECONNRESET" && sent.reusedSocket && !settled) attempt();
        else fail(errorCode(error)?.startsWith("HPE_") ? "its answer is not HTTP" : causeOf(error));
      });
      sent.on("response", (response) => {
        let text = "";
        response.setEncoding("utf8").on("error", (error) => fail(causeOf(error)));
        response.on("data", (piece: string) => {
          text += piece;
          if (text.length > MAX_ANSWER) fail(`its answer is longer than ${MAX_ANSWER / 1024} KB`);
        });
        response.on("end", () => {
          if (response.statusCode !== 200) return fail(`it answered with status ${response.statusCode}`);
          settle();
          // Editors and web servers on Windows may put a byte-order mark first.
          resolve(text.replace(/^\uFEFF/, ""));
        });
      });
      sent.end(body);
    };
    attempt();
  });
}
