// What a Connect 4 bot is sent, and what it may answer.
import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { HttpBot } from "../../../features/bots/http-bot.ts";
import type { BotConnection } from "../../../features/bots/store/connection.ts";
import { type BotOpponent, describeOutcome } from "../../../features/matches/store/types.ts";
import { type Board, formatMoves, type Seat } from "../board.ts";
import { type Move, outcomeOf, type State } from "../rules.ts";

/** Against a person, a slow bot spoils nothing for others. */
const FRIENDLY_TIME = 2000;

/** A bot in one game. */
export class SeatedBot {
  constructor(
    readonly bot: HttpBot,
    readonly seat: Seat,
    readonly gameId: string = randomUUID(),
  ) {}

  tell(path: "start" | "end", board: Board): Promise<void> {
    return this.bot.tell(path, this.#requestOf(board));
  }

  /** An answer that is late or illegal resigns. */
  async choose(board: Board): Promise<Move> {
    const shape = z.object({ column: z.int().check(z.refine((column) => board.hasRoom(column - 1))) });
    const wanted = `a "column" from 1 to ${board.columns} that has room`;
    const answer = await this.bot.move(this.#requestOf(board), shape, wanted);
    return answer ? answer.column - 1 : { ending: "resigned", seat: this.seat };
  }

  #requestOf(board: Board): string {
    const { rows, columns } = board;
    const cells = Array.from({ length: rows }, (_, top) =>
      Array.from({ length: columns }, (_cell, column) => (board.owner(column, rows - 1 - top) ?? -1) + 1),
    );
    const game = { id: this.gameId, timeout: this.bot.timeout };
    return JSON.stringify({ game, rows, columns, moves: formatMoves(board.played), board: cells, you: this.seat + 1 });
  }
}

/** How a finished game went for that seat. */
export function describeResult(state: State, seat: number): string {
  const { names } = state.setup;
  const outcome = describeOutcome(outcomeOf(state) ?? { ending: "abandoned" }, names, seat);
  return `Against ${names[1 - seat]}, moving ${seat === 0 ? "first" : "second"}. ${outcome}`;
}

/** For a match against a person. */
export function seatBot(line: BotConnection, seat: number): BotOpponent<State, Move> {
  const seated = new SeatedBot(new HttpBot("", line, FRIENDLY_TIME), seat === 0 ? 0 : 1);
  let started = false;
  return {
    async choose({ board }) {
      if (!started) await seated.tell("start", board);
      started = true;
      return seated.choose(board);
    },
    async end(state, replay) {
      const route = replay === undefined ? undefined : { game: "connect4", replay };
      await Promise.all([seated.tell("end", state.board), seated.bot.report(describeResult(state, seat), route)]);
    },
  };
}
