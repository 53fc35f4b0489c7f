// The global `Buffer` is a getter, which would be called for each frame.
import { Buffer } from "node:buffer";

/** Frames are slices of a slab of this size, which stays allocated until all of them are sent. */
const SLAB = 8192;
/** Spare bytes after the end, because `append` copies whole words and may overrun. */
const WORD = 4;

/** A buffer for the bytes of a frame. Joining its many small strings instead makes ten times the garbage. */
export class Output {
  #bytes = Buffer.alloc(0);
  #words = new DataView(this.#bytes.buffer);
  #start = 0;
  #end = 0;

  get length(): number {
    return this.#end - this.#start;
  }

  /** Appends a range of another buffer. Frames are short, so a loop over words beats making the view that `copy` needs. */
  append(other: Output, from: number, to: number): void {
    this.#roomFor(to - from);
    const source = other.#words;
    const words = this.#words;
    const last = other.#start + to;
    for (let index = other.#start + from, end = this.#end; index < last; index += WORD, end += WORD)
      words.setInt32(end, source.getInt32(index, true), true);
    this.#end += to - from;
  }

  /** An escape sequence, or other text that is all ASCII. */
  ascii(text: string): void {
    const bytes = this.#roomFor(text.length);
    let end = this.#end;
    for (let index = 0; index < text.length; index++) bytes[end++] = text.charCodeAt(index);
    this.#end = end;
  }

  text(text: string): void {
    const bytes = this.#roomFor(3 * text.length);
    this.#end += bytes.write(text, this.#end);
  }

  codePoint(point: number): void {
    const bytes = this.#roomFor(3);
    if (point < 0x80) bytes[this.#end++] = point;
    else if (point < 0x800 || point > 0xffff) this.text(String.fromCodePoint(point));
    else {
      bytes[this.#end++] = 0xe0 | (point >> 12);
      bytes[this.#end++] = 0x80 | ((point >> 6) & 0x3f);
      bytes[this.#end++] = 0x80 | (point & 0x3f);
    }
  }

  clear(): void {
    this.#end = this.#start;
  }

  /** Gives the bytes away without copying them. The next frame is written behind them. */
  take(): Buffer {
    const frame = this.#bytes.subarray(this.#start, this.#end);
    this.#start = this.#end;
    return frame;
  }

  toString(): string {
    return this.#bytes.toString("utf8", this.#start, this.#end);
  }

  #roomFor(count: number): Buffer {
    if (this.#end + count + WORD > this.#bytes.length) this.#move(count);
    return this.#bytes;
  }

  #move(count: number): void {
    const bytes = Buffer.allocUnsafeSlow(Math.max(SLAB, 2 * (this.length + count)));
    this.#end = this.#bytes.copy(bytes, 0, this.#start, this.#end);
    this.#start = 0;
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer);
  }
}
