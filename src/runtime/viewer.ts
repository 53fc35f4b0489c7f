import type { Awaitable } from "../base/awaitable.ts";
import { andThen } from "../base/awaitable.ts";
import { truncate } from "../base/text.ts";
import type { Key } from "../game/api.ts";
import type { Grid } from "../terminal/grid.ts";
import type { Input } from "../terminal/input.ts";
import { directionOf, isClick, keyName } from "../terminal/input.ts";
import { Pane } from "../terminal/pane.ts";
import type { Pad } from "../terminal/web-page.ts";
import { namesArrow, namesKey } from "../ui/hint-keys.ts";
import type { Hint } from "../ui/screen.ts";
import { TextField } from "../ui/text-field.ts";
import type { Theme } from "../ui/theme.ts";
import type { GameDefinition } from "./definition.ts";
import { hintsOf } from "./definition.ts";
import type { ClickTarget, Instance, Refusal } from "./instance.ts";
import type { Match } from "./match.ts";

const MAX_TEXT = 200;
/** Further inputs are dropped while a slow game has this many to read. */
const MAX_WAITING = 256;
/** More steps than the people of a full room can ask for at once. */
const LONG_BACKLOG = 150;

/** A game whose hints name an arrow gets the player's steering letters as arrows, but for those that its hints name too. */
function keyOf(input: Input, hints: readonly Hint[]): Key | undefined {
  if (input.type !== "key") return undefined;
  const letter = input.name.length === 1 && namesArrow(hints) && !namesKey(hints, keyName(input));
  return (letter && directionOf(input)) || input.name.toLowerCase().replace(" ", "space");
}

/** What a picture shows, where that is not the match as it stands. */
interface Extras<State, Move> {
  readonly time?: number;
  /** The score to beat. */
  readonly best?: number;
  readonly instance?: Instance<State, Move>;
  /** Shows what the game hides. That is always so once the match is over. */
  readonly revealed?: boolean;
}

/** One person at a game: their cursor and text field, and where their last picture can be clicked. A spectator has no seat. */
export class Viewer<State = unknown, Move = unknown> {
  readonly hints: readonly Hint[];
  /** Why their last move was refused. */
  note = "";
  /** Two at one keyboard have one each. */
  readonly #cursors = new Map<number | undefined, unknown>();
  readonly #usedKeys = new Set<Key>();
  #targets: readonly ClickTarget<Move>[] = [];
  #field = new TextField("", MAX_TEXT);
  /** The prompt under which the field's text was typed. */
  #prompt: string | undefined;
  #entered = "";
  /** While a game in the sandbox has inputs to read: how many, and the end of the last. */
  #waiting = 0;
  #reading: Promise<void> | undefined;

  constructor(readonly game: GameDefinition<State, Move>) {
    this.hints = hintsOf(game);
  }

  /** Whether their last picture had anything to click on. */
  get clickable(): boolean {
    return this.#targets.length > 0;
  }

  /** Whether the seat has a text field now. */
  isTyping(match: Match<State, Move>, seat: number | undefined): boolean {
    const prompt = seat === undefined || match.outcome ? undefined : match.instance.prompt(seat);
    if (prompt !== this.#prompt) this.#field = new TextField("", MAX_TEXT);
    this.#prompt = prompt;
    return prompt !== undefined;
  }

  /** A game with a text field keeps the phone's keyboard open from one question to the next. */
  get pad(): Pad | undefined {
    return this.game.pad ?? (this.game.ask && { kind: "text" });
  }

  /** Whether the input is one that they have been playing with. */
  plays(input: Input): boolean {
    const key = keyOf(input, this.hints);
    return key !== undefined && (this.#usedKeys.has(key) || namesKey(this.hints, keyName(input)) || !!this.game.ask);
  }

  /** The move that this input stands for, if the seat may move. Each input finds the game as the one before it left it. */
  moveFor(match: Match<State, Move>, seat: number, input: Input): Awaitable<Move | undefined> {
    if (this.#waiting >= MAX_WAITING) return undefined;
    const read = (): Awaitable<Move | undefined> => andThen(match.pending, () => this.#read(match, seat, input));
    const answer = andThen(this.#reading, read);
    if (!(answer instanceof Promise)) return answer;
    const done = (): void => {
      if (--this.#waiting === 0) this.#reading = undefined;
    };
    this.#waiting++;
    this.#reading = answer.then(done, done);
    return answer;
  }

  #read(match: Match<State, Move>, seat: number, input: Input): Awaitable<Move | undefined> {
    if (!match.turn.includes(seat)) return undefined;
    if (input.type === "mouse" && !isClick(input)) return undefined;
    this.note = "";
    this.#entered = "";
    if (input.type === "mouse") return this.#targets.findLast(({ pane }) => pane.contains(input.x, input.y))?.move;
    if (this.isTyping(match, seat)) return this.#type(input);
    const key = keyOf(input, this.hints);
    if (key === undefined) return undefined;
    return andThen(match.instance.key(key, seat, this.#cursors.get(seat)), ({ move, cursor }) => {
      this.#cursors.set(seat, cursor);
      if (move !== undefined) this.#usedKeys.add(key);
      return move;
    });
  }

  /** Shows the reason, and gives back a line that was entered, so that it can be corrected. */
  refuse(refusal: Refusal): void {
    this.note = refusal;
    if (this.#field.value === "") this.#field = new TextField(this.#entered, MAX_TEXT);
  }

  /** The game's picture, and the text field in the last row. */
  draw(
    pane: Pane,
    theme: Theme,
    match: Match<State, Move>,
    seat: number | undefined,
    { time = match.time, best, instance = match.instance, revealed = !!match.outcome }: Extras<State, Move> = {},
  ): void {
    const { names, outcome, forfeits } = match;
    const busy = this.#reading ?? match.pending;
    if (busy) pane.grid.expect(busy);
    const picture = this.game.ask ? pane.part(0, 0, pane.width, pane.height - 1) : pane;
    this.#targets = instance.draw(picture, theme, {
      time,
      best,
      seat,
      names,
      outcome,
      forfeits,
      revealed,
      passing: match.backlog > LONG_BACKLOG,
      cursor: this.#cursors.get(seat),
    });
    if (!this.isTyping(match, seat)) return;
    const line = pane.part(0, pane.height - 1).centred(60, 1);
    const label = truncate(this.#prompt ?? "", line.width >> 1);
    this.#field.draw(
      line.part(line.text(0, 0, label, { fg: theme.accent, bold: true }) + Number(label !== ""), 0),
      theme,
    );
  }

  #type(input: Input): Move | undefined {
    if (keyName(input) !== "enter") return void this.#field.input(input);
    this.#entered = this.#field.value.trim();
    this.#field = new TextField("", MAX_TEXT);
    return this.#entered === "" ? undefined : (this.#entered as Move);
  }
}

/** Draws again and again, until no part of the picture is still on its way from the sandbox. */
export async function drawWhole(grid: Grid, theme: Theme, draw: (pane: Pane) => void): Promise<void> {
  do {
    await grid.late?.ready;
    grid.clear(theme.background);
    draw(new Pane(grid));
  } while (grid.late);
}
