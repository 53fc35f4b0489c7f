import { pad, quote, textWidth } from "../../../base/text.ts";
import { Room } from "../../../runtime/game-loop.ts";
import { type Board, type BoardSize, COLUMN_KEYS, other, type Seat } from "../board.ts";
import { connect4Rules, type Move, type Setup, type State } from "../rules.ts";
import type { Level } from "../solver/levels.ts";
import { computerMove } from "../solver/pool.ts";
import { describeResult } from "../view.ts";
import { Connection } from "./connection.ts";

export interface Side {
  readonly player: Connection | Level;
  readonly symbol: string;
}

function formatBoard(board: Board, symbols: readonly string[]): string {
  const width = Math.max(String(board.columns).length, ...symbols.map(textWidth));
  const line = (edge: string, cell: (column: number) => string): string =>
    `${edge}${board.heights.map((_, column) => ` ${pad(cell(column), width, "right")} ${edge}`).join("")}`.trimEnd();
  const rows = Array.from({ length: board.rows }, (_, y) =>
    line("|", (column) => symbols[board.owner(column, board.rows - 1 - y) ?? -1] ?? ""),
  );
  return [
    "",
    line(" ", (column) => String(column + 1)),
    ...rows,
    `+${`${"-".repeat(width + 2)}+`.repeat(board.columns)}`,
  ].join("\n");
}

async function askColumn(client: Connection, room: Room<Setup, State, Move>, signal: AbortSignal): Promise<number> {
  const { board } = room.state;
  for (;;) {
    const left = connect4Rules.nextTick(room.state) - room.time;
    const time = left === Infinity ? "" : `, ${Math.ceil(left / 1000)} s left`;
    const answer = await client.ask(`Column (1-${board.columns}${time}): `, signal);
    const column = /^\d+$/.test(answer)
      ? Number(answer) - 1
      : answer.length === 1
        ? COLUMN_KEYS.indexOf(answer.toLowerCase())
        : -1;
    if (board.hasRoom(column)) return column;
    client.say(
      column >= 0 && column < board.columns
        ? "That column is full."
        : `${quote(answer)} is not a column from 1 to ${board.columns}.`,
    );
  }
}

/** Referees one match to its end, and tells both sides how it went. */
export async function playMatch(size: BoardSize, clock: number, sides: readonly [Side, Side]): Promise<State> {
  const nameOf = ({ player }: Side): string =>
    player instanceof Connection ? player.name : `the computer (${player})`;
  const room = new Room(connect4Rules, { ...size, clock, names: [nameOf(sides[0]), nameOf(sides[1])] }, 0);
  // The clock runs only while a person with a time limit is to move.
  const play = (move: Move): boolean => {
    room.resume();
    const played = room.send(move);
    room.pause();
    return played;
  };
  const { names } = room.setup;
  const over = new AbortController();
  const clients = ([0, 1] as const).flatMap((seat) => {
    const { player } = sides[seat];
    return player instanceof Connection ? [{ client: player, seat }] : [];
  });
  const tell = (text: (seat: Seat) => string): void => {
    for (const { client, seat } of clients) client.say(text(seat));
  };
  const picture = (): string =>
    formatBoard(
      room.state.board,
      sides.map(({ symbol }) => symbol),
    );
  room.changes.add(() => room.over && over.abort());
  for (const { client, seat } of clients)
    client.gone.addEventListener("abort", () => play({ ending: "left", seat }), { signal: over.signal });

  tell(
    (seat) =>
      `You play ${sides[seat].symbol} against ${names[other(seat)]}, and move ${seat === 0 ? "first" : "second"}.\n${picture()}`,
  );
  try {
    while (!room.over) {
      const { turn } = room.state.board;
      const { player } = sides[turn];
      for (const { client, seat } of clients) if (seat !== turn) client.say(`It is ${names[turn]}'s turn.`);
      if (player instanceof Connection && clock > 0) room.resume();
      const column = await (player instanceof Connection
        ? askColumn(player, room, over.signal)
        : computerMove(room.state.board, player, over.signal));
      if (play(column)) tell((seat) => `${seat === turn ? "You" : names[turn]} played ${column + 1}.\n${picture()}`);
    }
  } catch (error) {
    if (!over.signal.aborted) throw error;
  }
  // A room also ends after a day on its clock.
  if (!room.state.result) connect4Rules.tick(room.state);
  tell((seat) => describeResult(room.state, seat));
  return room.state;
}
