import { cancellable, onAbort } from "../../../base/abort.ts";
import type { Bus } from "../../../db/bus.ts";

type Envelope<Call, Answer> =
  | { readonly id: number; readonly from: string; readonly call: Call }
  | { readonly id: number; readonly answer: Answer };

function topicOf(node: string): string {
  return `bots at ${node}`;
}

export class Relay<Call, Answer> {
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls = 0;

  constructor(
    readonly bus: Bus,
    readonly serve: (call: Call) => Promise<Answer>,
    closed: AbortSignal,
  ) {
    bus.subscribe(topicOf(bus.node), (message) => message && this.#receive(JSON.parse(message)), closed);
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
      this.#send(node, { id, from: this.bus.node, call });
    });
  }

  #send(node: string, envelope: Envelope<Call, Answer>): void {
    this.bus.publish(topicOf(node), JSON.stringify(envelope));
  }

  #receive(envelope: Envelope<Call, Answer>): void {
    const { id } = envelope;
    if ("answer" in envelope) this.#waiting.get(id)?.(envelope.answer);
    else void this.serve(envelope.call).then((answer) => this.#send(envelope.from, { id, answer }));
  }
}
