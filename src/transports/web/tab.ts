import type { Duplex } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import type { RawData, WebSocket } from "ws";
import { Listeners } from "../../base/listeners.ts";
import { printable } from "../../base/text.ts";
import { TokenBucket } from "../../base/token-bucket.ts";
import type { Pad } from "../../terminal/web-page.ts";
import { NO_SCREEN, type PageState, type UploadedFile, type WebPage } from "../../terminal/web-page.ts";
import { writeBatched } from "../batch.ts";
import { LIMITS } from "../limits.ts";
import { RemoteTerminal, type TerminalConnection } from "../remote-terminal.ts";
import { binaryFrame } from "./frame.ts";
import type { FromPage, ToPage } from "./protocol.ts";

const KEPT_OUTPUT = 2000;
const LONGEST_FILE_NAME = 100;
const OPEN: typeof WebSocket.OPEN = 1;

function tell(socket: WebSocket | undefined, message: ToPage): void {
  socket?.send(JSON.stringify(message));
}

export function dismiss(socket: WebSocket | undefined, reason: string): void {
  tell(socket, { type: "end", reason });
  socket?.close();
}

function parseMessage(text: string): FromPage | undefined {
  try {
    const { type, width, height, name, base64, data } = JSON.parse(text);
    if (type === "call") return { type, data };
    if (type === "file" && typeof name === "string" && typeof base64 === "string")
      return { type, name: printable(name.slice(-LONGEST_FILE_NAME)), base64 };
    if (type === "resize" && Number.isInteger(width) && Number.isInteger(height)) return { type, width, height };
    return type === "ping" || type === "hidden" ? { type } : undefined;
  } catch {
    return undefined;
  }
}

/** A browser tab's terminal, which outlives its WebSocket for a while, so that a reload finds everything as it was. */
export class Tab implements TerminalConnection {
  readonly terminal = new RemoteTerminal(this, true, 8);
  readonly page: WebPage = {
    show: (state) => this.#show(state),
    copy: (text) => this.congested || tell(this.#socket, { type: "copy", text }),
    go: (path) => this.congested || tell(this.#socket, { type: "go", path }),
    tell: (data) => tell(this.#socket, { type: "data", data }),
    files: new Listeners<UploadedFile>(),
    calls: new Listeners<unknown>(),
  };
  readonly #messages = new TokenBucket(2000, 500);
  #socket: WebSocket | undefined;
  /** The TCP stream under the WebSocket. */
  #stream: Duplex | undefined;
  #hangupTimer: NodeJS.Timeout | undefined;
  #pad: Pad = { kind: "text" };
  #state = NO_SCREEN;
  /** The last lines printed. A full screen repaints itself, but a question does not. */
  #printed = "";
  #awaitingDrain = false;

  /** `address` is the player's route, as the address bar shows it. */
  constructor(public address: string) {}

  get congested(): boolean {
    const full = !this.#socket || (this.#stream?.writableLength ?? 0) > LIMITS.congestedBytes;
    // The callback of an empty write runs once all earlier writes are sent.
    if (full && this.#socket && !this.#awaitingDrain) this.#stream?.write("", this.#onDrain);
    this.#awaitingDrain ||= full;
    return full;
  }

  send(text: string | Buffer): void {
    this.#printed = this.terminal.raw ? "" : (this.#printed + text).slice(-KEPT_OUTPUT);
    if (this.#socket?.readyState !== OPEN || !this.#stream) return;
    if (typeof text === "string") this.#stream.write(binaryFrame(text));
    else writeBatched(this.#stream, binaryFrame(text));
  }

  sendError(text: string): void {
    this.send(text);
  }

  offerPad(pad: Pad): void {
    this.#pad = pad;
    tell(this.#socket, { type: "pad", pad });
  }

  showAddress(address: string): void {
    if (address !== this.address) tell(this.#socket, { type: "address", address });
    this.address = address;
  }

  /** Called for each frame. */
  #show(state: PageState): void {
    const { nested, forward, mouse, handouts } = this.#state;
    const sameHandouts = handouts.length + state.handouts.length === 0 || isDeepStrictEqual(handouts, state.handouts);
    if (nested === state.nested && forward === state.forward && mouse === state.mouse && sameHandouts) return;
    this.#state = state;
    tell(this.#socket, { type: "screen", state });
  }

  readonly #onDrain = (): void => {
    this.#awaitingDrain = false;
    if (this.#socket?.readyState === OPEN && !this.congested) this.terminal.events.emit("drain");
  };

  attach(socket: WebSocket, stream: Duplex, width: number, height: number): void {
    dismiss(this.#socket, "This game went on in another tab.");
    this.#detach();
    clearTimeout(this.#hangupTimer);
    this.#socket = socket;
    this.#stream = stream;
    this.#awaitingDrain = false;
    socket.on("message", (data, binary) => socket === this.#socket && this.#receive(data, binary));
    socket.on("close", () => socket === this.#socket && this.#detach());
    if (this.#printed !== "") socket.send(this.#printed, { binary: true });
    tell(socket, { type: "address", address: this.address });
    this.offerPad(this.#pad);
    tell(socket, { type: "screen", state: this.#state });
    this.terminal.resize(width, height);
    this.terminal.events.emit("back");
    this.terminal.events.emit("drain");
  }

  /** Without a reason, the page treats the close as a lost connection and keeps reconnecting. */
  close(reason: string | undefined): void {
    const socket = this.#socket;
    this.#socket = undefined;
    clearTimeout(this.#hangupTimer);
    if (reason === undefined) socket?.close();
    else dismiss(socket, reason);
  }

  #detach(): void {
    if (!this.#socket) return;
    this.#socket = undefined;
    this.#hangupTimer = setTimeout(() => this.terminal.events.emit("hangup"), LIMITS.reconnectTime);
    this.terminal.events.emit("away");
  }

  #receive(data: RawData, binary: boolean): void {
    if (!this.#messages.take()) this.terminal.events.emit("flood");
    else if (binary) this.terminal.receive(data as Buffer);
    else {
      const message = parseMessage(String(data));
      if (message?.type === "resize") this.terminal.resize(message.width, message.height);
      else if (message?.type === "hidden") this.terminal.events.emit("hidden");
      else if (message?.type === "call") this.page.calls.emit(message.data);
      else if (message?.type === "file")
        this.page.files.emit({ name: message.name, bytes: Buffer.from(message.base64, "base64") });
      else if (message && !this.congested) tell(this.#socket, { type: "pong" });
    }
  }
}
