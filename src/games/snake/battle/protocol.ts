import { ANSWER_TIME } from "../../../features/bots/store/client.ts";
import type { BotProtocol } from "../../../features/bots/store/protocol.ts";
import { type ApiGame, askForMove, rulesetSettings, snakeJson } from "../bots/battlesnake.ts";
import type { Heading } from "../field.ts";
import { FOOD_CHANCE, HAZARD_DAMAGE, livingSeats, type State } from "./rules.ts";
import { type Fighter, OUTSIDE } from "./turn.ts";
import { describeResult, namedState } from "./view.ts";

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

/** As in Battlesnake, a server's bad answer repeats its last move. A file's fault puts its snake out. */
export const battleProtocol: BotProtocol<State, Heading> = {
  moveTime: ANSWER_TIME,
  agents() {
    const answers = new Map();
    return (bot, seat) => {
      const request = (state: State, names: readonly string[]): string =>
        requestOf({ id: bot.sitting.id, timeout: bot.timeout, answers }, state, names, seat);
      return {
        start: (state, names) => bot.tell("start", request(state, names)),
        async choose(state, names) {
          const heading = await askForMove(bot, answers, names[seat] ?? "", request(state, names));
          return heading ?? (bot.connection.sandboxed ? bot.forfeit() : undefined);
        },
        end: (state, names) => bot.tell("end", request(state, names)),
      };
    };
  },
  describeResult: (match, seat) => describeResult(namedState(match), seat),
};
