/** The page's entries in the browser's history. The last two stand for every screen below the menu. */
const ENTRIES = { menu: 0, withForward: 1, last: 2 };

/**
 * Turns the browser's Back and Forward into key presses. After each, the page moves to the history entry at which the
 * browser offers the same steps as the top screen.
 */
export class History {
  #address = location.href;
  #wanted = this.#current;
  #previous = this.#current;
  /** The last entry that is known to be this page's. */
  #known = this.#current;
  /** Whether the page is moving between entries by itself. */
  #moving = false;

  /** `go` returns false if the arcade takes no keys, and Back then leaves the page. */
  constructor(go: (direction: "back" | "forward") => boolean) {
    // Going to another page has replaced the entries after this one.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.#known = this.#current;
      this.#previous = this.#current;
      this.#follow();
    });
    addEventListener("popstate", () => {
      const step = this.#moving ? 0 : this.#current - this.#previous;
      this.#moving = false;
      this.#previous = this.#current;
      this.#known = Math.max(this.#known, this.#current);
      if (step !== 0 && !go(step < 0 ? "back" : "forward") && step < 0) history.go(-1 - this.#current);
      else this.#follow();
    });
  }

  /** False where a link led here, also after a reload. */
  get belowMenu(): boolean {
    return this.#current !== ENTRIES.menu;
  }

  get #current(): number {
    return typeof history.state === "number" ? history.state : ENTRIES.menu;
  }

  /** The address is relative to the front page. */
  setAddress(address: string): void {
    this.#address = address || ".";
    if (!this.#moving) history.replaceState(history.state, "", this.#address);
  }

  setSteps(back: boolean, forward: boolean): void {
    this.#wanted = back ? (forward ? ENTRIES.withForward : ENTRIES.last) : ENTRIES.menu;
    if (this.#wanted !== this.#current) this.#follow();
  }

  #follow(): void {
    if (this.#moving) return;
    history.replaceState(history.state, "", this.#address);
    // Browsers skip an entry that was pushed in response to Back, so existing entries are reused.
    const step = Math.min(this.#wanted, this.#known) - this.#current;
    if (step !== 0) {
      this.#moving = true;
      history.go(step);
      return;
    }
    while (this.#current < this.#wanted) history.pushState(++this.#known, "", this.#address);
    this.#previous = this.#current;
  }
}
