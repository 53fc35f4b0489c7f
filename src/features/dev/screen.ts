// The screen of the author's loop. It knows no file: whoever opens it gives its workbench the programs.

import { clamp } from "../../base/numbers.ts";
import { truncate } from "../../base/text.ts";
import { hintsOf } from "../../runtime/definition.ts";
import { describeTurn } from "../../runtime/duel-frame.ts";
import type { Match } from "../../runtime/match.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import { Viewer } from "../../runtime/viewer.ts";
import type { Screens } from "../../session/screens.ts";
import { type Input, isClick, keyName, wheelOf } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { keysLabel } from "../../ui/frame.ts";
import { columns, FLEX, rows } from "../../ui/layout.ts";
import type { Hint, Screen, ScreenMaker, View } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Board, MatchScreens } from "../matches/board.ts";
import { drawRule, JournalPane } from "./journal-pane.ts";
import { devMenu } from "./menu.ts";
import type { Take } from "./take.ts";
import { type Eyes, Pictures, placeTiles } from "./tiles.ts";
import type { Workbench } from "./workbench.ts";

const PAGE = 4;
const HELP = [
  "Each save loads your code again and goes back to where you were, with the same seed. Nothing is stored.",
  "All keys but these go to the seat that is marked with ▸. You can move while it is paused. After a step back, a new move replaces those that came later. PgUp and PgDn scroll the output.",
];

function isHuman(match: Match, eyes: Eyes): eyes is number {
  return eyes !== undefined && !match.agents[eyes];
}

function describeMatch(match: Match): string {
  const { outcome, names, game } = match;
  if (outcome) return match.alone ? `Game over. Score ${match.scoreOf(0)}.` : describeOutcome(outcome, names);
  return game.turn && !game.tick && !match.alone ? describeTurn(match) : "";
}

class DevScreen implements Screen {
  readonly mouse = "clicks";
  readonly claimedKeys = ["ctrl+z"];
  readonly #journal = new JournalPane();
  readonly #pictures = new Pictures();
  /** Each seat keeps its cursor until the next save. */
  readonly #viewers = new Map<Eyes, Viewer>();
  /** A built-in game may have controls of its own. */
  #board: Board | undefined;
  #take: Take | undefined;
  #turn = "";
  #focus = 0;
  #tiles: [Eyes, Pane][] = [];

  constructor(
    private readonly view: View<void>,
    private readonly screens: Screens,
    private readonly bench: Workbench,
    private readonly name: string,
  ) {
    bench.changes.add(() => this.#changed(), view.signal);
    this.#changed();
  }

  get hints(): Hint[] {
    const { paused, problem } = this.bench;
    return [
      ["Esc", "menu"],
      ["Ctrl+P", paused || problem ? "play" : "pause"],
      ["Ctrl+Z", "back"],
      ["Ctrl+Y", "step"],
      ...(this.#all.length > 1 ? [["Ctrl+O", "seat"] as const] : []),
      ["Ctrl+R", "again"],
    ];
  }

  get help(): string[] {
    const own = this.#gameHints.map(([keys, action]) => `${keys} ${action}`).join(", ");
    return [...HELP, ...(own ? [`The game's keys: ${own}.`] : [])];
  }

  get takesText(): boolean {
    return !!this.#take?.subject.game.ask;
  }

  get pad(): Screen["pad"] {
    return this.#board?.pad ?? this.#viewerOf(this.#eyes)?.pad;
  }

  get #gameHints(): readonly Hint[] {
    return this.#board?.hints ?? (this.#take ? hintsOf(this.#take.subject.game) : []);
  }

  /** A bot's author needs only one picture, unless the game hides something. */
  get #all(): Eyes[] {
    const { match, subject } = this.#take ?? {};
    if (!match || match.alone) return [0];
    const seats = [...match.names.keys()];
    if (!subject?.isBot || match.game.view) return [...seats, undefined];
    const own = seats.filter((seat) => isHuman(match, seat));
    return own.length > 0 ? own : [undefined];
  }

  get #eyes(): Eyes {
    return this.#all[this.#focus];
  }

  visibility(visible: boolean): void {
    this.bench.cover(!visible);
  }

  input(input: Input): void {
    const { bench, view } = this;
    const key = keyName(input);
    const scroll = wheelOf(input) || { pageup: -PAGE, pagedown: PAGE }[key];
    if (scroll) this.#journal.scroll(scroll);
    else if (key === "escape") view.run(async () => void ((await this.screens.show(devMenu(bench))) && view.close()));
    else if (key === "ctrl+p") bench.togglePause();
    else if (key === "ctrl+z") bench.stepBack();
    else if (key === "ctrl+y") bench.stepForward();
    else if (key === "ctrl+r") bench.restart();
    else if (key === "ctrl+o") this.#focus = (this.#focus + 1) % this.#all.length;
    else this.#play(input);
  }

  draw(pane: Pane, theme: Theme): void {
    const [status, body] = rows(pane, [1, FLEX]);
    const all = this.#all;
    const beside = all.length === 1 && pane.width >= Math.max(76, 2.6 * pane.height);
    const journalRows = Math.max(clamp(body.height >> 2, 4, 12), Math.min(7, body.height - 15));
    const [stage, journal] = beside
      ? columns(body, [FLEX, Math.min(70, Math.round(0.45 * pane.width))], 1)
      : rows(body, [FLEX, body.height < 19 ? 2 : journalRows]);
    if (beside) body.part(stage.width, 0, 1).fill("│", { fg: theme.faint });
    this.#tiles = placeTiles(stage, theme, all, this.#focus);
    for (const [eyes, tile] of this.#tiles) this.#drawTile(tile, theme, eyes);
    this.#drawStatus(status, theme);
    // A long problem covers the foot of the pictures.
    const { lines, problem } = this.bench;
    const needed = this.#journal.heightFor(problem, journal.width, theme);
    const area = needed > journal.height && !beside ? body.part(0, body.height - needed) : journal;
    area.fill(" ", { bg: theme.background });
    this.#journal.draw(area, theme, lines, problem);
  }

  #changed(): void {
    const { take } = this.bench;
    const match = take?.match;
    if (take !== this.#take) {
      if (take?.subject !== this.#take?.subject || take?.position === 0) this.#viewers.clear();
      this.#take = take;
      this.#journal.toEnd();
      this.#turn = "";
      this.#board = take && match && this.#boardOf(take, match);
    }
    this.#board?.changed?.();
    const all = this.#all;
    this.#focus = Math.min(this.#focus, all.length - 1);
    // The keyboard follows the turn, among the seats that have no bot.
    if (match && match.turn.join() !== this.#turn) {
      const movers = match.turn.filter((seat) => isHuman(match, seat));
      const eyes = this.#eyes;
      if (movers[0] !== undefined && !movers.includes(eyes ?? -1)) this.#focus = all.indexOf(movers[0]);
      this.#turn = match.turn.join();
    }
    this.view.redraw();
  }

  #boardOf(take: Take, match: Match): Board | undefined {
    const seats = [...match.names.keys()].filter((seat) => isHuman(match, seat));
    if (seats.length === 0) return undefined;
    const { view, screens, bench } = this;
    return (match.game as MatchScreens<unknown, unknown>).board?.({
      view,
      screens,
      practice: false,
      match: () => match,
      seats: () => seats,
      play: (seat, move) => view.run(async () => void (await bench.play(take, seat, move))),
    });
  }

  #viewerOf(eyes: Eyes): Viewer | undefined {
    const game = this.#take?.subject.game;
    if (game && !this.#viewers.has(eyes)) this.#viewers.set(eyes, new Viewer(game));
    return this.#viewers.get(eyes);
  }

  #play(input: Input): void {
    if (input.type === "mouse") {
      const clicked = isClick(input) && this.#tiles.find(([, tile]) => tile.contains(input.x, input.y));
      // A game's own board takes the whole window for its place.
      if (!clicked || this.#board) return;
      this.#focus = this.#all.indexOf(clicked[0]);
    }
    const [take, seat] = [this.#take, this.#eyes];
    const [match, viewer] = [take?.match, this.#viewerOf(seat)];
    if (!take || !match || !viewer || !isHuman(match, seat)) return;
    if (this.#board) return void this.#board.input(input);
    const play = async (): Promise<void> => {
      const move = await viewer.moveFor(match, seat, input);
      const refusal = move === undefined ? undefined : await this.bench.play(take, seat, move);
      if (refusal !== undefined) viewer.refuse(refusal || `The move ${JSON.stringify(move)} was refused`);
    };
    // As a task of the view, it would make fast typing lose keys.
    void play()
      .catch((error) => this.bench.fail(take, error))
      .then(this.view.redraw);
  }

  #drawStatus(pane: Pane, theme: Theme): void {
    const { loading, paused, problem, take, loads } = this.bench;
    const state = loading ? "loading…" : problem ? "STOPPED" : paused ? "PAUSED" : "";
    const place = [take?.match ? take.label : [], loads > 1 ? `save ${loads - 1}` : []].flat().join(" · ");
    let x = pane.text(0, 0, truncate(this.name, pane.width >> 2), { fg: theme.accent, bold: true }) + 2;
    if (state) x = pane.text(x, 0, state, { fg: problem && !loading ? theme.red : theme.yellow, bold: true }) + 2;
    const room = pane.width - x - place.length - 2;
    pane.text(x, 0, truncate(take?.match ? describeMatch(take.match) : "", Math.max(0, room)), { fg: theme.text });
    pane.right(0, place, { fg: theme.muted });
  }

  #drawTile(tile: Pane, theme: Theme, eyes: Eyes): void {
    const [take, viewer, picture] = [this.#take, this.#viewerOf(eyes), tile.part(0, 1)];
    const match = take?.match;
    const focused = eyes === this.#eyes && !!match;
    const plays = focused && isHuman(match, eyes);
    const who = eyes === undefined ? "Spectator" : (match?.names[eyes] ?? "Game");
    const keys = this.#gameHints.map(([label, action]) => `${keysLabel(label, theme)} ${action}`).join("  ");
    const aside = viewer?.note || (plays ? keys : "");
    drawRule(tile, theme, `${focused ? "▸ " : ""}${who}`, { fg: focused ? theme.accent : theme.muted, bold: focused });
    const room = Math.max(0, tile.width - who.length - 9);
    if (aside) tile.right(0, ` ${truncate(aside, room)} `, { fg: viewer?.note ? theme.yellow : theme.muted });
    const paint = (): void => {
      if (!match) return;
      if (this.#board) this.#board.draw(picture, theme, { message: describeMatch(match), details: [] });
      else viewer?.draw(picture, theme, match, eyes);
    };
    const failed = (error: unknown): void => take && this.bench.fail(take, error, true);
    this.#pictures.draw(picture, eyes, match && !take.undrawable ? paint : undefined, failed);
  }
}

/** `name` says what is being tried, such as the name of its file. */
export function devScreen(screens: Screens, bench: Workbench, name: string): ScreenMaker<void> {
  return (view) => new DevScreen(view, screens, bench, name);
}
