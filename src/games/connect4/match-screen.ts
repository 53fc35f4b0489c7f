import { Failure } from "../../base/failure.ts";
import { clamp, formatClock } from "../../base/numbers.ts";
import { FIRST_RATING } from "../../services/ratings.ts";
import type { Session } from "../../session/session.ts";
import { arrowOf, directionOf, type Input, keyName, type Mouse } from "../../terminal/input.ts";
import { choiceDialog } from "../../ui/dialogs.ts";
import { type Hint, MIN_SIZE, type Screen, type ScreenMaker } from "../../ui/screen.ts";
import { type BoardSize, COLUMN_KEYS, other, type Seat } from "./board.ts";
import { GRACE_TIME, type Match } from "./match.ts";
import { isHotSeat } from "./record.ts";
import { describeResult } from "./rules.ts";
import { computerMove } from "./solver/pool.ts";
import { drawMatch, FURNITURE, placeMatch } from "./view.ts";

const FALL_TIME = 40;

export const HELP = [
  "Drop your pieces in turn. Four in a row, a column or a diagonal wins. The last move and the winning line are marked.",
  `If your link drops, you have ${GRACE_TIME / 1000} seconds to come back to Connect 4, and the clock waits. Matches between two players who are not guests are rated, and have no hints.`,
];

export type Sequel = "rematch" | "review" | "leave";

export function minSizeFor({ rows }: BoardSize, moreRows = 0): Screen["minSize"] {
  return { width: MIN_SIZE.width, height: Math.max(MIN_SIZE.height, Math.min(24, rows + FURNITURE + 1 + moreRows)) };
}

function columnUnder(session: Session, size: BoardSize, { x }: Mouse): number | undefined {
  const { board, layout } = placeMatch(session.body, session.theme, size);
  return x < board.left || x >= board.left + layout.width
    ? undefined
    : Math.min(size.columns - 1, Math.floor((x - board.left) / layout.pitch));
}

function detailOf(match: Match, seat: Seat): string {
  const { row, state, referee } = match;
  const rating = row.rated ? String(row.players[seat]?.rating ?? FIRST_RATING) : "";
  const gain = (row.gain ?? 0) * (seat === 0 ? 1 : -1);
  if (state.result) return row.gain === null ? rating : `${rating} (${gain < 0 ? "-" : "+"}${Math.abs(gain)})`;
  const ticking = state.board.turn === seat && row.clock > 0 && row.players[seat];
  return ticking ? `${rating} ${formatClock(referee.timeLeft + 999)}`.trim() : rating;
}

function messageOf(match: Match, viewer: Seat | undefined): string {
  const { state } = match;
  const { turn } = state.board;
  const { names } = state.setup;
  if (state.result) return describeResult(state, viewer);
  const away = [turn, other(turn)].find((seat) => !match.isPresent(seat));
  if (away !== undefined) return `Waiting ${formatClock(match.graceLeft(away))} for ${names[away]} to return`;
  if (turn === viewer) return "Your move";
  return match.row.players[turn] ? `${names[turn]} to move` : "The computer is thinking";
}

/** A match from one seat or, without one, for a spectator. `rematchOffered` is the opponent's wish, once it is over. */
export function matchScreen(
  session: Session,
  match: Match,
  seat: Seat | undefined,
  rematchOffered: () => boolean,
): ScreenMaker<Sequel> {
  return (view) => {
    const { referee } = match;
    const size = referee.setup;
    const hotSeat = isHotSeat(match.row);
    const hints = seat !== undefined && !match.betweenPeople;
    const mover = (): Seat | undefined => (hotSeat && seat !== undefined ? match.state.board.turn : seat);
    let aim = size.columns >> 1;
    let shown = match.state.board.played.length;
    let note = "";
    let falling: number | undefined;
    let stopFalling = (): void => {};
    let stopClock = (): void => {};

    const fall = (row: number): void => {
      const { board } = match.state;
      falling = row >= (board.heights[board.played.at(-1) ?? 0] ?? 0) ? row : undefined;
      if (falling !== undefined) stopFalling = view.after(FALL_TIME, () => fall(row - Math.ceil(size.rows / 8)));
    };
    const countDown = (): void => {
      stopClock();
      if (size.clock > 0 && !match.state.result) stopClock = view.after((referee.timeLeft % 1000) + 5, countDown);
    };
    match.changes.add(() => {
      const { board } = match.state;
      if (board.played.length > shown) {
        [shown, note] = [board.played.length, ""];
        stopFalling();
        fall(size.rows - 1);
        if (board.turn === seat && match.betweenPeople) session.bell();
      }
      view.redraw();
    }, view.signal);
    referee.changes.add(countDown, view.signal);
    countDown();
    const report = (error: unknown): void =>
      error instanceof Failure ? session.notify(`That was not saved. ${error.message}`) : view.fail(error);
    match.faults.add(report, view.signal);

    const drop = (column: number): void => {
      const player = mover();
      aim = column;
      if (!match.state.board.hasRoom(column)) note = `Column ${COLUMN_KEYS[column]} is full; choose another`;
      else if (player === match.state.board.turn)
        view.run(async () => void (await referee.drop(hotSeat ? undefined : player, column).catch(report)));
    };
    const hint = async (): Promise<void> => {
      const { board } = match.state;
      note = "Thinking of a hint";
      const column = await computerMove(board, "hard", view.signal);
      if (board === match.state.board) [aim, note] = [column, `Hint: try column ${COLUMN_KEYS[column]}`];
    };
    const resign = async (): Promise<void> => {
      const answers = ["Keep playing", "Resign", ...(match.betweenPeople ? [] : ["Finish it later"])];
      const answer = await session.show(choiceDialog("Leave the match?", [], answers), view.signal);
      if (answer === "Finish it later") view.close("leave");
      if (answer === "Resign") await referee.end(mover() ?? 0, "resigned").catch(report);
    };
    const play = (input: Input): void => {
      const key = keyName(input);
      // On a wide board, letters are columns.
      const direction = size.columns > 9 ? arrowOf(input) : directionOf(input);
      const column =
        input.type === "mouse" ? columnUnder(session, size, input) : key.length === 1 ? COLUMN_KEYS.indexOf(key) : -1;
      if (input.type === "mouse") {
        aim = column ?? aim;
        if (column !== undefined && input.action === "press" && input.button === "left") drop(column);
      } else if (key === "escape") view.run(resign);
      else if (direction === "left" || direction === "right")
        aim = clamp(aim + (direction === "left" ? -1 : 1), 0, size.columns - 1);
      else if (direction === "down" || key === "enter" || key === " ") drop(aim);
      else if (column !== undefined && column >= 0 && column < size.columns) drop(column);
      else if (/^\d$/.test(key)) note = `There is no column ${key}; choose another`;
      else if (key === "t" && hints && mover() === match.state.board.turn && !note.startsWith("Thinking"))
        view.run(hint);
    };
    const playing = (): boolean => seat !== undefined && !match.state.result;
    const sequels = (): Hint[] => [
      ...(match.state.result && seat !== undefined ? [["R", "rematch"] as const] : []),
      ...(match.state.result ? [["V", "review"] as const] : []),
    ];
    const playHints: Hint[] = [
      [`1-${COLUMN_KEYS[size.columns - 1]}`, "drop"],
      ["←→", "aim"],
      ["Enter", "drop"],
      ...(hints ? [["T", "hint"] as const] : []),
      ["Esc", "resign"],
    ];
    return {
      get hints() {
        return playing() ? playHints : [...sequels(), ["Esc", "back"] as const];
      },
      get pad() {
        if (playing())
          return { kind: "columns" as const, count: size.columns, extras: hints ? [["Hint", "t"] as const] : [] };
        return {
          kind: "columns" as const,
          count: 0,
          extras: sequels().map(([key, action]) => [action.replace(/./, (first) => first.toUpperCase()), key] as const),
        };
      },
      help: HELP,
      takesMouse: seat !== undefined,
      minSize: minSizeFor(size),
      input(input) {
        const key = keyName(input);
        if (playing()) play(input);
        else if (key === "escape") view.close("leave");
        else if (key === "v" && match.state.result) view.close("review");
        else if (key === "r" && seat !== undefined) view.close("rematch");
      },
      draw(pane, theme) {
        const { state } = match;
        const wish = state.result && rematchOffered() ? " Rematch?" : "";
        drawMatch(pane, theme, state, {
          message: (!state.result && note) || messageOf(match, hotSeat ? undefined : seat) + wish,
          details: [detailOf(match, 0), detailOf(match, 1)],
          aim: playing() && mover() === state.board.turn ? aim : undefined,
          falling,
        });
      },
    };
  };
}
