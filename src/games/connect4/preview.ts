import type { Preview } from "../../features/catalog/preview.ts";
import { previewOf } from "../../features/catalog/preview.ts";
import type { Random } from "../../game/api.ts";
import type { Board } from "./board.ts";
import { connect4Game } from "./definition.ts";
import { drawBoard, layoutOf } from "./view.ts";

/** It takes a win, and else favours the middle. */
function demo(board: Board, random: Random): number | undefined {
  const columns = board.openColumns;
  return (
    columns.find((column) => board.after(column).won) ??
    columns[Math.min(random.int(columns.length), random.int(columns.length))]
  );
}

export function connect4Preview(): Preview {
  return previewOf(
    { ...connect4Game, demo },
    {
      warmUp: 4,
      draw(pane, theme, board) {
        const layout = layoutOf(board, pane, theme);
        drawBoard(pane.centred(layout.width, layout.height), theme, board, layout);
      },
    },
  );
}
