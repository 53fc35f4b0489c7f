import { textWidth, truncate } from "../../base/text.ts";
import type { Match } from "../../runtime/match.ts";
import type { Outcome } from "../../runtime/outcome.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import type { Color } from "../../terminal/color.ts";
import { Grid, type Size } from "../../terminal/grid.ts";
import type { Mouse } from "../../terminal/input.ts";
import { Pane } from "../../terminal/pane.ts";
import { drawCentred } from "../../ui/frame.ts";
import { drawPixels } from "../../ui/pixels.ts";
import { palette, type Theme } from "../../ui/theme.ts";
import { type Board, type BoardSize, COLUMN_KEYS, other, type Seat } from "./board.ts";

const boardColors = palette({
  frame: [26, 33, 25, 4, 4, 4],
  gold: [178, 222, 178, 3, 3, 3],
});

/** Rows that a match takes besides its board: the names, a message and the columns' keys. */
export const HEAD_ROWS = 3;
/** In a window that is narrower than the line of names, each name has a row and the message has two. */
const STACKED_HEAD_ROWS = 5;
const NAMES_WIDTH = 64;
/** About 400 pictures at 80 x 24, in 4 MB. */
const KEPT_CELLS = 330_000;
/** The least recently used comes first. */
const pictures = new Map<string, Grid>();
let keptCells = 0;

function colorOf(theme: Theme, seat: Seat): Color {
  return seat === 0 ? theme.red : theme.yellow;
}

/** The first player's pieces are solid and the second's are rings, so that colour is never the only sign. */
function symbolOf(theme: Theme, seat: Seat): string {
  return (theme.ascii ? "XO" : "●○").charAt(seat);
}

interface Layout extends Size {
  /** Columns of the terminal from one column of the board to the next. */
  readonly pitch: number;
  /** Rows for a row of the board, where pieces are characters and not pixels. */
  readonly lines?: number;
}

/** The largest picture of a board that fits. */
export function layoutOf({ rows, columns }: BoardSize, room: Size, theme: Theme): Layout {
  const inPixels = (pitch: number): Layout => ({ pitch, width: columns * pitch + 1, height: (rows * pitch + 2) >> 1 });
  const inText = (pitch: number, lines: number): Layout => ({
    pitch,
    lines,
    width: columns * pitch + 1,
    height: rows * lines + 1,
  });
  const layouts = [...(theme.ascii ? [] : [18, 16, 14, 12, 10, 8, 6, 5].map(inPixels)), inText(4, 2), inText(4, 1)];
  const smallest = { pitch: 2, lines: 1, width: 2 * columns, height: rows };
  return layouts.find(({ width, height }) => width <= room.width && height <= room.height) ?? smallest;
}

interface Piece {
  readonly seat: Seat;
  readonly marked: boolean;
}

/** `falling` is the row that the last piece has come down to. */
function pieceAt(board: Board, column: number, row: number, falling: number | undefined): Piece | undefined {
  const cell = row * board.columns + column;
  const last = board.lastCell;
  if (falling !== undefined && column === board.played.at(-1) && cell >= (last ?? 0)) {
    return row === falling ? { seat: other(board.turn), marked: false } : undefined;
  }
  const seat = board.owner(column, row);
  if (seat === undefined) return undefined;
  return { seat, marked: falling === undefined && (board.won ? board.winning.includes(cell) : cell === last) };
}

function drawInPixels(pane: Pane, theme: Theme, board: Board, pitch: number, falling: number | undefined): void {
  const colors = boardColors(theme);
  const frame = theme.depth === 0 ? undefined : colors.frame;
  const middle = pitch / 2;
  const radius = (pitch - (pitch > 10 ? 2.5 : 1)) / 2;
  const size = { width: board.columns * pitch + 1, height: board.rows * pitch + 1 };
  drawPixels(pane, theme, size, (x, y) => {
    if (x % pitch === 0 || y % pitch === 0) return frame;
    const piece = pieceAt(board, Math.floor(x / pitch), board.rows - 1 - Math.floor(y / pitch), falling);
    const distance = Math.hypot((x % pitch) - middle, (y % pitch) - middle);
    if (distance > radius) return piece?.marked && (pitch <= 10 || distance < radius + 1.2) ? theme.bright : frame;
    if (!piece) return theme.depth === 0 && distance < 0.8 ? theme.text : undefined;
    if (piece.seat === 0 || distance > radius * 0.58) return colorOf(theme, piece.seat);
    return theme.depth < 8 ? undefined : colors.gold;
  });
}

function drawInText(
  pane: Pane,
  theme: Theme,
  board: Board,
  { pitch, lines = 1, height }: Layout,
  falling: number | undefined,
): void {
  const frame = { fg: theme.blue };
  for (let row = 0; row < board.rows; row++) {
    const top = (board.rows - 1 - row) * lines;
    for (let y = top; y < top + lines && pitch > 2; y++) {
      pane.text(0, y, `${"│".padEnd(pitch).repeat(board.columns)}│`, frame);
    }
    for (let column = 0; column < board.columns; column++) {
      const piece = pieceAt(board, column, row, falling);
      const x = column * pitch + (pitch >> 1);
      const y = top + (lines >> 1);
      if (!piece) pane.text(x, y, "·", { fg: theme.faint });
      else {
        const symbol = symbolOf(theme, piece.seat);
        const style = { fg: colorOf(theme, piece.seat), bold: true, inverse: piece.marked };
        if (pitch === 2) pane.text(x, y, symbol, style);
        else pane.text(x - 1, y, piece.marked ? `[${symbol}]` : `(${symbol})`, style);
      }
    }
  }
  if (pitch > 2)
    pane.text(
      0,
      height - 1,
      `└${"─".repeat(pitch - 1)}`.concat(`┴${"─".repeat(pitch - 1)}`.repeat(board.columns - 1), "┘"),
      frame,
    );
}

/** Most frames of a match change only a clock, and both players and all spectators see the same board. */
function pictureOf(theme: Theme, board: Board, { pitch, width, height }: Layout, falling: number | undefined): Grid {
  const key = `${theme.name} ${theme.depth} ${pitch} ${board.columns}x${board.rows} ${falling} ${board.played}`;
  const grid = pictures.get(key) ?? new Grid(width, height);
  if (!pictures.delete(key)) {
    drawInPixels(new Pane(grid), theme, board, pitch, falling);
    keptCells += width * height;
  }
  pictures.set(key, grid);
  for (const [oldest, picture] of pictures) {
    if (keptCells <= KEPT_CELLS) break;
    pictures.delete(oldest);
    keptCells -= picture.glyphs.length;
  }
  return grid;
}

export function drawBoard(pane: Pane, theme: Theme, board: Board, layout: Layout, falling?: number): void {
  if (layout.lines) drawInText(pane, theme, board, layout, falling);
  else pane.copy(pictureOf(theme, board, layout, falling));
}

interface Overlay {
  readonly message?: string;
  /** A rating or a clock, beside each name. */
  readonly details?: readonly string[];
  readonly aim?: number;
  readonly falling?: number;
}

interface Arrangement {
  /** The board's own place in the pane. */
  readonly board: Pane;
  /** The rows above it. */
  readonly head: Pane;
  readonly layout: Layout;
}

function placeMatch(pane: Pane, theme: Theme, size: BoardSize): Arrangement {
  const stacked = pane.width < NAMES_WIDTH && size.rows + STACKED_HEAD_ROWS <= pane.height;
  const headRows = stacked ? STACKED_HEAD_ROWS : HEAD_ROWS;
  const layout = layoutOf(size, { width: pane.width, height: pane.height - headRows }, theme);
  const area = pane.centred(layout.width, layout.height + headRows);
  return { layout, board: area.part(0, headRows), head: pane.part(0, area.top - pane.top, pane.width, headRows) };
}

/** The whole height of the pane above and below each column. */
export function columnAreas(pane: Pane, theme: Theme, size: BoardSize): Pane[] {
  const { board, layout } = placeMatch(pane, theme, size);
  return Array.from({ length: size.columns }, (_, column) => {
    const x = column * layout.pitch;
    return pane.part(board.left - pane.left + x, 0, column === size.columns - 1 ? layout.width - x : layout.pitch);
  });
}

export function columnUnder(pane: Pane, theme: Theme, size: BoardSize, { x }: Mouse): number | undefined {
  const column = columnAreas(pane, theme, size).findIndex(({ left, width }) => x >= left && x < left + width);
  return column < 0 ? undefined : column;
}

/** What is drawn of a match. */
type Shown = Pick<Match<Board>, "state" | "names"> & { readonly outcome?: Outcome | undefined };

export function drawMatch(
  pane: Pane,
  theme: Theme,
  { state: board, names: players, outcome: result }: Shown,
  { message, details, aim, falling }: Overlay = {},
): Arrangement {
  const placement = placeMatch(pane, theme, board);
  const { layout, head } = placement;
  const nameRows = head.height > HEAD_ROWS ? 2 : 1;
  const names = head.part(0, 0, head.width, nameRows).centred(Math.max(layout.width, NAMES_WIDTH), nameRows);
  const room = nameRows === 2 ? names.width : names.width >> 1;
  for (const seat of [0, 1] as const) {
    const detail = details?.[seat] ? ` ${details[seat]}` : "";
    const label = ` ${symbolOf(theme, seat)} ${truncate(players[seat] ?? "", room - 4 - detail.length)}${detail} `;
    const active = result ? result.winner === seat : board.turn === seat;
    const style = { fg: colorOf(theme, seat), bg: theme.background, bold: active, inverse: active };
    if (nameRows === 2) names.centre(seat, label, style);
    else names.text(seat === 0 ? 0 : names.width - textWidth(label), 0, label, style);
  }
  const words = head.part(0, nameRows, head.width, head.height - nameRows - 1);
  drawCentred(words, 0, message ?? (result ? describeOutcome(result, players) : ""), {
    fg: result ? theme.accent : theme.text,
    bold: !!result,
  });
  const keys = head.part(placement.board.left - pane.left, head.height - 1, layout.width, 1);
  for (let column = 0; column < board.columns; column++) {
    const x = column * layout.pitch + (layout.pitch >> 1);
    const key = COLUMN_KEYS.charAt(column);
    const aimed = { fg: colorOf(theme, board.turn), bg: theme.background, bold: true, inverse: true };
    if (column !== aim) keys.text(x, 0, key, { fg: board.hasRoom(column) ? theme.muted : theme.faint });
    else if (layout.pitch === 2) keys.text(x, 0, key, aimed);
    else keys.text(x - 1, 0, `▼${key}▼`, aimed);
  }
  drawBoard(placement.board, theme, board, layout, falling);
  return placement;
}
