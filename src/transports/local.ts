import type { Readable } from "node:stream";
import { isatty } from "node:tty";
import { Listeners } from "../base/listeners.ts";
import { depthOf } from "../terminal/color.ts";
import type { Size } from "../terminal/grid.ts";
import { LEAVE_SCREEN } from "../terminal/modes.ts";
import { type Terminal, type TerminalEvent, usableSize } from "../terminal/terminal.ts";

/** This process's own standard streams. */
export class LocalTerminal implements Terminal {
  readonly dumb = isatty(0) && isatty(1) && process.env.TERM === "dumb";
  readonly interactive = isatty(0) && isatty(1) && !this.dumb;
  readonly showsErrors = isatty(2) && process.env.TERM !== "dumb";
  readonly distant = false;
  readonly depth = depthOf(process.env);
  readonly events = new Listeners<TerminalEvent>();
  /** Whether the reader of our output has closed its end, as `head` does. */
  outputClosed = false;
  #input: Readable | undefined;
  #raw = false;
  readonly #suspend = (): void => this.suspend();

  constructor() {
    process.stdout.on("resize", () => this.events.emit("resize"));
    process.stdout.on("drain", () => this.events.emit("drain"));
    process.stdout.on("error", () => {
      this.outputClosed = true;
      this.events.emit("hangup");
    });
    process.stderr.on("error", () => {});
    process.on("SIGINT", () => this.events.emit("interrupt"));
    process.on("SIGHUP", () => this.events.emit("hangup"));
    // Restores the screen if the process exits without running its `finally` blocks. Node itself restores echo.
    process.on("exit", () => this.#raw && this.interactive && this.write(LEAVE_SCREEN));
  }

  get size(): Size {
    return usableSize(process.stdout.columns, process.stdout.rows);
  }

  get input(): Readable {
    this.#input ??= process.stdin
      .on("error", () => this.events.emit("hangup"))
      .on("end", () => this.#raw && process.stdin.isTTY && this.events.emit("hangup"));
    return this.#input;
  }

  get congested(): boolean {
    return process.stdout.writableNeedDrain;
  }

  write(text: string): void {
    if (!this.outputClosed) process.stdout.write(text);
  }

  writeBytes(bytes: Buffer): void {
    if (!this.outputClosed) process.stdout.write(bytes);
  }

  writeError(text: string): void {
    process.stderr.write(text);
  }

  setRaw(raw: boolean): void {
    this.#raw = raw;
    if (!isatty(0)) return;
    (this.input as typeof process.stdin).setRawMode(raw);
    process.off("SIGTSTP", this.#suspend);
    if (raw) process.on("SIGTSTP", this.#suspend);
  }

  suspend(): void {
    if (process.platform === "win32" || !this.interactive) return;
    this.events.emit("away");
    this.setRaw(false);
    // Signal the whole job, as the terminal would, so that `npm start` stops too. The call returns after `fg`.
    process.kill(0, "SIGTSTP");
    this.setRaw(true);
    // The window may have changed while another job had it, and only that job was told.
    process.kill(process.pid, "SIGWINCH");
    this.events.emit("back");
  }

  /** Resolves once all output has been handed to the system. */
  async flush(): Promise<void> {
    const flushed = (stream: NodeJS.WriteStream): Promise<unknown> =>
      new Promise((resolve) => stream.write("", resolve));
    await Promise.all([process.stdout, process.stderr].map(flushed));
  }
}
