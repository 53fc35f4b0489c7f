import type { Socket } from "node:net";
import { cancellable } from "../../../base/abort.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Level } from "../solver/levels.ts";
import { send } from "./protocol.ts";

/** A client, as the server sees it. */
export class Connection {
  readonly answers = new Listeners<{ readonly question: number; readonly text: string }>();
  readonly #gone = new AbortController();
  #questions = 0;

  constructor(
    readonly socket: Socket,
    readonly name: string,
    /** The level of the computer that they asked to play. */
    readonly computer: Level | undefined,
  ) {
    socket.on("close", () => this.#gone.abort());
  }

  get gone(): AbortSignal {
    return this.#gone.signal;
  }

  say(text: string): void {
    send(this.socket, { type: "say", text });
  }

  /** A client with no more input leaves. If the question is `optional`, that is no failure. */
  ask(text: string, signal: AbortSignal, optional = false): Promise<string> {
    const question = ++this.#questions;
    return cancellable<string>(signal, (resolve, _reject, settled) => {
      this.answers.add((answer) => answer.question === question && resolve(answer.text.trim()), settled);
      send(this.socket, { type: "ask", question, text, optional });
    });
  }

  dismiss(text: string, status: number): void {
    send(this.socket, { type: "bye", text, status });
    this.socket.destroySoon();
    this.#gone.abort();
  }
}
