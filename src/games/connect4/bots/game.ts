// One game between bots, or between a bot and a level of the computer.

import { createHash } from "node:crypto";
import type { HttpBot } from "../../../features/bots/http-bot.ts";
import { computerName } from "../../../features/matches/store/records.ts";
import { MOVE_TIME, playOut } from "../../../runtime/agent-pace.ts";
import { Match } from "../../../runtime/match.ts";
import type { Board, BoardSize } from "../board.ts";
import { connect4Game } from "../definition.ts";
import type { Level } from "../solver/levels.ts";
import { httpAgent } from "./protocol.ts";

/** Enough to vary the games of bots that always answer alike, and too few to decide one. */
const OPENING_MOVES = 2;

export function openingOf({ columns }: BoardSize, seed: number): number[] {
  const bytes = createHash("sha256").update(String(seed)).digest();
  return Array.from({ length: OPENING_MOVES }, (_, move) => bytes.readUInt32BE(4 * move) % columns);
}

export async function tryOut(bot: HttpBot, id: string): Promise<void> {
  const match = new Match(connect4Game, { setup: {}, seed: 0, seats: [bot.occupant, { name: "" }] });
  match.agents[0] = httpAgent(bot, 0, id);
  await match.tell("start");
  await match.ask(0);
  await match.tell("end");
}

/** The first player moves first. */
export async function playGame(
  { rows, columns }: BoardSize,
  players: readonly (HttpBot | Level)[],
  opening: readonly number[],
  signal: AbortSignal,
): Promise<Match<Board, number>> {
  const seats = players.map((one) =>
    typeof one === "string" ? { name: computerName(one), level: one } : one.occupant,
  );
  const match = new Match(connect4Game, { setup: { rows, columns }, seed: 0, seats });
  for (const [seat, player] of players.entries()) {
    if (typeof player === "string") match.seatBot(seat, player, 0, signal);
    else match.agents[seat] = httpAgent(player, seat);
  }
  for (const move of opening) await match.apply(match.time + MOVE_TIME, { seat: undefined, move });
  await playOut(match);
  return match;
}
