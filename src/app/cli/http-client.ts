import { causeOf, errorCode, Failure } from "../../base/failure.ts";

const MAX_ANSWER = 64 * 1024;

/** A GET or, with a body, a POST of JSON. A failure's message is a clause. */
export async function request(url: URL, body: string | undefined, timeout: number): Promise<string> {
  const { request: send } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const headers =
    body === undefined ? {} : { "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  const signal = AbortSignal.timeout(timeout);
  const attempt = (): Promise<string> =>
    new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        // A server may close a kept connection just as it is used again.
        if (errorCode(error) === "ECONNRESET" && sent.reusedSocket && !signal.aborted) resolve(attempt());
        else reject(new Failure(signal.aborted ? `it did not answer within ${timeout} ms` : causeOf(error)));
      };
      const sent = send(url, { method: body === undefined ? "GET" : "POST", headers, signal }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("error", fail);
        response.on("data", (piece: string) => {
          text += piece;
          if (text.length <= MAX_ANSWER) return;
          reject(new Failure(`its answer is longer than ${MAX_ANSWER / 1024} KB`));
          response.destroy();
        });
        response.on("end", () =>
          response.statusCode === 200
            ? resolve(text)
            : reject(new Failure(`it answered with status ${response.statusCode}`)),
        );
      });
      sent.on("error", fail).end(body);
    });
  return attempt();
}
