// `ttycade/game`: all that a game from outside may rely on. It is published as it stands, so it imports nothing, and a
// name or a meaning in it is never taken back.

/** The player's theme decides how each looks. Some terminals have no colours, so let shapes differ too. */
export type Color =
  | "text"
  | "muted"
  | "faint"
  | "accent"
  | "red"
  | "orange"
  | "yellow"
  | "green"
  | "darkGreen"
  | "cyan"
  | "blue"
  | "purple"
  | "panel"
  | "background";

export interface Style {
  /** By default, "text". */
  readonly color?: Color;
  /** By default, what is there already. */
  readonly background?: Color;
  /** Thicker letters. */
  readonly bold?: boolean;
}

/** Big text is 5 rows high when "large", and twice that size when "huge". When "small" it is half as wide, and 3 rows high where the terminal allows. */
export type TextSize = "huge" | "large" | "small";

/**
 * A rectangle of characters, with (0, 0) at its top left. What falls outside is cut off. Expect about 40 by 14 on a phone,
 * and less in the menu's preview.
 */
export interface Canvas {
  /** How many columns it has. */
  readonly width: number;
  /** How many rows it has. */
  readonly height: number;
  /** A line of text that begins in column `x` of row `y`. */
  text(x: number, y: number, text: string | number, style?: Style): void;
  /** A line of text in the middle of row `y`. */
  centre(y: number, text: string | number, style?: Style): void;
  /** Text from row `y` on, wrapped between words. Returns the row below its last line. */
  paragraph(y: number, text: string | number, style?: Style): number;
  /** Square pixels from the top left, one to a column and two to a row. Where `colorAt` gives nothing is background. */
  pixels(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): void;
  /** Letters, digits and `!?.:+-` drawn in blocks. */
  bigText(x: number, y: number, text: string | number, size: TextSize, style?: Style): void;
  measureBigText(text: string | number, size: TextSize): { readonly width: number; readonly height: number };
  /** Paints all of the canvas. */
  fill(color: Color): void;
  /** On the top row: a title, and as many of the figures as fit, as in `{ Score: 12, Lives: 3 }`. */
  status(title: string, color: Color, figures: Readonly<Record<string, string | number | undefined>>): void;
  /** Empties the canvas, draws a border, and returns the inside. */
  box(title?: string, color?: Color): Canvas;
  /** A part of this canvas. Without a size, it reaches to the edges. */
  part(x: number, y: number, width?: number, height?: number): Canvas;
  /** A part of this size in the middle, or as much of it as fits. */
  centred(width: number, height: number): Canvas;
  /** A board of square cells in the middle, as large as fit: 2 by 1, 4 by 2 or 6 by 3 characters each. */
  cells(columns: number, rows: number, border?: Color): Cells;
}

export interface Cells {
  /** Off the board, it is a canvas of no size. */
  at(column: number, row: number): Canvas;
}

/** The chance that rules are handed. The same seed gives the same numbers in every release, which makes replays work. */
export interface Random {
  /** A whole number from 0 to `count - 1`. */
  int(count: number): number;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** A new list with the same items in a random order. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

/** A letter in lower case, a digit or a sign, or a name such as "up", "down", "left", "right", "enter" or "space". */
export type Key = string;

/**
 * What all kinds of game have. The state is any object. A move is anything that JSON can hold, since it is stored.
 * Only `start`, `tick` and an accepted move can change anything: the arcade undoes what any other function changes.
 */
export interface GameBase<State, Move> {
  /** Its command and its web address: 2 to 20 lower-case letters, digits and dashes, starting with a letter. */
  readonly id: string;
  /** From 1. A higher one starts new score tables, as any change of the rules does by itself. */
  readonly version: number;
  /** Up to 20 characters. */
  readonly title: string;
  /** One short sentence for the menu. */
  readonly tagline: string;
  /** The colour of its name in the menu. */
  readonly color?: Color;
  /** Paragraphs for the help. */
  readonly help?: readonly string[];
  /**
   * For the line of hints, as in `{ "←→": "move", "Space": "drop", "A-Z": "type" }`. A key that they name is the game's,
   * and gets a button on a phone. If they name an arrow, the player's other steering letters come as arrows.
   */
  readonly hints?: Readonly<Record<string, string>>;
  /** The buttons on a phone. By default "arrows", which has Enter too. "none" has only those that the hints name. */
  readonly pad?: "arrows" | "digits" | "text" | "none";
  /** Makes the state of a new game. */
  start(random: Random): State;
  /** Changes the state in place. To refuse the move, it changes nothing and returns false. */
  move(state: State, move: Move, random: Random): unknown;
  /** A move for the preview in the menu, which plays by itself. */
  demo?(state: State, random: Random): Move | undefined;
}

export interface SoloScene<Move = unknown> {
  /** Milliseconds of play. */
  readonly time: number;
  /** The score to beat, if there is one. */
  readonly best: number | undefined;
  /** Makes a click or a tap on that part of the picture play this move. */
  onClick(area: Canvas, move: Move): void;
}

/** One player plays for a score. The arcade adds the lobby, pause, high scores and replays. */
export interface SoloGame<State = unknown, Move = unknown> extends GameBase<State, Move> {
  readonly kind: "solo";
  /** The move for a key, if it has one. Esc and ? are the arcade's, and so are P and Space unless the hints name them. */
  key(key: Key): Move | undefined;
  /** Milliseconds until the next tick. It is asked after the start and after each tick. */
  interval?(state: State): number;
  /** What the passing of time does to the state. */
  tick?(state: State, random: Random): void;
  /** Whether the game has ended. */
  isOver(state: State): boolean;
  /** A whole number from 0 to two thousand million. More is better. */
  score(state: State): number;
  /** A line under the final score. */
  summary?(state: State): string;
  /** Draws the whole picture, and changes nothing. */
  draw(canvas: Canvas, state: State, scene: SoloScene<Move>): void;
}

export type Seat = 0 | 1;

export interface Result {
  /** A draw has none. */
  readonly winner?: Seat;
  /** A clause, such as "three in a row". */
  readonly reason?: string;
}

export interface TurnScene<Move = unknown, Cursor = unknown> {
  /** Whose eyes these are. A spectator and a replay have no seat. */
  readonly seat: Seat | undefined;
  /** This viewer's cursor, while it is their turn. */
  readonly cursor: Cursor | undefined;
  /** Makes a click or a tap on that part of the picture play this move. */
  onClick(area: Canvas, move: Move): void;
}

/**
 * Two players take turns. The arcade adds quick match, private codes, spectators, play at one keyboard, names, the clock,
 * resigning, rematches, ratings, history and replays.
 */
export interface TurnGame<State = unknown, Move = unknown, Cursor = unknown> extends GameBase<State, Move> {
  readonly kind: "turn-based";
  /** The colours of the two names. */
  readonly seatColors?: readonly [Color, Color];
  /** Who is to move. Only they can. */
  turn(state: State): Seat;
  /** Nothing while the match goes on. */
  result(state: State): Result | undefined;
  /** Every move that can be made now. With it, the game has a computer opponent. */
  legal?(state: State): readonly Move[];
  /** Makes an object that one viewer has to themselves. It is not stored, and the rules never see it. */
  cursor?(): Cursor;
  /** Asked for the player whose turn it is. It may change their cursor, and may return a move. Esc and ? are the arcade's. */
  key(key: Key, state: State, cursor: Cursor): Move | undefined;
  /** Draws the whole board, and changes nothing. */
  draw(canvas: Canvas, state: State, scene: TurnScene<Move, Cursor>): void;
}

export type OptionValue = string | number | boolean;

/** Something that players choose before a game. It becomes a flag, a row in the lobby, and part of the score table's name. */
export interface Option {
  readonly label: string;
  readonly values: readonly OptionValue[];
  /** By default, the first of the values. */
  readonly default?: OptionValue;
}

/** A value for each option, by its name. */
export type Options = Readonly<Record<string, OptionValue>>;

export interface Setup<Chosen = Options> {
  /** How many seats this match has. They are numbered from 0. */
  readonly seats: number;
  readonly options: Chosen;
}

export interface GeneralResult {
  /** Without one, the best score wins. With no scores either, it is a draw. */
  readonly winner?: number;
  /** A clause, such as "three in a row". */
  readonly reason?: string;
}

export interface Scene<Move = unknown, Cursor = unknown> extends SoloScene<Move> {
  /** Whose eyes these are. A spectator has no seat. */
  readonly seat: number | undefined;
  /** For each seat, who is in it, or "" if nobody is. Names are only for drawing, and the rules never see them. */
  readonly names: readonly string[];
  /** This viewer's cursor, while they may move. */
  readonly cursor: Cursor | undefined;
}

/**
 * Any game, for 1 to 60 players. The other two kinds are short forms of this one. It gets what suits its seats: high scores
 * alone; quick match, challenges and tournaments for two who take turns; and otherwise rooms and heats.
 */
export interface GeneralGame<State = unknown, Move = unknown, Cursor = unknown, Chosen = Options>
  extends Omit<GameBase<State, Move>, "start" | "move"> {
  readonly kind: "general";
  /** How many play, or the fewest and the most. */
  readonly seats: number | readonly [least: number, most: number];
  /** The colours of the names, in a game for two who take turns. */
  readonly seatColors?: readonly Color[];
  /** By their names, which are lower-case words. */
  readonly options?: Readonly<Record<string, Option>>;
  /** Adds a challenge for one player that is the same for everybody all day, and counts their streak of days. */
  readonly daily?: { readonly attempts?: number };

  /** Makes the state of a new match. */
  start(random: Random, setup: Setup<Chosen>): State;
  /** Who may move now: one seat, or a list of those who move at the same time. By default, everybody. */
  turn?(state: State): number | readonly number[];
  /** Changes the state in place. To refuse, it changes nothing and returns false, or a sentence that tells the player why. */
  move(state: State, move: Move, random: Random, seat: number): unknown;
  /** Milliseconds until the next tick. It is asked after the start and after each tick, and while it is Infinity after each move. */
  interval?(state: State): number;
  /** What the passing of time does to the state. */
  tick?(state: State, random: Random): void;
  /** Lets people drop in. All seats then start empty, and this is called whenever somebody takes one. It needs `leave`. */
  join?(state: State, seat: number, random: Random): void;
  /** A seat has been left. Without this, a player who resigns or runs out of time ends the match. */
  leave?(state: State, seat: number, random: Random): void;
  /** Nothing while the match goes on. */
  result(state: State): GeneralResult | undefined;
  /** A whole number from 0 to two thousand million. More is better. A game that can be played alone needs it. */
  score?(state: State, seat: number): number;

  /**
   * A copy of the state without what that seat, or a spectator, must not know. Until the match is over, the functions
   * below get this in place of the state.
   */
  view?(state: State, seat: number | undefined): State;
  /** Every move that the seat can make now. It gives a random bot and, with no `view` or `tick`, one that looks ahead. */
  legal?(state: State, seat: number): readonly Move[];
  /** A bot of the game's own. In a game with ticks it is asked after each, and may return nothing. */
  bot?(state: State, seat: number, random: Random): Move | undefined;

  /** Makes an object that one viewer has to themselves. It is not stored, and the rules never see it. */
  cursor?(): Cursor;
  /** Asked for a player who may move. It may change their cursor, and may return a move. Esc and ? are the arcade's. */
  key?(key: Key, state: State, cursor: Cursor, seat: number): Move | undefined;
  /** While this returns a prompt, the player has a text field, and the line that they enter is their move. */
  ask?(state: State, seat: number): string | undefined;
  /** Draws the whole picture, and changes nothing. */
  draw(canvas: Canvas, state: State, scene: Scene<Move, Cursor>): void;
}

/** The default export of a game's file. */
export type Game<State = unknown, Move = unknown, Cursor = unknown> =
  SoloGame<State, Move> | TurnGame<State, Move, Cursor> | GeneralGame<State, Move, Cursor>;

/** A game without a terminal or a real clock. Errors of the game come through as they are. */
export interface Simulation<State, Move> {
  readonly state: State;
  readonly over: boolean;
  /** The sentence with which the last move was refused, if there was one. */
  readonly refusal: string | undefined;
  /** Acts and looks as this seat from now on. At first, that is whoever may move. */
  sit(seat: number | "spectator"): void;
  /** Returns whether the rules accepted the move. */
  move(move: Move): boolean;
  press(...keys: Key[]): void;
  /** Clicks on the picture that `text` last gave. */
  click(x: number, y: number): void;
  /** Runs the ticks of that many milliseconds. */
  wait(milliseconds: number): void;
  /** The picture without its colours, by default 40 by 14. */
  text(width?: number, height?: number): string;
}

/** For tests. By default, the seed is 1, and the game has its fewest seats and its default options. */
export declare function simulate<State, Move, Cursor>(
  game: Game<State, Move, Cursor>,
  seed?: number,
  setup?: Partial<Setup>,
): Simulation<State, Move>;

/**
 * For tests. Plays several games twice over, with its legal moves and these keys in a random order. It throws if the two ever
 * differ, if a legal move is refused, or if anything but a tick or an accepted move changes the state. By default, the keys
 * are those of the game's pad.
 */
export declare function checkDeterminism<State, Move, Cursor>(
  game: Game<State, Move, Cursor>,
  keys?: readonly Key[],
): void;
