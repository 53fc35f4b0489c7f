import { randomUUID } from "node:crypto";
import type { HttpBot } from "../../../features/bots/http-bot.ts";
import type { MatchOptions } from "../../../features/matches/store/records.ts";
import { Match } from "../../../runtime/match.ts";
import { type ApiGame, askForMove, rulesetSettings, snakeJson } from "../bots/battlesnake.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import type { Heading } from "../field.ts";
import { battleGame } from "./definition.ts";
import { FOOD_CHANCE, HAZARD_DAMAGE, livingSeats, type State } from "./rules.ts";
import { startPilot } from "./threads.ts";
import { type Fighter, OUTSIDE } from "./turn.ts";

export interface Contestant {
  readonly name: string;
  readonly brain: BuiltIn | HttpBot;
}

function requestOf(
  { id, timeout, answers }: ApiGame,
  { ground, position, turn }: State,
  names: readonly string[],
  seat: number,
): string {
  const { width, height } = ground;
  const pointsOf = (cells: readonly number[]) =>
    cells.filter((cell) => cell !== OUTSIDE).map((cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
  const snakeOf = (index: number): object => {
    const { body, health } = position.snakes[index] as Fighter;
    return snakeJson(answers, names[index] ?? "", health, pointsOf(body));
  };
  const name = ground.ruleset === "standard" && names.length === 1 ? "solo" : ground.ruleset;
  const settings = rulesetSettings(FOOD_CHANCE, 1, HAZARD_DAMAGE);
  const game = { id, ruleset: { name, version: "ttycade-1", settings }, map: "standard", timeout, source: "custom" };
  const board = {
    height,
    width,
    food: pointsOf(position.food),
    hazards: pointsOf(ground.hazards),
    snakes: livingSeats(position).map(snakeOf),
  };
  return JSON.stringify({ game, turn, board, you: snakeOf(seat) });
}

/** One battle, with an agent in each seat. */
export function battleOf(
  terms: MatchOptions,
  contestants: readonly Contestant[],
  seed: number,
  signal: AbortSignal,
  gameId: string = randomUUID(),
): Match<State, Heading> {
  const seats = contestants.map(({ name, brain }) =>
    typeof brain === "string" ? { name } : { ...brain.occupant, name },
  );
  const match = new Match(battleGame, { setup: terms, seed, seats });
  const shared = { id: gameId, answers: new Map() };
  for (const [seat, { name, brain }] of contestants.entries()) {
    if (typeof brain === "string") {
      const pilot = startPilot(brain, seed + seat + 1, signal);
      match.agents[seat] = { choose: ({ ground, position }) => pilot(ground, position, seat) };
      continue;
    }
    const game = { ...shared, timeout: brain.timeout };
    match.agents[seat] = {
      start: (state, names) => brain.tell("start", requestOf(game, state, names, seat)),
      choose: (state, names) => askForMove(brain, game.answers, name, requestOf(game, state, names, seat)),
      end: (state, names) => brain.tell("end", requestOf(game, state, names, seat)),
    };
  }
  return match;
}
