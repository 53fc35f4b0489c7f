import { onAbort } from "../base/abort.ts";
import { wrap } from "../base/text.ts";
import type { Size } from "../terminal/grid.ts";
import { type Input, isClick, keyName } from "../terminal/input.ts";

const NOTICE_TIME = 8000;
const OFFER_TIME = 30_000;

export const ACCEPT_KEY = { name: "ctrl+k", label: "Ctrl+K", bytes: "\x0b" };

/** A notice that the player can accept, with a key that no screen uses. */
export interface Offer {
  readonly text: string;
  accept(): void;
  /** Calls `withdraw` if it no longer stands. The signal aborts once it is not shown. */
  watch?(withdraw: () => void, signal: AbortSignal): void;
}

/** An offer on one line. Of its texts, the first that fits is shown. */
export interface Prompt {
  readonly texts: readonly string[];
  accept(): void;
}

export function bannerLines(banner: string, window: Size): string[] {
  return wrap(banner, window.width - 2);
}

/** What is shown over a display's screens: one notice, one offer and one prompt at a time. */
export class Notices {
  text: string | undefined;
  #offer: Offer | undefined;
  #prompt: Prompt | undefined;
  #noticeTimer: NodeJS.Timeout | undefined;
  #offerTimer: NodeJS.Timeout | undefined;
  #offerGone: AbortController | undefined;

  constructor(
    readonly changed: () => void,
    readonly inBrowser: boolean,
  ) {}

  /** The notice and the offer, for the top of the window. */
  get banner(): string | undefined {
    if (!this.#offer) return this.text;
    const advice = this.inBrowser ? `Tap here or press ${ACCEPT_KEY.label}.` : `${ACCEPT_KEY.label} goes there.`;
    return `${this.text ?? ""} ${this.#offer.text} ${advice}`.trimStart();
  }

  /** The prompt is hidden while an offer shows, since both use the same key. */
  get prompt(): Prompt | undefined {
    return this.#offer ? undefined : this.#prompt;
  }

  /** The label of the key on a phone's pad, while there is something to accept. */
  get button(): string | undefined {
    return this.#offer ? "Go" : this.#prompt && "Answer";
  }

  /** Shows the text for some seconds. */
  notify(text: string | undefined): void {
    this.text = text;
    clearTimeout(this.#noticeTimer);
    if (text !== undefined) this.#noticeTimer = setTimeout(() => this.notify(undefined), NOTICE_TIME);
    this.changed();
  }

  /** An offer is shown beside the current notice, so a new notice does not replace it. */
  offer(offer: Offer | undefined): void {
    this.#offer = offer;
    this.#offerGone?.abort();
    this.#offerGone = offer && new AbortController();
    if (this.#offerGone) offer?.watch?.(() => this.#offer === offer && this.offer(undefined), this.#offerGone.signal);
    clearTimeout(this.#offerTimer);
    if (offer) this.#offerTimer = setTimeout(() => this.offer(undefined), OFFER_TIME);
    this.changed();
  }

  /** Shows the prompt until the signal aborts. */
  ask(prompt: Prompt, signal: AbortSignal): void {
    this.#prompt = prompt;
    this.changed();
    onAbort(signal, () => {
      if (this.#prompt === prompt) this.#prompt = undefined;
      this.changed();
    });
  }

  /** Accepts the offer or the prompt if the input asks for that, and returns whether it did. */
  accepts(input: Input, window: Size): boolean {
    const onBanner = isClick(input) && input.y < bannerLines(this.banner ?? "", window).length;
    if (this.#offer && (onBanner || keyName(input) === ACCEPT_KEY.name)) {
      const { accept } = this.#offer;
      this.offer(undefined);
      accept();
      return true;
    }
    if (!this.#prompt) return false;
    const wanted = keyName(input) === ACCEPT_KEY.name || (isClick(input) && input.y === window.height - 1);
    if (wanted) this.#prompt.accept();
    return wanted;
  }

  close(): void {
    clearTimeout(this.#noticeTimer);
    clearTimeout(this.#offerTimer);
    this.#offerGone?.abort();
  }
}
