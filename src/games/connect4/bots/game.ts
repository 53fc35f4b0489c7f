// One game between bots, or between a bot and a level of the computer.
import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { PlayedRound } from "../../../features/bots/bot-support.ts";
import type { HttpBot } from "../../../features/bots/http-bot.ts";
import type { TimedMove } from "../../../runtime/replay.ts";
import { type Board, type BoardSize, STANDARD } from "../board.ts";
import { connect4Rules, type Move, outcomeOf, type Setup } from "../rules.ts";
import type { Level } from "../solver/levels.ts";
import { computerMove } from "../solver/pool.ts";
import { describeResult, SeatedBot } from "./protocol.ts";

/** Milliseconds for a move in the replay. */
const MOVE_TIME = 600;
/** Enough to vary the games of bots that always answer alike, and too few to decide one. */
const OPENING_MOVES = 2;

export function openingOf({ columns }: BoardSize, seed: number): number[] {
  const bytes = createHash("sha256").update(String(seed)).digest();
  return Array.from({ length: OPENING_MOVES }, (_, move) => bytes.readUInt32BE(4 * move) % columns);
}

export async function tryOut(bot: HttpBot, id: string): Promise<void> {
  const seated = new SeatedBot(bot, 0, id);
  const { board } = connect4Rules.start({ ...STANDARD, clock: 0, names: [bot.name, ""] }, 0);
  await seated.tell("start", board);
  await seated.choose(board);
  await seated.tell("end", board);
}

/** The first player moves first. */
export async function playGame(
  { rows, columns }: BoardSize,
  players: readonly (HttpBot | Level)[],
  opening: readonly number[],
  signal: AbortSignal,
): Promise<PlayedRound & { readonly board: Board }> {
  const [first = "", second = ""] = players.map((one) => (typeof one === "string" ? `Computer (${one})` : one.name));
  const setup: Setup = { rows, columns, clock: 0, names: [first, second] };
  const state = connect4Rules.start(setup, 0);
  const { board } = state;
  const moves: TimedMove<Move>[] = [];
  const play = (move: Move): void => {
    const time = MOVE_TIME * (moves.length + 1);
    connect4Rules.move(state, move, time);
    moves.push([time, move]);
  };
  const sides = players.map((one, seat) => (typeof one === "string" ? one : new SeatedBot(one, seat === 0 ? 0 : 1)));
  const tell = (path: "start" | "end"): Promise<unknown> =>
    Promise.all(sides.map((side) => typeof side !== "string" && side.tell(path, board)));
  for (const column of opening) play(column);
  for (await tell("start"); !state.result; await nextTurn()) {
    const side = sides[board.turn] ?? "easy";
    play(await (typeof side === "string" ? computerMove(board, side, signal) : side.choose(board)));
  }
  await tell("end");
  const { ending = "full", winner, reason } = outcomeOf(state) ?? {};
  const { id: rules, version } = connect4Rules;
  return {
    board,
    terms: { rows, columns, clock: 0 },
    replay: { rules, version, setup, seed: 0, duration: MOVE_TIME * moves.length, moves },
    seats: players.map((one, seat) => ({
      ...(typeof one === "string" ? { name: one } : { name: one.name, botId: one.line.id }),
      points: winner === undefined ? 0.5 : Number(winner === seat),
    })),
    ending,
    reason,
    turnBased: true,
    results: players.map((_one, seat) => describeResult(state, seat)),
  };
}
