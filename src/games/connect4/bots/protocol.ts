// What a Connect 4 bot is sent, and what it may answer.

import * as z from "zod/mini";
import type { BotClient } from "../../../features/bots/store/client.ts";
import { type BotProtocol, describeResult } from "../../../features/bots/store/protocol.ts";
import { type Board, formatMoves } from "../board.ts";

function requestOf(board: Board, seat: number, { sitting, timeout }: BotClient): string {
  const { rows, columns } = board;
  const cells = Array.from({ length: rows }, (_, top) =>
    Array.from({ length: columns }, (_cell, column) => (board.owner(column, rows - 1 - top) ?? -1) + 1),
  );
  const game = { id: sitting.id, timeout };
  return JSON.stringify({ game, rows, columns, moves: formatMoves(board.played), board: cells, you: seat + 1 });
}

/** An answer that is late or illegal loses the game. */
export const connect4Protocol: BotProtocol<Board, number> = {
  moveTime: 2000,
  agents: () => (bot, seat) => ({
    start: (board) => bot.tell("start", requestOf(board, seat, bot)),
    async choose(board) {
      const column = z.int().check(z.refine((given) => board.hasRoom(given - 1)));
      const shape = z.union([column, z.object({ column })]);
      const wanted = `from 1 to ${board.columns} that has room`;
      const answer = (await bot.move(requestOf(board, seat, bot), shape, "column", wanted)) ?? bot.forfeit();
      return (typeof answer === "number" ? answer : answer.column) - 1;
    },
    end: (board) => bot.tell("end", requestOf(board, seat, bot)),
  }),
  describeResult,
};
