/** A reusable buffer for the bytes of a frame. Joining its many small strings instead makes ten times the garbage. */
export class Output {
  #bytes = Buffer.allocUnsafeSlow(1024);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** A part of what another has. Frames are short, so a loop is quicker than making the view that `copy` needs. */
  append(other: Output, from: number, to: number): void {
    const source = other.#bytes;
    const bytes = this.#roomFor(to - from);
    let length = this.#length;
    for (let index = from; index < to; index++) bytes[length++] = source[index] ?? 0;
    this.#length = length;
  }

  /** An escape sequence, or other text that is all ASCII. */
  ascii(text: string): void {
    const bytes = this.#roomFor(text.length);
    let length = this.#length;
    for (let index = 0; index < text.length; index++) bytes[length++] = text.charCodeAt(index);
    this.#length = length;
  }

  text(text: string): void {
    this.#length += this.#roomFor(3 * text.length).write(text, this.#length);
  }

  codePoint(point: number): void {
    const bytes = this.#roomFor(3);
    if (point < 0x80) bytes[this.#length++] = point;
    else if (point < 0x800 || point > 0xffff) this.text(String.fromCodePoint(point));
    else {
      bytes[this.#length++] = 0xe0 | (point >> 12);
      bytes[this.#length++] = 0x80 | ((point >> 6) & 0x3f);
      bytes[this.#length++] = 0x80 | (point & 0x3f);
    }
  }

  clear(): void {
    this.#length = 0;
  }

  toBuffer(): Buffer {
    const copy = Buffer.allocUnsafe(this.#length);
    this.#bytes.copy(copy, 0, 0, this.#length);
    return copy;
  }

  toString(): string {
    return this.#bytes.toString("utf8", 0, this.#length);
  }

  #roomFor(count: number): Buffer {
    if (this.#length + count > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], 2 * (this.#length + count));
    return this.#bytes;
  }
}
