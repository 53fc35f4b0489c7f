import { Readable } from "node:stream";
import { onAbort } from "../base/abort.ts";
import { Listeners } from "../base/listeners.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import type { Depth } from "../terminal/color.ts";
import type { Size } from "../terminal/grid.ts";
import { LineDiscipline } from "../terminal/line-discipline.ts";
import { type Terminal, type TerminalEvent, takesSequences, usableSize } from "../terminal/terminal.ts";
import type { Pad, WebPage } from "../terminal/web-page.ts";
import { LIMITS } from "./limits.ts";

/** The connection under a remote terminal. */
export interface TerminalConnection {
  readonly congested: boolean;
  send(data: string | Buffer): void;
  sendError(text: string): void;
  /** Told when input has piled up unread, and when it has been read. */
  holdInput?(held: boolean): void;
  offerPad?(pad: Pad): void;
  showAddress?(address: string): void;
  readonly page?: WebPage;
}

/** A terminal at the far end of SSH or a WebSocket. */
export class RemoteTerminal implements Terminal {
  readonly distant = true;
  readonly events = new Listeners<TerminalEvent>();
  readonly input: Readable;
  readonly showAddress: Terminal["showAddress"];
  readonly offerPad: Terminal["offerPad"];
  size: Size = usableSize(0, 0);
  timeZone: string | undefined;
  readonly #typing = new TokenBucket(LIMITS.typingBurst, LIMITS.typingPerSecond);
  #discipline: LineDiscipline | undefined;
  #diverted: ((bytes: Buffer) => void) | undefined;
  #raw = false;
  #inputEnded = false;

  constructor(
    readonly wire: TerminalConnection,
    readonly interactive: boolean,
    readonly depth: Depth,
    readonly dumb = false,
  ) {
    this.showAddress = wire.showAddress?.bind(wire);
    this.offerPad = wire.offerPad?.bind(wire);
    this.input = new Readable({ read: () => wire.holdInput?.(false) });
  }

  get congested(): boolean {
    return this.wire.congested;
  }

  get page(): WebPage | undefined {
    return this.wire.page;
  }

  get showsErrors(): boolean {
    return takesSequences(this);
  }

  get raw(): boolean {
    return this.#raw;
  }

  write(text: string): void {
    this.wire.send(this.interactive ? text.replaceAll("\n", "\r\n") : text);
  }

  writeBytes(bytes: Buffer): void {
    // A full screen has no line feeds.
    const lines = this.interactive && !this.#raw;
    this.wire.send(lines ? Buffer.from(bytes.toString("latin1").replaceAll("\n", "\r\n"), "latin1") : bytes);
  }

  writeError(text: string): void {
    if (this.interactive) this.write(text);
    else this.wire.sendError(text);
  }

  setRaw(raw: boolean): void {
    this.#raw = raw;
    this.#discipline = undefined;
  }

  divertInput(take: (bytes: Buffer) => void, signal: AbortSignal): void {
    this.#diverted = take;
    onAbort(signal, () => {
      if (this.#diverted === take) this.#diverted = undefined;
    });
  }

  resize(width: number, height: number): void {
    this.size = usableSize(width, height);
    this.events.emit("resize");
  }

  receive(bytes: Buffer): void {
    if (!this.interactive) this.#deliver(bytes);
    else if (this.input.readableLength > LIMITS.typingBurst || !this.#typing.take(bytes.length))
      this.events.emit("flood");
    else if (this.#raw) this.#deliver(bytes);
    else {
      this.#discipline ??= new LineDiscipline({
        echo: (text) => this.congested || this.write(text),
        line: (text) => this.#deliver(Buffer.from(text)),
        interrupt: () => this.page || this.events.emit("interrupt"),
        endOfInput: () => this.endInput(),
      });
      this.#discipline.feed(bytes);
    }
  }

  endInput(): void {
    if (!this.#inputEnded) this.input.push(null);
    this.#inputEnded = true;
  }

  #deliver(bytes: Buffer): void {
    if (this.#inputEnded) return;
    if (this.#diverted && this.#raw && this.input.readableLength === 0) this.#diverted(bytes);
    else if (!this.input.push(bytes) && !this.interactive) this.wire.holdInput?.(true);
  }
}
