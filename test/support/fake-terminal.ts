import { StringDecoder } from "node:string_decoder";
import { RemoteTerminal } from "../../src/transports/remote-terminal.ts";
import { Tty } from "./tty.ts";

/** A phone, the classic terminal, and a large monitor. */
export const SIZES = [
  { width: 40, height: 18 },
  { width: 80, height: 24 },
  { width: 200, height: 60 },
];

/** The arcade's `terminal`, wired straight to an emulator. It has all that a `Tty` has, and waits on the test's clock. */
export class FakeTerminal extends Tty {
  /** What went to standard error, where that is not the screen. */
  errors = "";
  /** The address bar and the touch pad, if it is a page. */
  address;
  pad;
  #clock;
  #decoder = new StringDecoder();
  /** The round trip of its link, in milliseconds. */
  delay;
  #down = false;
  /** Output that is stuck on a silent link. */
  #held;
  /** What came through a pipe since somebody last looked at the screen. */
  #unseen = "";

  constructor(
    clock,
    { width = 80, height = 24, interactive = true, depth = 24, page = false, distant = true, delay = 0 } = {},
  ) {
    super(width, height);
    this.#clock = clock;
    this.delay = delay;
    const wire = {
      congested: false,
      send: (data) => this.#travel(Buffer.from(data), (bytes) => this.#carry(bytes)),
      sendError: (text) => (this.errors += text),
      ...(page && { showAddress: (address) => (this.address = address), offerPad: (pad) => (this.pad = pad) }),
    };
    const terminal = Object.assign(new RemoteTerminal(wire, interactive, depth), { distant });
    terminal.resize(width, height);
    this.terminal = terminal;
    this.link = {
      send: (text) => this.#down || this.#held || this.#travel(Buffer.from(text), (bytes) => terminal.receive(bytes)),
      resize: (columns, rows) => terminal.resize(columns, rows),
      close: () => this.hangUp(),
    };
  }

  #travel(bytes, arrive) {
    if (this.delay > 0) setTimeout(arrive, this.delay / 2, bytes);
    else arrive(bytes);
  }

  #carry(bytes) {
    if (this.#held) this.#held.push(bytes);
    else if (!this.#down) this.receive(this.#decoder.write(bytes));
  }

  receive(text) {
    this.output += text;
    if (this.terminal.interactive) this.#show(text);
    else this.#unseen += text;
  }

  get emulator() {
    if (this.#unseen) this.#show(this.#unseen);
    this.#unseen = "";
    return super.emulator;
  }

  #show(text) {
    // The public `write` waits for a timer, which would make the screen lag behind a clock that stands still.
    super.emulator._core.writeSync(text);
  }

  settled() {
    return this.#clock.settle();
  }

  until(check, describe, patience) {
    return this.#clock.until(check, describe, patience);
  }

  /** Waits for the session to end, and returns its status. */
  async exit() {
    let ended = false;
    const exited = this.link.exited.finally(() => (ended = true));
    const describe = () => `the session to end on this screen:\n${this.text}`;
    await this.until(() => ended, describe);
    return exited;
  }

  /** Presses each key, and lets it take effect. No time passes, except what tells a lone Escape from a sequence. */
  async press(...keys) {
    for (const key of keys) {
      this.send(key);
      await (key === "\x1b" ? this.#clock.advance(100) : this.settled());
    }
  }

  /** What it shows now at each of the sizes, as `{ width, height, lines, text }`. It is then put back as it was. */
  async atSizes(sizes = SIZES) {
    const before = this.terminal.size;
    const views = [];
    for (const { width, height } of [...sizes, before]) {
      this.resize(width, height);
      await this.settled();
      views.push({ width, height, lines: this.lines, text: this.text });
    }
    return views.slice(0, -1);
  }

  /** The link breaks and the server knows it, as when a page's socket closes. */
  drop() {
    this.#down = true;
    this.terminal.events.emit("away");
  }

  /** The link carries nothing either way, and nobody is told. */
  fallSilent() {
    this.#held = [];
  }

  /** Undoes `drop` and `fallSilent`. */
  reconnect() {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const bytes of held) this.#carry(bytes);
    if (!this.#down) return;
    this.#down = false;
    this.terminal.events.emit("back");
  }

  /** The page goes behind another. */
  hide() {
    this.terminal.events.emit("hidden");
  }

  hangUp() {
    this.#down = true;
    this.terminal.events.emit("hangup");
  }
}
