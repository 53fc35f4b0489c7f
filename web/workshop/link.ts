import type { Body, CallName, News, Result, ToWorkshop } from "../../src/features/workshop/protocol.ts";
import type { Connection } from "../connection.ts";

export class LinkDown extends Error {
  constructor() {
    super("The link to the arcade is down. Try again once it is back.");
  }
}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Calls to the page's session. Each connection has a new one, which takes calls once it has sent the desk. */
export class Link {
  up = false;
  readonly #waiting = new Map<number, Waiting>();
  #calls = 0;

  constructor(private readonly tell: Connection["tell"]) {}

  call<Name extends CallName>(name: Name, body: Body<Name>): Promise<Result<Name>> {
    if (!this.up) return Promise.reject(new LinkDown());
    const call = ++this.#calls;
    this.tell({ type: "call", data: { call, name, body } });
    return new Promise((resolve, reject) => this.#waiting.set(call, { resolve, reject }));
  }

  /** Returns the message's news. */
  receive(message: ToWorkshop): Partial<News> {
    if ("news" in message) return message.news;
    const waiting = this.#waiting.get(message.call);
    this.#waiting.delete(message.call);
    if (message.error === undefined) waiting?.resolve(message.result);
    else waiting?.reject(new Error(message.error));
    return {};
  }

  lost(): void {
    this.up = false;
    for (const { reject } of this.#waiting.values()) reject(new LinkDown());
    this.#waiting.clear();
  }
}
