import { pad, quote, textWidth } from "../../../base/text.ts";
import type { LogEntry } from "../../../runtime/log.ts";
import { Match } from "../../../runtime/match.ts";
import type { Outcome } from "../../../runtime/outcome.ts";
import { describeOutcome } from "../../../runtime/outcome.ts";
import { WallClock } from "../../../runtime/wall-clock.ts";
import { type Board, type BoardSize, COLUMN_KEYS, other, type Seat } from "../board.ts";
import { connect4Game } from "../definition.ts";
import type { Level } from "../solver/levels.ts";
import { computerMove } from "../solver/pool.ts";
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

async function askColumn(client: Connection, clock: WallClock<Board, number>, signal: AbortSignal): Promise<number> {
  const board = clock.match.state;
  for (;;) {
    const left = clock.match.deadline - clock.time;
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

/** Referees one match to its end, tells both sides how it went, and returns that in the words for an onlooker. */
export async function playMatch(size: BoardSize, seconds: number, sides: readonly [Side, Side]): Promise<string> {
  const seats = sides.map(({ player }) => ({
    name: player instanceof Connection ? player.name : `the computer (${player})`,
  }));
  const match = new Match(connect4Game, { setup: { ...size, clock: seconds }, seed: 0, seats });
  const clock = new WallClock(match);
  const { names } = match;
  // The clock runs only while a person with a time limit is to move.
  const play = (entry: LogEntry<number>): boolean => {
    clock.pause();
    return match.apply(clock.time, entry) === undefined;
  };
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
      match.state,
      sides.map(({ symbol }) => symbol),
    );
  match.changes.add(() => match.outcome && over.abort());
  for (const { client, seat } of clients)
    client.gone.addEventListener("abort", () => play({ ending: "left", seat }), { signal: over.signal });

  tell(
    (seat) =>
      `You play ${sides[seat].symbol} against ${names[other(seat)]}, and move ${seat === 0 ? "first" : "second"}.\n${picture()}`,
  );
  try {
    while (!match.outcome) {
      const { turn } = match.state;
      const { player } = sides[turn];
      for (const { client, seat } of clients) if (seat !== turn) client.say(`It is ${names[turn]}'s turn.`);
      if (player instanceof Connection && seconds > 0) clock.resume();
      const column = await (player instanceof Connection
        ? askColumn(player, clock, over.signal)
        : computerMove(match.state, player, over.signal));
      if (play({ seat: turn, move: column }))
        tell((seat) => `${seat === turn ? "You" : names[turn]} played ${column + 1}.\n${picture()}`);
    }
  } catch (error) {
    if (!over.signal.aborted) throw error;
  }
  clock.stop();
  const outcome = match.outcome as Outcome;
  tell((seat) => describeOutcome(outcome, names, seat));
  return describeOutcome(outcome, names);
}
