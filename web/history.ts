/**
 * Makes the browser's Back go up one screen. The page has two entries in the history: the first is the menu, and the
 * second stands for every screen below it.
 */
export class History {
  #address = location.href;
  #nested = false;
  /** Whether we are moving between the two ourselves. */
  #moving = false;
  #hasSecond = this.#atSecond;

  /** `goUp` returns false if it cannot, and Back then leaves the page. */
  constructor(goUp: () => boolean) {
    // Going to another page from the first entry has replaced the second.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.#hasSecond = this.#atSecond;
    });
    addEventListener("popstate", () => {
      const byPlayer = !this.#moving;
      this.#moving = false;
      if (byPlayer && this.#nested && !this.#atSecond && !goUp()) history.back();
      else this.#follow();
    });
  }

  get #atSecond(): boolean {
    return history.state === "nested";
  }

  /** The address is relative to the front page. */
  setAddress(address: string): void {
    this.#address = address || ".";
    if (!this.#moving) history.replaceState(history.state, "", this.#address);
  }

  setNested(nested: boolean): void {
    this.#nested = nested;
    if (nested !== this.#atSecond) this.#follow();
  }

  #follow(): void {
    if (this.#moving) return;
    history.replaceState(history.state, "", this.#address);
    if (this.#nested === this.#atSecond) return;
    if (this.#nested && !this.#hasSecond) {
      history.pushState("nested", "", this.#address);
      this.#hasSecond = true;
      return;
    }
    // Browsers skip an entry that was pushed in answer to Back, so the second is used again.
    this.#moving = true;
    history.go(this.#nested ? 1 : -1);
  }
}
