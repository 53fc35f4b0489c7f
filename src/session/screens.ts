import { onAbort, sleep } from "../base/abort.ts";
import { Failure } from "../base/failure.ts";
import { Listeners } from "../base/listeners.ts";
import { printableLines } from "../base/text.ts";
import type { Decoded } from "../terminal/decoder.ts";
import { Grid } from "../terminal/grid.ts";
import { BELL } from "../terminal/modes.ts";
import { Pane } from "../terminal/pane.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { noticeDialog } from "../ui/dialogs.ts";
import type { KeyMap } from "../ui/key-map.ts";
import type { ScreenMaker } from "../ui/screen.ts";
import { type Theme, type ThemeName, themeFor } from "../ui/theme.ts";
import { Display } from "./display.ts";
import type { History } from "./history.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Offer, Prompt } from "./notices.ts";
import { enterRawMode } from "./raw-mode.ts";
import { keyMapOf, type Settings } from "./settings.ts";

const NO_CELLS = new Grid(0, 0);
const PROBE_INTERVAL = 500;

interface ScreenOptions {
  readonly terminal: Terminal;
  readonly keyboard: Keyboard;
  settings(): Settings;
  /** Awaited before the first screen shows. */
  prepare(): Promise<unknown>;
  /** Ctrl+C. */
  quit(): void;
}

/** What all the levels of one terminal share. */
interface Shared extends ScreenOptions {
  open?: { readonly display: Display; readonly leaveRawMode: () => void };
  users: number;
  /** The running interruptions, which are all work above level 0. */
  readonly interruptions: Set<Promise<unknown>>;
  readonly opened: Listeners;
  away: boolean;
  forceAscii: boolean;
  forceTheme?: ThemeName;
}

/** A terminal as a stack of full screens. It is in raw mode only while one shows. */
export class Screens {
  readonly #shared: Shared;

  private constructor(
    shared: Shared,
    readonly signal: AbortSignal,
    readonly level: number,
  ) {
    this.#shared = shared;
  }

  static create(options: ScreenOptions, signal: AbortSignal): Screens {
    const shared = {
      ...options,
      users: 0,
      interruptions: new Set<Promise<unknown>>(),
      opened: new Listeners(),
      away: false,
      forceAscii: false,
    };
    options.terminal.events.add((event) => {
      if (event === "away" || event === "back") shared.away = event === "away";
    }, signal);
    return new Screens(shared, signal, 0);
  }

  /** The screens for an interruption, which stay on top of whatever this level shows meanwhile. */
  above(): Screens {
    return new Screens(this.#shared, this.signal, this.level + 1);
  }

  /** The same screens, which close when the signal aborts. */
  until(signal: AbortSignal): Screens {
    return new Screens(this.#shared, signal, this.level);
  }

  /** Call before showing a screen unasked, so that keys meant for the previous screen are dropped. */
  holdInput(): void {
    this.#shared.open?.display.hold.start();
  }

  get terminal(): Terminal {
    return this.#shared.terminal;
  }

  /** Set by `--ascii`, for this session alone. */
  get forceAscii(): boolean {
    return this.#shared.forceAscii;
  }

  set forceAscii(ascii: boolean) {
    this.#shared.forceAscii = ascii;
  }

  /** For a page that has a dark or a light look of its own. */
  set forceTheme(name: ThemeName | undefined) {
    this.#shared.forceTheme = name;
  }

  /** Whether the link is down, or the process stopped. */
  get away(): boolean {
    return this.#shared.away;
  }

  /** Told when the terminal goes full-screen. */
  get opened(): Listeners {
    return this.#shared.opened;
  }

  get showing(): boolean {
    return this.#shared.open !== undefined;
  }

  /** The terminal's round trip in milliseconds, or 0 while it is not known. */
  get roundTrip(): number {
    return this.#shared.open?.display.roundTrip ?? 0;
  }

  get settings(): Settings {
    return this.#shared.settings();
  }

  get keys(): KeyMap {
    return keyMapOf(this.settings);
  }

  get theme(): Theme {
    const { theme, ascii } = this.#shared.settings();
    return themeFor(this.#shared.forceTheme ?? theme, this.terminal.depth, ascii || this.forceAscii);
  }

  /** The pane that screens are given, for working out where things are. Nothing can be drawn on it. */
  get body(): Pane {
    return new Pane(NO_CELLS, 0, 0, this.terminal.size.width, this.terminal.size.height - 1);
  }

  /** Undefined unless the full screen is open. */
  get history(): History | undefined {
    return this.#shared.open?.display.history;
  }

  redraw(): void {
    this.#shared.open?.display.redraw();
  }

  bell(): void {
    const { terminal } = this;
    if (this.#shared.settings().bell && terminal.interactive && !terminal.congested) terminal.write(BELL);
  }

  /** Tells the player something, whatever they are doing. */
  notify(text: string): void {
    if (this.#shared.open) this.#shared.open.display.notices.notify(text);
    else if (this.terminal.interactive) this.terminal.writeError(`\n${printableLines(text)}\n`);
  }

  /** Like `notify`, with a key that accepts. All other keys still go to the screen. */
  offer(offer: Offer): void {
    if (this.#shared.open) this.#shared.open.display.notices.offer(offer);
    else this.notify(offer.text);
  }

  /** An offer that covers nothing but the line of hints, until the signal aborts or the full screen closes. */
  prompt(prompt: Prompt, signal: AbortSignal): void {
    this.#shared.open?.display.notices.ask(prompt, signal);
  }

  /**
   * Calls back now, and whenever the link goes down or comes back. A connection that dies silently takes minutes to
   * close, so `timeout` milliseconds without an answer count as down. Without a limit, it does not keep asking.
   */
  watchLink(timeout: number, changed: (up: boolean) => void, signal: AbortSignal): void {
    let up: boolean | undefined;
    const check = (): void => {
      const now = !this.away && (this.#shared.open?.display.probe() ?? 0) < timeout;
      if (now === up) return;
      up = now;
      changed(now);
    };
    this.terminal.events.add((event) => (event === "away" || event === "back") && check(), signal);
    const timer = this.terminal.distant && timeout < Infinity ? setInterval(check, PROBE_INTERVAL) : undefined;
    onAbort(signal, () => clearInterval(timer));
    check();
  }

  /** Hands over each key as it is pressed while `work` runs, without a screen. */
  async withKeys<T>(input: (input: Decoded) => void, work: () => Promise<T>): Promise<T> {
    const leave = enterRawMode(this.terminal, this.#shared.keyboard, { input, quit: this.#shared.quit });
    try {
      return await work();
    } finally {
      leave();
    }
  }

  requireTerminal(): void {
    if (this.terminal.dumb)
      throw new Failure('This is full-screen, and TERM is "dumb"; use a terminal that sets TERM to xterm or the like.');
    if (this.terminal.interactive) return;
    const mend = this.terminal.distant ? "connect with ssh -t" : "run it without a pipe or redirection";
    throw new Failure(`This is full-screen and needs a terminal; ${mend}.`);
  }

  /** Keeps the full screen while `work` shows one screen after another. Calls that overlap share it. */
  async fullScreen<T>(work: () => Promise<T>): Promise<T> {
    const shared = this.#shared;
    if (!shared.open) {
      this.requireTerminal();
      await shared.prepare();
    }
    const fresh = !shared.open;
    shared.open ??= this.#open();
    const { display, leaveRawMode } = shared.open;
    let working: Promise<T> | undefined;
    shared.users++;
    try {
      if (fresh) shared.opened.emit();
      working = work();
      if (this.level > 0) shared.interruptions.add(working);
      return await working;
    } finally {
      if (working) shared.interruptions.delete(working);
      // Interrupted work neither continues nor ends the session until all interruptions have closed.
      while (this.level === 0 && shared.interruptions.size > 0) await Promise.allSettled(shared.interruptions);
      // An answer that came after we had left would land in the player's shell.
      for (let waits = 0; waits < 10 && shared.users === 1 && display.expectingAnswer; waits++)
        await sleep(30, new AbortController().signal);
      if (--shared.users === 0) {
        shared.open = undefined;
        display.close();
        leaveRawMode();
      }
    }
  }

  /** Shows a screen until it closes, over any that is showing. */
  show<Result>(make: ScreenMaker<Result>, signal: AbortSignal = this.signal): Promise<Result> {
    return this.fullScreen(() =>
      (this.#shared.open as NonNullable<Shared["open"]>).display.show(make, signal, this.level),
    );
  }

  /** Call when a screen has closed. If the player went back from it, a browser's Forward runs `again`. */
  left(again: () => Promise<void>): void {
    this.history?.left(() => this.attempt(again), this.signal);
  }

  /** Runs work that only shows something, so that a browser's Forward may run it again. */
  async visit(work: () => Promise<void>): Promise<void> {
    await work();
    this.left(() => this.visit(work));
  }

  /** Runs something chosen from a menu. If it fails in an expected way, the player reads why and is back in that menu. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Failure) || this.signal.aborted) throw error;
      await this.show(noticeDialog("Sorry", error.message));
    }
  }

  #open(): NonNullable<Shared["open"]> {
    const { terminal, keyboard, quit, away } = this.#shared;
    const leaveRawMode = enterRawMode(terminal, keyboard, {
      input: (input) => display.input(input),
      claims: (key) => display.claims(key),
      quit,
    });
    const display = new Display(
      terminal,
      () => this.theme,
      () => this.keys,
      away,
    );
    return { display, leaveRawMode };
  }
}
