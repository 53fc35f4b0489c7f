import { randomUUID } from "node:crypto";
import type { HttpBot } from "../../../features/bots/http-bot.ts";
import type { Controller } from "../../../features/matches/store/bot-match.ts";
import { type ApiGame, askForMove, rulesetSettings, snakeJson } from "../bots/battlesnake.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import { FOOD_CHANCE, HAZARD_DAMAGE, livingSeats, type Move, type State } from "./rules.ts";
import { startPilot } from "./threads.ts";
import { type Fighter, OUTSIDE } from "./turn.ts";

export interface Contestant {
  readonly name: string;
  readonly brain: BuiltIn | HttpBot;
}

function requestOf({ id, timeout, answers }: ApiGame, { ground, position, names, turn }: State, seat: number): string {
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

/** For one game. */
export function controllersOf(
  contestants: readonly Contestant[],
  seed: number,
  signal: AbortSignal,
  gameId: string = randomUUID(),
): Controller<State, Move>[] {
  const shared = { id: gameId, answers: new Map() };
  return contestants.map(({ name, brain }, seat) => {
    const isOut = ({ position }: State): boolean => !!position.snakes[seat]?.out;
    if (typeof brain === "string") {
      const pilot = startPilot(brain, seed + seat + 1, signal);
      return {
        name,
        choose: async (state) => (isOut(state) ? undefined : [seat, await pilot(state.ground, state.position, seat)]),
      };
    }
    const game = { ...shared, timeout: brain.timeout };
    return {
      name,
      botId: brain.line.id,
      start: (state) => brain.tell("start", requestOf(game, state, seat)),
      async choose(state) {
        const heading = isOut(state)
          ? undefined
          : await askForMove(brain, game.answers, name, requestOf(game, state, seat));
        return heading && [seat, heading];
      },
      end: (state) => brain.tell("end", requestOf(game, state, seat)),
    };
  });
}
