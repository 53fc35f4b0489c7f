// Calls from one process to another over the bus. A request for a large board is longer than a message may be, so each call
// is compressed and sent in pieces.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { cancellable, onAbort } from "../../../base/abort.ts";
import type { Bus } from "../../../db/bus.ts";

const PIECE = 6000;

type Envelope<Call, Answer> =
  { readonly id: number; readonly call: Call } | { readonly id: number; readonly answer: Answer };

function topicOf(node: string): string {
  return `bots at ${node}`;
}

export class Relay<Call, Answer> {
  /** Each sender's pieces arrive in order, and those of one envelope together. */
  readonly #arriving = new Map<string, string[]>();
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls = 0;

  constructor(
    readonly bus: Bus,
    readonly serve: (call: Call) => Promise<Answer>,
    closed: AbortSignal,
  ) {
    bus.subscribe(topicOf(bus.node), (message) => (message ? this.#receive(message) : this.#arriving.clear()), closed);
  }

  /** Gives nothing if no answer comes within that many milliseconds. */
  async call(node: string, call: Call, patience: number, signal: AbortSignal): Promise<Answer | undefined> {
    await this.bus.ready();
    const id = ++this.#calls;
    return cancellable<Answer | undefined>(signal, (resolve, _reject, settled) => {
      const timer = setTimeout(() => resolve(undefined), patience);
      this.#waiting.set(id, resolve);
      onAbort(settled, () => {
        clearTimeout(timer);
        this.#waiting.delete(id);
      });
      this.#send(node, { id, call });
    });
  }

  #send(node: string, envelope: Envelope<Call, Answer>): void {
    const text = deflateRawSync(JSON.stringify(envelope)).toString("base64");
    const count = Math.ceil(text.length / PIECE);
    for (let index = 0; index < count; index++) {
      const piece = text.slice(index * PIECE, (index + 1) * PIECE);
      this.bus.publish(topicOf(node), `${this.bus.node} ${index} ${count} ${piece}`);
    }
  }

  #receive(message: string): void {
    const [from = "", index, count, piece = ""] = message.split(" ");
    const pieces = index === "0" ? [] : this.#arriving.get(from);
    this.#arriving.delete(from);
    // A piece was lost, so the caller runs out of patience.
    if (pieces?.length !== Number(index)) return;
    if (pieces.push(piece) < Number(count)) return void this.#arriving.set(from, pieces);
    const envelope: Envelope<Call, Answer> = JSON.parse(
      inflateRawSync(Buffer.from(pieces.join(""), "base64")).toString(),
    );
    const { id } = envelope;
    if ("answer" in envelope) this.#waiting.get(id)?.(envelope.answer);
    else void this.serve(envelope.call).then((answer) => this.#send(from, { id, answer }));
  }
}
