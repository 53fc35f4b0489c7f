// A Connect 4 bot. Hand it in: arcade bot submit connect4.mjs --name NAME --game connect4

/** Whether a piece of that player in that column, counted from 0, would make four in a row. */
function wins(board, column, player) {
  const row = board.findLastIndex((cells) => cells[column] === 0);
  const run = (right, down, step = 1) =>
    board[row + step * down]?.[column + step * right] === player ? run(right, down, step + 1) : step - 1;
  return [-1, 0, 1].some((right) => run(right, 1) + run(-right, -1) >= 3) || run(1, 0) + run(-1, 0) >= 3;
}

/** Returns a column, counted from 1. The board has rows from the top, of 0 (empty), 1 and 2. */
export function move({ board, columns, you }) {
  const middle = (columns - 1) / 2;
  const free = [...board[0].keys()].filter((column) => board[0][column] === 0);
  free.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));

  for (const player of [you, 3 - you]) {
    const column = free.find((one) => wins(board, one, player));
    if (column === undefined) continue;
    // What you print is shown beside the move in the replay.
    console.log("Column", column + 1, player === you ? "wins" : "blocks");
    return column + 1;
  }

  // Next: leave out the columns that let the opponent win on top of your piece.
  return free[0] + 1;
}
