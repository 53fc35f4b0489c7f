import { setMaxListeners } from "node:events";
import { cancellable, onAbort } from "../base/abort.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import type { Decoded } from "../terminal/decoder.ts";
import type { Grid } from "../terminal/grid.ts";
import { arrowOf, type Input, type Key, keyName } from "../terminal/input.ts";
import { ENTER_SCREEN, LEAVE_SCREEN, MOUSE_MODES, type MouseMode } from "../terminal/modes.ts";
import { Painter } from "../terminal/painter.ts";
import type { Terminal, TerminalEvent } from "../terminal/terminal.ts";
import type { Pad } from "../terminal/web-page.ts";
import { BROWSER_KEYS, NO_SCREEN } from "../terminal/web-page.ts";
import { confirmDialog, helpDialog } from "../ui/dialogs.ts";
import { padFor } from "../ui/hint-keys.ts";
import { applyKeys, type KeyMap } from "../ui/key-map.ts";
import type { Screen, ScreenMaker, View } from "../ui/screen.ts";
import type { Theme } from "../ui/theme.ts";
import { clickedHint, compose, drawPrompt, fits } from "./compose.ts";
import { queueFrame } from "./frame-queue.ts";
import { History } from "./history.ts";
import { InputHold } from "./input-hold.ts";
import { ACCEPT_KEY, Notices } from "./notices.ts";
import { Pacer } from "./pacer.ts";

/** Milliseconds for which a frame waits for a picture from the sandbox. */
const LONGEST_HOLD = 100;

/** Keys typed between two screens wait for the next one. */
const MAX_TYPEAHEAD = 32;
const FLOODED = "That was more input than the arcade takes at once; some was dropped.";
/** A screen with this many pending tasks gets no more input, so that keys cannot pile up work for the database. */
const MAX_WAITING = 16;
/** Painting for one remote terminal may use 1/PAINT_SHARE of the server's time. */
const PAINT_SHARE = 10;

/** The help screen's name in the history. */
const HELP = "help";
const ESCAPE: Key = { type: "key", name: "escape" };

interface Layer {
  /** A screen stays under all those of a higher level. */
  readonly level: number;
  readonly screen: Screen;
  /** Runs the screen's own code, so that an error in it closes that screen and nothing else. */
  guard(action: () => void): void;
  readonly run: View<unknown>["run"];
  readonly signal: AbortSignal;
  visible: boolean;
  readonly waiting: () => number;
}

/** The full screen while a session has it: a stack of screens, the top one taking input, painted when they change. */
export class Display {
  readonly hold = new InputHold();
  readonly history = new History();
  readonly notices: Notices;
  /** A copy of the pacer's round trip in milliseconds, cached because games read it at every tick. */
  roundTrip = 0;
  readonly #closed = new AbortController();
  readonly #layers: Layer[] = [];
  readonly #typeahead: Input[] = [];
  /** The screen on which a mouse button last went down. */
  #pressed: Layer | undefined;
  #painter: Painter | undefined;
  #pacer = new Pacer();
  readonly #paintTime = new TokenBucket(100, 1000 / PAINT_SHARE);
  #rest = 0;
  #scheduled = false;
  #awaited: Promise<unknown> | undefined;
  #held: { readonly until: number; readonly timer: NodeJS.Timeout } | undefined;
  #stale = false;
  #away = false;
  #mouse: MouseMode = "none";
  #pad = "";
  /** The notices' banner, cached because every patch reads it. */
  #banner: string | undefined;

  constructor(
    readonly terminal: Terminal,
    readonly theme: () => Theme,
    readonly keys: () => KeyMap,
    away: boolean,
  ) {
    this.#away = away;
    this.notices = new Notices(() => {
      this.#banner = this.notices.banner;
      this.redraw();
    }, terminal.page !== undefined);
    terminal.write(ENTER_SCREEN);
    terminal.events.add((event) => this.#handle(event), this.#closed.signal);
  }

  get expectingAnswer(): boolean {
    return this.#pacer.expecting && !this.#away;
  }

  claims(key: string): boolean {
    const top = this.#layers.at(-1);
    return (top?.visible && top.screen.claimedKeys?.includes(key)) ?? false;
  }

  /** Sends a status query, and returns for how many milliseconds an answer has been outstanding. */
  probe(): number {
    const query = this.#away ? "" : this.#pacer.probe();
    if (query !== "") this.terminal.write(query);
    return this.#pacer.silence;
  }

  close(): void {
    this.#closed.abort();
    this.notices.close();
    this.terminal.write(LEAVE_SCREEN);
    this.terminal.offerPad?.({ kind: "text" });
    this.terminal.page?.show(NO_SCREEN);
  }

  show<Result>(make: ScreenMaker<Result>, signal: AbortSignal, level: number): Promise<Result> {
    return cancellable<Result>(signal, (close, fail, settled) => {
      // Each of a screen's subscriptions listens to this signal, and the menu has more than the ten at which Node warns
      // of a leak.
      setMaxListeners(0, settled);
      // A flag is cheaper to read on every frame than `signal.aborted`.
      let open = true;
      onAbort(settled, () => {
        open = false;
      });
      const guard = (action: () => void): void => {
        try {
          if (open) action();
        } catch (error) {
          fail(error);
        }
      };
      const timers = new Set<NodeJS.Timeout>();
      onAbort(settled, () => {
        for (const timer of timers) clearTimeout(timer);
      });
      const after: View<Result>["after"] = (milliseconds, action) => {
        if (settled.aborted) return () => {};
        const timer = setTimeout(() => {
          timers.delete(timer);
          guard(action);
          this.redraw();
        }, milliseconds);
        timers.add(timer);
        return () => timers.delete(timer) && clearTimeout(timer);
      };
      const redraw = (): void => this.redraw();
      const patch = (): void => this.#patch(layer);
      const refresh = (): void => guard(patch);
      let waiting = 0;
      const run: View<Result>["run"] = (work) => {
        waiting++;
        void work()
          .then(redraw, fail)
          .finally(() => waiting--);
      };
      const inBrowser = this.terminal.page !== undefined;
      const screen = make({ signal: settled, inBrowser, close, fail, redraw, refresh, after, run });
      const layer: Layer = { level, screen, guard, run, signal: settled, visible: false, waiting: () => waiting };
      // Forward must not reopen screens from below an interruption.
      if (level > (this.#layers.at(-1)?.level ?? level)) this.history.clear();
      this.#layers.splice(this.#layers.findLastIndex((other) => other.level <= level) + 1, 0, layer);
      onAbort(settled, () => {
        this.#layers.splice(this.#layers.indexOf(layer), 1);
        this.#refresh();
      });
      this.#refresh();
      for (const input of this.#typeahead.splice(0)) this.input(input);
    });
  }

  input(input: Decoded): void {
    if (input.type === "acknowledgement") {
      this.#pacer.answered();
      this.roundTrip = this.#pacer.roundTrip.milliseconds;
      if (this.#stale) this.redraw();
      return;
    }
    if (this.hold.drops() || this.notices.accepts(input, this.terminal.size)) return;
    const top = this.#layers.at(-1);
    if (!top) {
      // A click was aimed at the screen that has gone, and would hit something else on the next.
      if (input.type !== "mouse" && this.#typeahead.length < MAX_TYPEAHEAD) this.#typeahead.push(input);
      return;
    }
    // Mouse reporting may be on only so that a banner can be tapped.
    if (input.type === "mouse" && this.terminal.page && (top.screen.mouse ?? "none") === "none") return;
    if (input.type === "mouse" && input.action === "press") this.#pressed = top;
    // The press has opened or closed a screen, and the rest of that click is not meant for this one.
    if (input.type === "mouse" && ["drag", "release"].includes(input.action) && this.#pressed !== top) return;
    const hinted =
      top.visible && input.type === "mouse"
        ? clickedHint(top.screen, this.terminal.size, this.theme(), input)
        : undefined;
    if (hinted) {
      this.input(hinted);
      return;
    }
    const key = keyName(input);
    if (key === "ctrl+l") this.#painter?.forget();
    else if (key === ESCAPE.name || key === BROWSER_KEYS.back.name)
      this.#back(top, key !== ESCAPE.name || top.screen.asksOnEscape === true);
    else if (!top.visible || top.waiting() >= MAX_WAITING) return;
    else if (key === BROWSER_KEYS.forward.name) this.#forward(top);
    else if (key === "?" && !top.screen.takesText) {
      this.history.clear();
      this.#help(top);
    } else {
      if (input.type !== "mouse" || input.action === "press") this.history.clear();
      // Arrows cannot be remapped.
      top.guard(() => top.screen.input(arrowOf(input) ? input : applyKeys(input, this.keys(), top.screen)));
      if (top.screen.update) return;
    }
    this.redraw();
  }

  #help({ screen, signal, level, run }: Layer): void {
    run(async () => {
      await this.show(helpDialog(screen, this.keys()), signal, level);
      this.history.left(HELP);
    });
  }

  #back(top: Layer, asks: boolean): void {
    const leave = (): void => {
      this.history.back();
      top.guard(() => top.screen.input(ESCAPE));
    };
    const { loss } = top.screen;
    if (!asks || loss === undefined) leave();
    else
      top.run(async () => {
        if (await this.show(confirmDialog("Leave?", [loss], "Stay", "Leave"), top.signal, top.level)) leave();
      });
  }

  #forward(top: Layer): void {
    const { screen, guard, run } = top;
    const revisit = this.history.forward();
    if (revisit === HELP) this.#help(top);
    else if (revisit && screen.open) guard(() => screen.open?.(revisit));
    else if (typeof revisit === "function") run(async () => void (await revisit()));
  }

  redraw(): void {
    this.#stale = true;
    if (this.#scheduled) return;
    this.#scheduled = true;
    if (this.#rest > 0) setTimeout(queueFrame, this.#rest, this.#frame);
    else queueFrame(this.#frame);
  }

  readonly #frame = (): void => {
    const started = performance.now();
    this.#scheduled = false;
    this.#layers.at(-1)?.guard(() => this.#paint());
    if (this.terminal.distant) this.#rest = Math.min(1000, this.#paintTime.charge(performance.now() - started));
  };

  #handle(event: TerminalEvent): void {
    if (event === "hidden" || (event === "drain" && !this.#stale)) return;
    if (event === "flood") {
      if (this.notices.text !== FLOODED) this.notices.notify(FLOODED);
      return;
    }
    if (event === "away") {
      this.#away = true;
      this.terminal.write(LEAVE_SCREEN);
    } else if (event === "back") {
      this.#away = false;
      this.#mouse = "none";
      this.#pad = "";
      this.#pacer = new Pacer();
      this.roundTrip = 0;
      this.terminal.write(ENTER_SCREEN);
    }
    // A window that shrank and grew again has the same size, but has lost what it showed.
    if (event === "back" || event === "resize") this.#painter?.forget();
    this.#refresh();
  }

  #refresh(): void {
    const top = this.#layers.at(-1);
    for (const layer of [...this.#layers]) {
      const visible = layer === top && !this.#away && fits(layer.screen, this.terminal.size);
      if (visible === layer.visible) continue;
      layer.visible = visible;
      layer.guard(() => layer.screen.visibility?.(visible, top !== undefined && layer.level < top.level));
    }
    this.redraw();
  }

  /** A game in the sandbox sends its picture a moment later. One frame waits for it, and more only if it has sent none yet. */
  #waitsFor({ late }: Grid): boolean {
    if (late && late.ready !== this.#awaited) void late.ready.then(() => this.redraw());
    this.#awaited = late?.ready;
    const now = performance.now();
    const waits = !!late && (!this.#held || (late.missing && now < this.#held.until));
    if (waits) this.#held ??= { until: now + LONGEST_HOLD, timer: setTimeout(() => this.redraw(), LONGEST_HOLD + 1) };
    else {
      clearTimeout(this.#held?.timer);
      this.#held = undefined;
    }
    return waits;
  }

  /** Frames are not queued. A terminal that is behind skips frames, and later gets the newest. */
  #paint(): void {
    const { terminal } = this;
    if (this.#closed.signal.aborted || this.#away || terminal.congested || this.#pacer.behind) return;
    this.#stale = false;
    const theme = this.theme();
    if (this.#painter?.ascii !== theme.ascii) this.#painter = new Painter(theme.depth, theme.ascii);
    const stack = this.#layers.map((layer) => layer.screen);
    const grid = compose(stack, terminal.size, theme, this.#banner);
    if (this.#waitsFor(grid)) return;
    const { prompt } = this.notices;
    if (prompt) drawPrompt(grid, theme, prompt.texts, `${ACCEPT_KEY.label} answers.`);
    this.#send(Buffer.from(this.#modesFor(stack.at(-1)) + this.#painter.paint(grid)));
  }

  #patch({ screen, visible }: Layer): void {
    const { terminal } = this;
    if (!visible && !this.#layers.at(-1)?.screen.overlay) return;
    const current = visible && !this.#stale && this.#banner === undefined && !terminal.congested && !this.#pacer.behind;
    const frame = current ? this.#painter?.patch(screen) : undefined;
    if (frame === undefined) this.redraw();
    else this.#send(frame);
  }

  #send(frame: Buffer): void {
    if (frame.length === 0) return;
    const query = this.terminal.distant ? this.#pacer.count(frame.length) : "";
    this.terminal.writeBytes(query === "" ? frame : Buffer.concat([frame, Buffer.from(query)]));
  }

  #modesFor(screen: Screen | undefined): string {
    const own = screen?.mouse ?? "none";
    // In a browser, reporting clicks does not prevent selecting text, so a banner can always be tapped.
    const mouse = own === "none" && this.terminal.page && this.notices.button ? "clicks" : own;
    this.terminal.page?.show({
      nested: !screen?.home,
      forward: this.history.canGoForward,
      mouse: mouse === "hover" ? "clicks" : mouse,
      handouts: screen?.handouts ?? [],
    });
    if (this.terminal.offerPad) {
      const keys = padFor(screen?.pad, screen?.hints ?? []);
      const label = this.notices.button;
      const pad: Pad = label ? { ...keys, extras: [[label, ACCEPT_KEY.bytes], ...(keys.extras ?? [])] } : keys;
      if (JSON.stringify(pad) !== this.#pad) this.terminal.offerPad(pad);
      this.#pad = JSON.stringify(pad);
    }
    if (mouse === this.#mouse) return "";
    this.#mouse = mouse;
    return MOUSE_MODES[mouse];
  }
}
