import { ANSWER_TIME } from "../../../features/bots/store/client.ts";
import type { BotProtocol } from "../../../features/bots/store/protocol.ts";
import { type ApiGame, askForMove, rulesetSettings, snakeJson } from "../bots/battlesnake.ts";
import type { Heading } from "../field.ts";
import { FOOD_CHANCE, HAZARD_DAMAGE, livingSeats, type State } from "./rules.ts";
import { type Fighter, headingOf, OUTSIDE } from "./turn.ts";
import { describeResult, namedState } from "./view.ts";

function requestOf(
  { id, timeout, answers }: ApiGame,
  { ground, position, turn }: State,
  names: readonly string[],
  seat: number,
  heading: Heading,
): string {
  const { width, height } = ground;
  const pointOf = (cell: number) => ({ x: cell % width, y: Math.floor(cell / width) });
  const pointsOf = (cells: readonly number[]) => cells.map(pointOf);
  // Only the bot's own snake is still sent after it has left the board.
  const beyond = (neck: number) => {
    const { x, y } = pointOf(neck);
    return {
      x: x + Number(heading === "R") - Number(heading === "L"),
      y: y + Number(heading === "U") - Number(heading === "D"),
    };
  };
  const snakeOf = (index: number): object => {
    const { body, health } = position.snakes[index] as Fighter;
    const points = body.map((cell) => (cell === OUTSIDE ? beyond(body[1] ?? 0) : pointOf(cell)));
    return snakeJson(answers, names[index] ?? "", health, points);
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

/** As in Battlesnake, a server's bad answer repeats its last move. A file's fault, or a lost connection, puts the snake out. */
export const battleProtocol: BotProtocol<State, Heading> = {
  moveTime: ANSWER_TIME,
  agents() {
    const answers = new Map();
    return (bot, seat) => {
      let went: Heading = "U";
      const request = (state: State, names: readonly string[]): string =>
        requestOf({ id: bot.sitting.id, timeout: bot.timeout, answers }, state, names, seat, went);
      return {
        start: (state, names) => bot.tell("start", request(state, names)),
        async choose(state, names) {
          const heading = await askForMove(bot, answers, names[seat] ?? "", request(state, names));
          if (!heading && (bot.connection.sandboxed || bot.game.fault?.kind === "offline")) bot.forfeit();
          went = heading ?? headingOf(state.ground, state.position.snakes[seat] as Fighter);
          return heading;
        },
        end: (state, names) => bot.tell("end", request(state, names)),
      };
    };
  },
  describeResult: (match, seat) => describeResult(namedState(match), seat),
};
