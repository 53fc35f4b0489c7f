// Reversi on a small board: a whole two-player game for ttycade.
//   arcade --plugin reversi.mjs serve

const SIDE = 6;
const COLORS = ["orange", "cyan"];
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const DIRECTIONS = [...Object.values(STEPS), [-1, -1], [-1, 1], [1, -1], [1, 1]];
/** Each seat's disc, for cells that are one, two and three rows high. They differ in shape as well as in colour. */
const DISCS = [
  [["██"], ["▄▄", "▀▀"], ["▄▄▄▄", "████", "▀▀▀▀"]],
  [["()"], ["╭╮", "╰╯"], ["▄▄▄▄", "█  █", "▀▀▀▀"]],
];
/** A move is one of these. */
const SQUARES = Array.from({ length: SIDE * SIDE }, (_, index) => ({ x: index % SIDE, y: Math.floor(index / SIDE) }));

/** The discs that this seat would turn over by playing there. */
function flips(board, seat, { x, y }) {
  if (board[y]?.[x] !== null) return [];
  return DIRECTIONS.flatMap(([dx, dy]) => {
    const line = [];
    let next = { x: x + dx, y: y + dy };
    while (board[next.y]?.[next.x] === 1 - seat) {
      line.push(next);
      next = { x: next.x + dx, y: next.y + dy };
    }
    return board[next.y]?.[next.x] === seat ? line : [];
  });
}

const movesOf = (board, seat) => SQUARES.filter((square) => flips(board, seat, square).length > 0);
const countsOf = (board) => [0, 1].map((seat) => board.flat().filter((owner) => owner === seat).length);

/** @typedef {{ x: number, y: number }} Square */
/** @typedef {{ board: (number | null)[][], turn: 0 | 1, last: Square | null }} State */

/** @type {import("ttycade/game").TurnGame<State, Square, Square>} */
export default {
  kind: "turn-based",
  id: "reversi",
  title: "Reversi",
  version: 1,
  tagline: "Trap their discs, and turn them over.",
  color: "green",
  seatColors: COLORS,
  help: [
    "Place a disc so that a line of the other player's discs lies between it and one of yours. They turn over.",
    "Whoever has no such move is passed over. When neither has one, the player with more discs wins.",
  ],
  hints: { "←↑↓→": "aim", Enter: "place" },

  start() {
    const board = Array.from({ length: SIDE }, () => Array(SIDE).fill(null));
    const middle = SIDE / 2;
    board[middle - 1][middle] = board[middle][middle - 1] = 0;
    board[middle - 1][middle - 1] = board[middle][middle] = 1;
    return { board, turn: 0, last: null };
  },

  turn: (state) => state.turn,

  // With the legal moves, the game has a computer opponent, and plays by itself in the menu.
  legal: ({ board, turn }) => movesOf(board, turn),

  move(state, square) {
    const { board, turn } = state;
    const turned = flips(board, turn, square);
    if (turned.length === 0) return false;
    for (const { x, y } of [square, ...turned]) board[y][x] = turn;
    state.last = square;
    if (movesOf(board, 1 - turn).length > 0) state.turn = 1 - turn;
  },

  result({ board, turn }) {
    if (movesOf(board, turn).length > 0) return undefined;
    const [first, second] = countsOf(board);
    if (first === second) return { reason: `${first} discs each` };
    return { winner: first > second ? 0 : 1, reason: `${Math.max(first, second)} discs to ${Math.min(first, second)}` };
  },

  // Each viewer has a cursor of their own, which is no part of the match.
  cursor: () => ({ x: 2, y: 1 }),

  key(key, _state, cursor) {
    if (key === "enter" || key === "space") return { x: cursor.x, y: cursor.y };
    const [dx, dy] = STEPS[key] ?? [0, 0];
    cursor.x = (cursor.x + dx + SIDE) % SIDE;
    cursor.y = (cursor.y + dy + SIDE) % SIDE;
  },

  draw(canvas, { board, turn, last }, { cursor, onClick }) {
    const cells = canvas.cells(SIDE, SIDE, "green");
    for (const square of SQUARES) {
      const { x, y } = square;
      const cell = cells.at(x, y);
      const middle = Math.floor((cell.height - 1) / 2);
      const owner = board[y][x];
      if ((x + y) % 2 === 0) cell.fill("panel");
      if (owner !== null) {
        const disc = DISCS[owner][cell.height - 1] ?? [];
        for (const [row, line] of disc.entries()) cell.centre(row, line, { color: COLORS[owner] });
        if (last?.x === x && last.y === y) cell.text(0, 0, "•", { color: "muted" });
      } else if (cursor && flips(board, turn, square).length > 0) {
        cell.centre(middle, "··", { color: COLORS[turn], bold: true });
      }
      if (cursor?.x === x && cursor.y === y) {
        cell.text(0, middle, "[", { color: "accent", bold: true });
        cell.text(cell.width - 1, middle, "]", { color: "accent", bold: true });
      }
      onClick(cell, square);
    }
  },
};
