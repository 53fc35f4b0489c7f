import { onAbort } from "../../base/abort.ts";
import { clamp } from "../../base/numbers.ts";
import type { BoardContext, Board as MatchBoard } from "../../features/matches/board.ts";
import { arrowOf, directionOf, isClick, keyName } from "../../terminal/input.ts";
import { MIN_SIZE, type Screen } from "../../ui/screen.ts";
import { Board, type BoardSize, COLUMN_KEYS } from "./board.ts";
import { positionOf, solverPool } from "./solver/pool.ts";
import { columnUnder, drawMatch, HEAD_ROWS } from "./view.ts";

const FALL_TIME = 40;
/** While pieces fall on this many of a process's screens, further ones land at once. */
const MOST_FALLING = 8;

const fallingOn = new Set<unknown>();

export function minSizeFor({ rows }: BoardSize, moreRows = 0): Screen["minSize"] {
  return { width: MIN_SIZE.width, height: Math.max(MIN_SIZE.height, Math.min(24, rows + HEAD_ROWS + 1 + moreRows)) };
}

/** Aiming, dropping and hints. */
export function connect4Board({
  view,
  screens,
  practice,
  match,
  seats,
  play,
}: BoardContext<Board, number>): MatchBoard {
  const state = (): Board => match().state;
  const mover = (): number | undefined => seats().find((seat) => match().turn.includes(seat));
  const size: BoardSize = state();
  let aim = size.columns >> 1;
  let shown = state().played.length;
  /** Stands in place of the usual message until the next move. */
  let note = "";
  let thinking = false;
  let falling: number | undefined;
  let stopFalling = (): void => {};
  const fall = (row: number): void => {
    const board = state();
    falling = row >= (board.heights[board.played.at(-1) ?? 0] ?? 0) ? row : undefined;
    if (falling === undefined) fallingOn.delete(view);
    else fallingOn.add(view);
    if (falling !== undefined) stopFalling = view.after(FALL_TIME, () => fall(row - Math.ceil(size.rows / 8)));
  };
  onAbort(view.signal, () => fallingOn.delete(view));
  const drop = (column: number): void => {
    aim = column;
    const [seat] = seats();
    if (!state().hasRoom(column)) note = `Column ${COLUMN_KEYS[column]} is full; choose another`;
    else if (seat !== undefined) play(seat, column);
  };
  const hint = async (): Promise<void> => {
    const board = new Board(size, state().played);
    thinking = true;
    note = "Thinking of a hint";
    const column = await solverPool.run("suggestMove", positionOf(board), view.signal);
    thinking = false;
    if (board.played.length !== state().played.length) return;
    aim = column;
    note = `Hint: try column ${COLUMN_KEYS[column]}`;
  };
  return {
    hints: [
      [`1-${COLUMN_KEYS[size.columns - 1]}`, "drop"],
      ["←→", "aim"],
      ["Enter", "drop"],
      ...(practice ? [["T", "hint"] as const] : []),
    ],
    pad: { kind: "columns", count: size.columns },
    mouse: "hover",
    minSize: minSizeFor(size),
    changed() {
      note = "";
      if (state().played.length === shown) return;
      shown = state().played.length;
      stopFalling();
      fall(fallingOn.size < MOST_FALLING ? size.rows - 1 : -1);
    },
    input(input) {
      const key = keyName(input);
      // On a wide board, letters are columns.
      const direction = size.columns > 9 ? arrowOf(input) : directionOf(input);
      const column =
        input.type === "mouse"
          ? columnUnder(screens.body, screens.theme, size, input)
          : key.length === 1
            ? COLUMN_KEYS.indexOf(key)
            : -1;
      if (input.type === "mouse") {
        aim = column ?? aim;
        if (column !== undefined && isClick(input)) drop(column);
      } else if (direction === "left" || direction === "right")
        aim = clamp(aim + (direction === "left" ? -1 : 1), 0, size.columns - 1);
      else if (direction === "down" || key === "enter" || key === " ") drop(aim);
      else if (column !== undefined && column >= 0 && column < size.columns) drop(column);
      else if (/^\d$/.test(key)) note = `There is no column ${key}; choose another`;
      else if (key === "t" && practice && mover() !== undefined && !thinking) view.run(hint);
    },
    draw(pane, theme, { message, details }) {
      const shownAim = mover() === undefined ? undefined : aim;
      drawMatch(pane, theme, match(), {
        message: (!match().outcome && note) || message,
        details,
        aim: shownAim,
        falling,
      });
    },
  };
}
