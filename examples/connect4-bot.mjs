// A Connect 4 bot. Start it with `node connect4-bot.mjs`, and measure it: arcade connect4 bot --bot http://localhost:8000
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Whether a piece of that player in that column, from 0, would make four in a row. */
function wins(board, column, player) {
  const row = board.findLastIndex((cells) => cells[column] === 0);
  const run = (right, down, step = 1) =>
    board[row + step * down]?.[column + step * right] === player ? run(right, down, step + 1) : step - 1;
  return [-1, 0, 1].some((right) => run(right, 1) + run(-right, -1) >= 3) || run(1, 0) + run(-1, 0) >= 3;
}

/** `board` has rows from the top, of 0, 1 and 2. It wins if it can, blocks if it must, and else plays near the middle. */
function chooseColumn({ board, columns, you }) {
  const open = [...board[0].keys()].filter((column) => board[0][column] === 0);
  open.sort((a, b) => Math.abs(2 * a + 1 - columns) - Math.abs(2 * b + 1 - columns));
  const decisive = (player) => open.find((column) => wins(board, column, player));
  return (decisive(you) ?? decisive(3 - you) ?? open[0]) + 1;
}

const server = createServer(async (request, response) => {
  const answer = request.url === "/move" ? { column: chooseColumn(await json(request)) } : { apiversion: "1" };
  response.end(JSON.stringify(answer));
});
server.listen(process.env.PORT ?? 8000, "127.0.0.1", () => console.log(`http://localhost:${server.address().port}`));
