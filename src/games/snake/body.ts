/** A snake's cells, in a ring that grows as needed, so that a step costs the same at any length. */
export class Body {
  length = 1;
  #ring = new Int32Array(16);
  #head = 0;

  constructor(cell: number) {
    this.#ring[0] = cell;
  }

  get head(): number {
    return this.at(0);
  }

  get tail(): number {
    return this.at(this.length - 1);
  }

  /** The cell this many behind the head. */
  at(offset: number): number {
    return this.#ring[(this.#head + offset) & (this.#ring.length - 1)] ?? 0;
  }

  includes(cell: number): boolean {
    for (let offset = 0; offset < this.length; offset++) if (this.at(offset) === cell) return true;
    return false;
  }

  /** From head to tail. */
  toArray(): number[] {
    const cells: number[] = [];
    for (let offset = 0; offset < this.length; offset++) cells.push(this.at(offset));
    return cells;
  }

  copy(): Body {
    const copy = new Body(0);
    copy.length = this.length;
    copy.#ring = this.#ring.slice();
    copy.#head = this.#head;
    return copy;
  }

  addHead(cell: number): void {
    if (this.length === this.#ring.length) {
      this.#ring = Int32Array.from({ length: 2 * this.length }, (_, offset) => this.at(offset));
      this.#head = 0;
    }
    this.#head = (this.#head - 1) & (this.#ring.length - 1);
    this.#ring[this.#head] = cell;
    this.length++;
  }

  dropTail(): number {
    return this.at(--this.length);
  }
}
