import { setMaxListeners } from "node:events";
import { cancellable, sleep, until } from "../base/abort.ts";
import { Failure } from "../base/failure.ts";
import { formatProgress } from "../base/progress.ts";
import { printable, printableJson, printableLines } from "../base/text.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import type { Store } from "../db/store.ts";
import type { Source } from "../formats/text-file.ts";
import { type Player, saveSettings } from "../services/players.ts";
import type { Decoded } from "../terminal/decoder.ts";
import { Grid } from "../terminal/grid.ts";
import { keyName } from "../terminal/input.ts";
import { BELL, PASTE_OFF, PASTE_ON } from "../terminal/modes.ts";
import { Pane } from "../terminal/pane.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { ScreenMaker } from "../ui/screen.ts";
import { type Theme, themeFor } from "../ui/theme.ts";
import { Display } from "./display.ts";
import type { Host } from "./host.ts";
import { Keyboard } from "./keyboard.ts";
import { parseSettings, type Settings } from "./settings.ts";
import type { Venue } from "./venue.ts";
import type { Visitor } from "./visitor.ts";

/** Milliseconds of the server's time that a remote player's keys may take, whatever they set off. */
const KEY_TIME = { burst: 300, perSecond: 30, least: 0.05 };

const FILE_SLICE = 256 * 1024;
const NO_CELLS = new Grid(0, 0);

/** The session is over and nothing is wrong, or nothing more needs saying. */
export class Quit extends Error {
  constructor(readonly exitCode: number) {
    super("quit");
  }
}

export interface SessionOptions {
  readonly terminal: Terminal;
  readonly venue: Venue;
  readonly host?: Host;
  readonly visitor?: Visitor;
  signIn(): Promise<Player>;
}

/** One player at one terminal. It prints and reads lines; only while a screen shows is the terminal in raw mode. */
export class Session {
  readonly terminal: Terminal;
  readonly store: Store;
  readonly venue: Venue;
  readonly host: Host | undefined;
  readonly visitor: Visitor | undefined;
  /** Set by `--ascii`, for this session alone. */
  forceAscii = false;
  /** What Ctrl+C does outside raw mode. */
  onInterrupt: () => void = () => this.end(new Quit(130));
  /** What an error does that nothing caught. */
  onFault: (error: unknown) => void = (error) => this.end(error);
  readonly #ended = new AbortController();
  readonly #keyboard: Keyboard;
  readonly #signIn: () => Promise<Player>;
  #player: Player | undefined;
  #settings: Settings = parseSettings("{}");
  #away = false;
  #display: Display | undefined;

  constructor({ terminal, venue, host, visitor, signIn }: SessionOptions) {
    this.terminal = terminal;
    this.venue = venue;
    this.store = venue.store;
    this.visitor = visitor;
    this.host = host;
    this.#signIn = signIn;
    this.#keyboard = new Keyboard(() => terminal.input);
    setMaxListeners(0, this.signal);
    terminal.events.add((event) => {
      if (event === "interrupt") this.onInterrupt();
      if (event === "away" || event === "back") this.#away = event === "away";
      if (event === "hangup") this.end(new Quit(129));
    }, this.signal);
  }

  /** Aborts when the session ends. Whatever it is waiting for then throws the reason. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  end(reason: unknown): void {
    this.#ended.abort(reason);
  }

  async player(): Promise<Player> {
    if (this.#player) return this.#player;
    const player = await until(this.#signIn(), this.signal);
    this.becomes(player);
    return player;
  }

  /** Takes on a new name or another player's identity. */
  becomes(player: Player): void {
    if (player.id !== this.#player?.id) this.#settings = parseSettings(player.settings);
    this.#player = player;
    this.venue.renamed();
    this.#display?.redraw();
  }

  /** As others see it. Empty until the player has signed in, which any screen or remote command waits for. */
  get name(): string {
    return this.#player?.shownName ?? "";
  }

  /** Zero until the player has signed in. */
  get playerId(): number {
    return this.#player?.id ?? 0;
  }

  /** Whether the link is down, or the process stopped. */
  get away(): boolean {
    return this.#away;
  }

  /** For how many milliseconds the link has been silent, as far as calling this now and then can tell. */
  probeLink(): number {
    return this.#display?.probe() ?? 0;
  }

  get settings(): Settings {
    return this.#settings;
  }

  async changeSettings(change: Partial<Settings>): Promise<void> {
    this.#settings = { ...this.#settings, ...change };
    await saveSettings(this.store, (await this.player()).id, change);
  }

  get theme(): Theme {
    return themeFor(this.#settings.theme, this.terminal.depth, this.#settings.ascii || this.forceAscii);
  }

  /** The pane that screens are given, for working out where things are. Nothing can be drawn on it. */
  get body(): Pane {
    return new Pane(NO_CELLS, 0, 0, this.terminal.size.width, this.terminal.size.height - 1);
  }

  /** Prints text as it is, but for control characters. */
  write(text: string): void {
    this.terminal.write(printableLines(text));
  }

  print(text: string): void {
    this.write(`${text}\n`);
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

  /** Prints a file of our own making as it is, with its escape codes or binary data. */
  async printFile(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
    for await (const piece of pieces) {
      const bytes = Buffer.from(piece);
      for (let start = 0; start < bytes.length; start += FILE_SLICE) {
        this.terminal.writeBytes(bytes.subarray(start, start + FILE_SLICE));
        await this.drained();
      }
    }
  }

  /** Waits until the terminal can take more, and at least for other work's turn. */
  drained(): Promise<void> {
    return cancellable<void>(this.signal, (resolve, _reject, settled) => {
      if (this.terminal.congested) this.terminal.events.add((event) => event === "drain" && resolve(), settled);
      else setImmediate(resolve);
    });
  }

  /** Replaces the current line. Through a pipe, each version gets a line of its own. */
  redrawLine(text: string): void {
    this.terminal.write(this.terminal.interactive ? `\r${printable(text)}\x1b[K` : `${printable(text)}\n`);
  }

  /** A bar on standard error, if that is a terminal. It goes away when all is done. */
  showProgress(label: string, done: number, total: number): void {
    if (this.terminal.showsErrors)
      this.terminal.writeError(`\r${done < total ? formatProgress(label, done, total) : ""}\x1b[K`);
  }

  bell(): void {
    if (this.#settings.bell && this.terminal.interactive && !this.terminal.congested) this.terminal.write(BELL);
  }

  /** Tells the player something, whatever they are doing. */
  notify(text: string): void {
    if (this.#display) this.#display.notify(text);
    else if (this.terminal.interactive) this.printError(`\n${text}`);
  }

  readLine(signal: AbortSignal = this.signal): Promise<string | undefined> {
    return this.#keyboard.readLine(signal);
  }

  /** The file of that name, or standard input for `-`. */
  async open(path: string): Promise<Source> {
    if (path === "-") return { name: "Standard input", chunks: this.#keyboard.chunks(this.signal) };
    return this.requireHost().openFile(path);
  }

  requireHost(): Host {
    if (this.host) return this.host;
    throw new Failure("The host's files are out of reach from here; use - for standard input, and > to keep output.");
  }

  /** Hands over each key as it is pressed while `work` runs. */
  async withKeys<T>(handle: (input: Decoded) => void, work: () => Promise<T>): Promise<T> {
    const { terminal } = this;
    const done = new AbortController();
    const paste = (mode: string): void => void (terminal.interactive && terminal.write(mode));
    terminal.setRaw(true);
    const budget = terminal.distant ? new TokenBucket(KEY_TIME.burst, KEY_TIME.perSecond) : undefined;
    paste(PASTE_ON);
    this.#keyboard.listen((input) => {
      const key = input.type === "key" ? keyName(input) : "";
      if (key === "ctrl+c") this.end(new Quit(0));
      else if (key === "ctrl+z" && terminal.suspend && !this.#display?.takesUndo) terminal.suspend();
      else if (!budget || input.type === "acknowledgement") handle(input);
      else if (!budget.take(KEY_TIME.least)) terminal.events.emit("flood");
      else {
        const started = performance.now();
        handle(input);
        budget.charge(performance.now() - started);
      }
    }, done.signal);
    try {
      return await work();
    } finally {
      done.abort();
      paste(PASTE_OFF);
      terminal.setRaw(false);
    }
  }

  requireScreen(): void {
    if (this.terminal.interactive) return;
    const mend = this.terminal.distant ? "connect with ssh -t" : "run it without a pipe or redirection";
    throw new Failure(`This is full-screen and needs a terminal; ${mend}.`);
  }

  /** Keeps the full screen while `work` shows one screen after another. */
  async fullScreen<T>(work: (display: Display) => Promise<T>): Promise<T> {
    if (this.#display) return work(this.#display);
    this.requireScreen();
    await this.player();
    const handle = (input: Decoded): void => this.#display?.input(input);
    return this.withKeys(handle, async () => {
      const display = new Display(this.terminal, () => this.theme, this.#away);
      this.#display = display;
      try {
        return await work(display);
      } finally {
        for (let waits = 0; waits < 10 && display.expectingAnswer; waits++)
          await sleep(30, new AbortController().signal);
        this.#display = undefined;
        display.close();
      }
    });
  }

  /** Shows a screen until it closes, over any that is showing. */
  show<Result>(make: ScreenMaker<Result>, signal: AbortSignal = this.signal): Promise<Result> {
    return this.#display?.show(make, signal) ?? this.fullScreen((display) => display.show(make, signal));
  }
}
