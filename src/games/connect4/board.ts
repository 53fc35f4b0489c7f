import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";

export interface BoardSize {
  readonly rows: number;
  readonly columns: number;
}

export const STANDARD: BoardSize = { rows: 6, columns: 7 };
export const LEAST_SIDE = 4;
export const MOST_SIDE = 20;

/** The player who moves first is 0. */
export type Seat = 0 | 1;

export function other(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

/** How columns are written and typed. In code they count from 0. */
export const COLUMN_KEYS = "123456789abcdefghijk";

export const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

/** The pieces played. Cells are numbered row by row from the bottom left. */
export class Board implements BoardSize {
  readonly rows: number;
  readonly columns: number;
  readonly played: number[] = [];
  readonly heights: number[];
  /** The cells of the winning lines, once there is one. */
  winning: readonly number[] = [];
  readonly #owners: (Seat | undefined)[];

  constructor({ rows, columns }: BoardSize, played: readonly number[] = []) {
    this.rows = rows;
    this.columns = columns;
    this.heights = new Array<number>(columns).fill(0);
    this.#owners = new Array<Seat | undefined>(rows * columns).fill(undefined);
    for (const [index, column] of played.entries()) {
      if (index < played.length - 1) this.#place(column);
      else this.drop(column);
    }
  }

  get turn(): Seat {
    return this.played.length % 2 === 0 ? 0 : 1;
  }

  get empties(): number {
    return this.rows * this.columns - this.played.length;
  }

  get won(): boolean {
    return this.winning.length > 0;
  }

  get lastCell(): number | undefined {
    const column = this.played.at(-1);
    return column === undefined ? undefined : ((this.heights[column] ?? 0) - 1) * this.columns + column;
  }

  /** The columns with room, from the middle outwards. */
  get openColumns(): number[] {
    const distance = (column: number): number => Math.abs(2 * column + 1 - this.columns);
    return [...this.heights.keys()].filter((column) => this.hasRoom(column)).sort((a, b) => distance(a) - distance(b));
  }

  owner(column: number, row: number): Seat | undefined {
    return column >= 0 && column < this.columns && row >= 0 ? this.#owners[row * this.columns + column] : undefined;
  }

  hasRoom(column: number): boolean {
    return (this.heights[column] ?? this.rows) < this.rows;
  }

  /** A drop that does not look for a win. */
  #place(column: number): void {
    const row = this.heights[column] ?? 0;
    this.#owners[row * this.columns + column] = this.turn;
    this.heights[column] = row + 1;
    this.played.push(column);
  }

  drop(column: number): void {
    const row = this.heights[column] ?? 0;
    const seat = this.turn;
    const cell = row * this.columns + column;
    this.#place(column);
    this.winning = DIRECTIONS.flatMap(([right, up]) => {
      const line = [cell];
      for (const sign of [1, -1]) {
        for (let step = sign; this.owner(column + step * right, row + step * up) === seat; step += sign) {
          line.push(cell + step * (up * this.columns + right));
        }
      }
      return line.length >= 4 ? line : [];
    });
  }

  mirrored(): Board {
    return new Board(
      this,
      this.played.map((column) => this.columns - 1 - column),
    );
  }

  after(column: number): Board {
    return new Board(this, [...this.played, column]);
  }
}

export function formatMoves(played: readonly number[]): string {
  return played.map((column) => COLUMN_KEYS.charAt(column)).join("");
}

/** The board after these moves. A failure's message is a clause that says which move is wrong. */
export function parseMoves(size: BoardSize, text: string): Board {
  const board = new Board(size);
  for (const character of text) {
    const column = COLUMN_KEYS.indexOf(character.toLowerCase());
    const move = `move ${board.played.length + 1}`;
    if (column < 0 || column >= size.columns) throw new Failure(`${move}, ${quote(character)}, is not a column`);
    if (board.won) throw new Failure(`${move} comes after the game was won`);
    if (!board.hasRoom(column)) throw new Failure(`${move} is into the full column ${character}`);
    board.drop(column);
  }
  return board;
}
