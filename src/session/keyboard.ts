import { cancellable, onAbort } from "../base/abort.ts";
import { type Decoded, Decoder } from "../terminal/decoder.ts";
import type { Terminal } from "../terminal/terminal.ts";

/** The rest of a longer line is dropped. No valid answer is this long, so cutting cannot change an answer. */
const MAX_LINE_BYTES = 4096;

/** A terminal's input as lines, bytes or keys. Input is read only on demand, so a flood gets back-pressure. */
export class Keyboard {
  #unread: Buffer = Buffer.alloc(0);
  #line: Buffer = Buffer.alloc(0);

  constructor(readonly terminal: Pick<Terminal, "input" | "divertInput">) {}

  /** The next line without its ending, or undefined at the end of the input. */
  async readLine(signal: AbortSignal): Promise<string | undefined> {
    for (;;) {
      signal.throwIfAborted();
      const chunk = this.#take() ?? (await this.#wait(signal));
      if (!chunk && this.#line.length === 0) return undefined;
      if (chunk) {
        const end = chunk.indexOf("\n");
        const wanted = Math.min(end < 0 ? chunk.length : end, MAX_LINE_BYTES - this.#line.length);
        this.#line = Buffer.concat([this.#line, chunk.subarray(0, wanted)]);
        if (end < 0) continue;
        this.#unread = chunk.subarray(end + 1);
      }
      const line = this.#line.toString("utf8").replace(/^\ufeff|\r$/g, "");
      this.#line = Buffer.alloc(0);
      return line;
    }
  }

  async *chunks(signal: AbortSignal): AsyncGenerator<Buffer> {
    for (;;) {
      const chunk = this.#take() ?? (await this.#wait(signal));
      if (!chunk) return;
      yield chunk;
    }
  }

  /** Hands over decoded input until the signal aborts. */
  listen(handle: (input: Decoded) => void, signal: AbortSignal): void {
    const stream = this.terminal.input;
    const decoder = new Decoder();
    let timer: NodeJS.Timeout | undefined;
    // A flag is cheaper to read for every key than `signal.aborted`.
    let listening = true;
    const deliver = (inputs: readonly Decoded[]): void => {
      for (const input of inputs) if (listening) handle(input);
    };
    const decode = (chunk: Buffer): void => {
      clearTimeout(timer);
      const inputs = decoder.feed(chunk);
      const { timeout } = decoder;
      timer = timeout === undefined ? undefined : setTimeout(() => deliver(decoder.flush()), timeout);
      deliver(inputs);
    };
    const read = (): void => {
      for (let chunk = this.#take(); chunk; chunk = listening ? this.#take() : undefined) decode(chunk);
    };
    stream.on("readable", read);
    const start = setImmediate(() => {
      read();
      this.terminal.divertInput?.(decode, signal);
    });
    onAbort(signal, () => {
      listening = false;
      stream.off("readable", read);
      clearTimeout(timer);
      clearImmediate(start);
    });
  }

  #take(): Buffer | undefined {
    const unread = this.#unread;
    if (unread.length === 0) return this.terminal.input.read() ?? undefined;
    this.#unread = Buffer.alloc(0);
    return unread;
  }

  #wait(signal: AbortSignal): Promise<Buffer | undefined> {
    const stream = this.terminal.input;
    return cancellable<Buffer | undefined>(signal, (resolve, _reject, settled) => {
      const check = (): void => {
        const chunk = this.#take();
        if (chunk || stream.readableEnded || stream.destroyed) resolve(chunk);
      };
      const events = ["readable", "end", "close"];
      for (const event of events) stream.on(event, check);
      onAbort(settled, () => {
        for (const event of events) stream.off(event, check);
      });
      check();
    });
  }
}
