import type { FromPage, ToPage } from "../src/transports/web/protocol.ts";

/** How long the server may take to answer before the link counts as down. */
const ANSWER_TIME = 2500;
const PROBE_TIME = 10_000;

export interface ConnectionEvents {
  /** What to tell the server at each attempt to connect. */
  parameters(): Record<string, string>;
  up(): void;
  down(): void;
  output(bytes: Uint8Array): void;
  message(message: ToPage): void;
}

/** The WebSocket, which notices a stall and reconnects until the server says that the session is over. */
export class Connection {
  #socket: WebSocket | undefined;
  #deadline: number | undefined;
  #failures = 0;
  readonly #encoder = new TextEncoder();

  constructor(readonly events: ConnectionEvents) {
    setInterval(() => this.#probe(), PROBE_TIME);
    document.addEventListener("visibilitychange", () => this.#probe());
  }

  connect(): void {
    const url = new URL(`play?${new URLSearchParams(this.events.parameters())}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.events.up();
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => this.#receive(data);
    this.#deadline = setTimeout(() => this.#lost(), 4 * ANSWER_TIME);
  }

  /** Keys pressed while the link is down are dropped: played late, they would do harm. */
  type(text: string): void {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(this.#encoder.encode(text));
    this.#probe();
  }

  tell(message: FromPage): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #probe(): void {
    if (this.#deadline !== undefined || !this.#socket) return;
    this.tell({ type: "ping" });
    this.#deadline = setTimeout(() => this.#lost(), ANSWER_TIME);
  }

  #receive(data: ArrayBuffer | string): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#failures = 0;
    if (typeof data !== "string") {
      this.events.output(new Uint8Array(data));
      return;
    }
    const message: ToPage = JSON.parse(data);
    if (message.type === "end") this.#drop();
    this.events.message(message);
  }

  #drop(): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = undefined;
  }

  #lost(): void {
    this.#drop();
    this.events.down();
    // The jitter keeps a whole class from returning in the same instant.
    setTimeout(() => this.connect(), Math.min(3000, 300 * 2 ** this.#failures++) * (0.5 + Math.random()));
  }
}
