import { cancellable } from "../base/abort.ts";
import { Failure } from "../base/failure.ts";
import { formatProgress } from "../base/numbers.ts";
import { printable, printableCode, printableJson, printableLines, textWidth, wrap } from "../base/text.ts";
import type { Source } from "../formats/text-file.ts";
import { type Terminal, takesSequences } from "../terminal/terminal.ts";
import type { Keyboard } from "./keyboard.ts";

const FILE_SLICE = 256 * 1024;
const NARROW = 70;

/** Line-based input and output on a terminal or a pipe. Control characters in the text are replaced before printing. */
export class Console {
  readonly #keyboard: Keyboard;

  constructor(
    readonly terminal: Terminal,
    keyboard: Keyboard,
    readonly signal: AbortSignal,
  ) {
    this.#keyboard = keyboard;
  }

  write(text: string): void {
    this.terminal.write(printableLines(text));
  }

  /** For a program, or what one printed. */
  writeCode(text: string): void {
    this.terminal.write(printableCode(text));
  }

  print(text: string): void {
    this.write(`${text}\n`);
  }

  /** Wraps on a narrow terminal, which would otherwise break words. Elsewhere the sentence stays one line, for copying. */
  fitted(sentence: string): string {
    const { interactive, size } = this.terminal;
    return interactive && size.width < NARROW ? wrap(sentence, size.width).join("\n") : sentence;
  }

  /** Takes the line that has just been entered off the screen, with all the rows that it needed. */
  eraseLine(line: string): void {
    if (!takesSequences(this.terminal)) return;
    this.terminal.write(`\x1b[${Math.ceil(textWidth(line) / this.terminal.size.width)}A\r\x1b[J`);
  }

  printJson(value: unknown): void {
    this.terminal.write(`${printableJson(value, 2)}\n`);
  }

  printError(text: string): void {
    this.terminal.writeError(`${printableLines(text)}\n`);
  }

  /** Prints a long text piece by piece, no faster than it is read, letting other players' work run in between. */
  async printAll(pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
    for await (const piece of pieces) {
      this.write(piece);
      await this.drained();
    }
  }

  /** Prints a file that the arcade generated, with its escape codes or binary data unchanged. */
  async printFile(pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>): Promise<void> {
    for await (const piece of pieces) {
      const bytes = Buffer.from(piece);
      for (let start = 0; start < bytes.length; start += FILE_SLICE) {
        this.terminal.writeBytes(bytes.subarray(start, start + FILE_SLICE));
        await this.drained();
      }
    }
  }

  /** Waits until the terminal can take more output, and always yields to the event loop. */
  drained(): Promise<void> {
    return cancellable<void>(this.signal, (resolve, _reject, settled) => {
      if (this.terminal.congested) this.terminal.events.add((event) => event === "drain" && resolve(), settled);
      else setImmediate(resolve);
    });
  }

  /** Replaces the current line. Through a pipe, each version gets a line of its own. */
  redrawLine(text: string): void {
    this.terminal.write(takesSequences(this.terminal) ? `\r${printable(text)}\x1b[K` : `${printable(text)}\n`);
  }

  /** A bar on standard error, if that is a terminal. It goes away when all is done. */
  showProgress(label: string, done: number, total: number): void {
    if (this.terminal.showsErrors)
      this.terminal.writeError(`\r${done < total ? formatProgress(label, done, total) : ""}\x1b[K`);
  }

  /** Whether somebody is there to answer a question. */
  get canAsk(): boolean {
    return this.terminal.interactive;
  }

  readLine(signal: AbortSignal = this.signal): Promise<string | undefined> {
    return this.#keyboard.readLine(signal);
  }

  /** A console for a command that a screen runs. */
  transcript(): Transcript {
    return new Transcript(this.terminal, this.#keyboard, this.signal);
  }

  get standardInput(): Source {
    return { name: "Standard input", chunks: this.#keyboard.chunks(this.signal) };
  }
}

/** Keeps what is printed, and has no input. */
class Transcript extends Console {
  text = "";

  override write(text: string): void {
    this.text += printableLines(text);
  }

  override printJson(value: unknown): void {
    this.print(printableJson(value, 2));
  }

  override printError(text: string): void {
    this.print(text);
  }

  override showProgress(): void {}

  override printFile(): never {
    throw new Failure("That prints a file, so run it as a command.");
  }

  override get canAsk(): boolean {
    return false;
  }

  override readLine(): never {
    throw new Failure("That asks a question, so give --yes or run it as a command.");
  }

  override get standardInput(): never {
    throw new Failure("That reads standard input, so run it as a command.");
  }
}
