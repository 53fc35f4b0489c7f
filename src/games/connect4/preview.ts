import type { Preview } from "../../features/catalog/preview.ts";
import { Board, STANDARD } from "./board.ts";
import { drawBoard, layoutOf } from "./view.ts";

export function connect4Preview(): Preview {
  let board = new Board(STANDARD, [3, 3, 2, 4]);
  let beats = 0;
  return {
    advance() {
      const over = board.won || board.empties === 0;
      if (++beats < (over ? 10 : 2)) return;
      beats = 0;
      if (over) board = new Board(STANDARD);
      const columns = board.openColumns;
      const winning = columns.find((column) => board.after(column).won);
      board.drop(winning ?? columns[Math.floor(Math.random() ** 1.5 * columns.length)] ?? 0);
    },
    draw(pane, theme) {
      const layout = layoutOf(board, pane, theme);
      drawBoard(pane.centred(layout.width, layout.height), theme, board, layout);
    },
  };
}
