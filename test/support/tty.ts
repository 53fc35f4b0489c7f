import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { environment, eventually, script } from "./commands.ts";

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  enter: "\r",
  escape: "\x1b",
  interrupt: "\x03",
};

/** A real terminal emulator at the far end of any link, which has `send`, `resize`, `close` and `exited`. */
export class Tty {
  output = "";
  link;
  #size;
  #emulator;

  constructor(width = 80, height = 24) {
    this.#size = { cols: width, rows: height };
  }

  /** Made when it is first needed, which for most commands through pipes is never. */
  get emulator() {
    if (!this.#emulator) {
      this.#emulator = new xterm.Terminal({ ...this.#size, allowProposedApi: true, logLevel: "error" });
      this.#emulator.onData((answer) => this.link?.send(answer));
    }
    return this.#emulator;
  }

  receive(text) {
    this.output += text;
    this.emulator.write(text);
  }

  settled() {
    return new Promise((resolve) => this.emulator.write("", resolve));
  }

  get lines() {
    const { active } = this.emulator.buffer;
    return Array.from({ length: this.emulator.rows }, (_, y) =>
      active
        .getLine(active.baseY + y)
        .translateToString(true)
        .trimEnd(),
    );
  }

  get text() {
    return this.lines.join("\n");
  }

  send(text) {
    this.link.send(text);
  }

  resize(width, height) {
    this.emulator.resize(width, height);
    this.link.resize(width, height);
  }

  /** How every method here waits. */
  until(check, describe, patience) {
    return eventually(check, describe, patience);
  }

  /** Waits for text or a pattern to be on the screen, and returns the match. */
  sees(wanted, patience) {
    const check = () => (typeof wanted === "string" ? this.text.includes(wanted) : wanted.exec(this.text));
    return this.until(check, () => `${wanted} on this screen:\n${this.text}`, patience);
  }

  loses(text) {
    return this.until(
      () => !this.text.includes(text),
      () => `${text} to leave this screen:\n${this.text}`,
    );
  }

  /** Moves down a menu to the item with this label, and presses Enter. */
  async choose(label) {
    await this.sees(label);
    for (let presses = 0; !this.text.includes(`▸ ${label}`) && !this.text.includes(`> ${label}`); presses++) {
      if (presses > 30) throw new Error(`No item ${label} on this screen:\n${this.text}`);
      const selection = () => this.lines.map((line) => /(?:^|[│|]) +[▸>] ([^ \d].?)/.exec(line)?.[1]).join();
      const before = selection();
      this.send("\t");
      await this.until(
        () => selection() !== before,
        () => `the selection to move on this screen:\n${this.text}`,
      );
    }
    this.send(KEYS.enter);
  }

  async exit() {
    const status = await this.link.exited;
    await this.settled();
    return status;
  }

  /** Whether the terminal is as a shell expects it. */
  get restored() {
    const { modes, buffer } = this.emulator;
    const cursorShown = this.output.lastIndexOf("\x1b[?25h") >= this.output.lastIndexOf("\x1b[?25l");
    const modesOff = modes.mouseTrackingMode === "none" && !modes.bracketedPasteMode && modes.wraparoundMode;
    return cursorShown && modesOff && buffer.active.type === "normal";
  }
}

const running = new Set();

export function closeTerminals() {
  for (const close of running) close();
}

export function spawnInPty(program, args, env, { width = 80, height = 24, cwd } = {}) {
  const tty = new Tty(width, height);
  const child = pty.spawn(program, args, { cols: width, rows: height, env, name: env.TERM, cwd });
  const close = () => child.kill("SIGKILL");
  running.add(close);
  child.onData((text) => tty.receive(text));
  const exited = new Promise((resolve) => child.onExit(({ exitCode }) => running.delete(close) && resolve(exitCode)));
  const send = (text) => running.has(close) && child.write(text);
  tty.link = { child, send, resize: (columns, rows) => child.resize(columns, rows), close, exited };
  return tty;
}

/** Runs one of our commands in a real pseudo-terminal. */
export function play(home, command, { env, ...options } = {}) {
  return spawnInPty(process.execPath, script(command), environment(home, env), options);
}
