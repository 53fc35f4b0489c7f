// The pace of a match between agents, which has no clock: each step waits for all their answers.

import { yieldToEventLoop } from "../base/time-slices.ts";
import { MAX_DURATION } from "./log.ts";
import type { Match } from "./match.ts";

/** Milliseconds for a move in the replay of a game that has no ticks. */
export const MOVE_TIME = 600;

/** Plays the moves of all who may move, and then the next tick. Without ticks, a refused move loses. */
export async function stepAgents<State, Move>(match: Match<State, Move>): Promise<void> {
  const ticks = match.nextTick < Infinity;
  const time = ticks ? match.time : match.time + MOVE_TIME;
  const answers = await Promise.all(match.turn.flatMap((seat) => (match.agents[seat] ? [match.ask(seat)] : [])));
  const failed = answers.flatMap((entry) => (entry && "ending" in entry ? entry.seat : []));
  // If all fail at once, none has won.
  if (failed.length > 1 && match.names.every((_, seat) => match.isOut(seat) || failed.includes(seat)))
    await match.apply(time, { ending: "abandoned", seat: failed[0] ?? 0 });
  for (const entry of answers) {
    const refusal = entry && (await match.apply(time, entry));
    if (refusal !== undefined && !ticks) await match.apply(time, { ending: "illegal", seat: entry?.seat ?? 0 });
  }
  await match.advance(Math.min(MAX_DURATION, ticks ? match.nextTick : time));
}

/** Rules may have no end, so a match between agents is abandoned after this many steps. */
const MAX_STEPS = 20_000;

/** Plays a match to its end. `between` is awaited after each step. */
export async function playOut<State, Move>(
  match: Match<State, Move>,
  between: () => Promise<unknown> = yieldToEventLoop,
): Promise<void> {
  await match.tell("start");
  for (let steps = 0; !match.outcome; await between()) {
    if (steps++ < MAX_STEPS) await stepAgents(match);
    else
      await match.apply(match.time, {
        ending: "abandoned",
        seat: match.seats.findIndex((_, seat) => !match.isOut(seat)),
      });
  }
  await match.tell("end");
}
