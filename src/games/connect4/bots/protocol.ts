// What a Connect 4 bot is sent, and what it may answer.

import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { HttpBot } from "../../../features/bots/http-bot.ts";
import type { BotConnection } from "../../../features/bots/store/connection.ts";
import type { BotOpponent } from "../../../features/bots/store/opponent.ts";
import type { Agent } from "../../../runtime/agent.ts";
import { AgentFault } from "../../../runtime/agent.ts";
import type { Match } from "../../../runtime/match.ts";
import { describeOutcome } from "../../../runtime/outcome.ts";
import { type Board, formatMoves } from "../board.ts";

/** Against a person, a slow bot spoils nothing for others. */
const FRIENDLY_TIME = 2000;

function requestOf(board: Board, seat: number, game: { id: string; timeout: number }): string {
  const { rows, columns } = board;
  const cells = Array.from({ length: rows }, (_, top) =>
    Array.from({ length: columns }, (_cell, column) => (board.owner(column, rows - 1 - top) ?? -1) + 1),
  );
  return JSON.stringify({ game, rows, columns, moves: formatMoves(board.played), board: cells, you: seat + 1 });
}

/** A bot in one game. An answer that is late or illegal loses it. */
export function httpAgent(bot: HttpBot, seat: number, id: string = randomUUID()): Required<Agent<Board, number>> {
  const request = (board: Board): string => requestOf(board, seat, { id, timeout: bot.timeout });
  return {
    start: (board) => bot.tell("start", request(board)),
    async choose(board) {
      const shape = z.object({ column: z.int().check(z.refine((column) => board.hasRoom(column - 1))) });
      const answer = await bot.move(request(board), shape, `a "column" from 1 to ${board.columns} that has room`);
      if (!answer) throw new AgentFault(bot.stats.fault?.kind ?? "error");
      return answer.column - 1;
    },
    end: (board) => bot.tell("end", request(board)),
  };
}

/** How a finished game went for that seat. */
export function describeResult({ names, outcome }: Match, seat: number): string {
  const verdict = outcome ? describeOutcome(outcome, names, seat) : "";
  return `Against ${names[1 - seat]}, moving ${seat === 0 ? "first" : "second"}. ${verdict}`;
}

/** For a match against a person. */
export function seatBot(line: BotConnection, seat: number): BotOpponent<Board, number> {
  const bot = new HttpBot("", line, FRIENDLY_TIME);
  return {
    ...httpAgent(bot, seat),
    report: (match, replay) =>
      bot.report(describeResult(match, seat), replay === undefined ? undefined : { game: "connect4", replay }),
  };
}
