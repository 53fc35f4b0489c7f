// Scripts that play at a slow, an ordinary and a quick person's pace. They are models, and not measurements of people.
import { randomFrom } from "../../src/game/random.ts";
import { steerAs } from "../../src/games/coinfall/rush/bot.ts";
import { typeAs } from "../../src/games/digits/race/bot.ts";
import { WIDTH } from "../../src/games/snake/arena/rules.ts";
import { distance, FOOD, HEADINGS, neighbour, OPPOSITE, SNAKE, WALL } from "../../src/games/snake/field.ts";
import { usualLevel } from "../../src/runtime/definition.ts";
import { trialMatch } from "../../src/runtime/match.ts";

export const PACES = ["slow", "ordinary", "quick"];

const TYPISTS = { slow: { gap: 10, slips: 8 }, ordinary: { gap: 6, slips: 5 }, quick: { gap: 3, slips: 3 } };
const PILOTS = {
  slow: { gap: 5, sight: 4, lapses: 15 },
  ordinary: { gap: 3, sight: 6, lapses: 10 },
  quick: { gap: 2, sight: 9, lapses: 5 },
};
const SNAKES = { slow: { gap: 5, late: 2 }, ordinary: { gap: 3, late: 1 }, quick: { gap: 2, late: 0 } };

export const typist = (pace) => (state, seat, random) => typeAs(TYPISTS[pace], state, seat, random);
export const pilot = (pace) => (state, seat, random) => steerAs(PILOTS[pace], state, seat, random);

/**
 * Takes two gaps to pick the nearest fruit, runs straight until it is level with it, and turns away from what is three cells
 * ahead. Its keys are at least `gap` steps apart, and each comes up to `late` steps late.
 */
export function snakeSteerer(pace) {
  const { gap, late } = SNAKES[pace];
  let [target, looked, pressed, planned] = [0, 0, 0, undefined];
  return (state, seat, random) => {
    const { steps, cells, foods } = state;
    const { snake } = state.seats[seat];
    if (!snake) return undefined;
    const { head } = snake.body;
    const way = (cell) => distance(state, head, cell);
    if (cells[target] & FOOD) looked = steps;
    else target = steps - looked < 2 * gap ? 0 : (foods.toSorted((a, b) => way(a) - way(b))[0] ?? 0);
    const free = (heading, cell = head, left = 3) => {
      const next = neighbour(state, cell, heading);
      return left === 0 || cells[next] & (WALL | SNAKE) ? 0 : 1 + free(heading, next, left - 1);
    };
    const nears = (heading) => target > WIDTH && distance(state, neighbour(state, head, heading), target) < way(target);
    const merit = (heading) =>
      free(heading) + 2.5 * nears(heading) * Math.sign(free(heading)) + 0.1 * (heading === snake.heading);
    const [best] = HEADINGS.filter((one) => one !== OPPOSITE[snake.heading]).sort((a, b) => merit(b) - merit(a));
    if (!planned && best !== snake.heading)
      planned = { heading: best, step: Math.max(steps + random.int(late + 1), pressed + gap) };
    if (!planned || steps < planned.step) return undefined;
    const { heading } = planned;
    [pressed, planned] = [steps, undefined];
    return heading;
  };
}

/** One match with the script in one seat, and the game's bots in the others. `isIn` says whether that seat still plays. */
export function playScript(game, script, seed, seats = 1, isIn = () => true) {
  const match = trialMatch(game, seed, {}, seats);
  const own = seed % seats;
  const random = randomFrom(seed + 1000);
  const { signal } = new AbortController();
  for (let seat = 0; seat < seats; seat++) if (seat !== own) match.seatBot(seat, usualLevel(game), 1e6 * seed, signal);
  let seconds = 0;
  while (!match.outcome) {
    for (const seat of match.turn) {
      const move = seat === own ? script(match.state, seat, random) : match.ask(seat)?.move;
      if (move !== undefined) match.apply(match.time, { seat, move });
    }
    if (isIn(match.state, own)) seconds = match.time / 1000;
    match.advance(match.nextTick);
  }
  return { score: match.scoreOf(own), place: match.outcome.places[own], seconds, round: match.time / 1000 };
}

/** The least, the middle and the greatest of each figure, over the seeds from 1. */
export function spreadOver(seeds, play) {
  const games = Array.from({ length: seeds }, (_, seed) => play(seed + 1));
  const spread = (figure) => {
    const sorted = games.map((game) => game[figure]).sort((one, other) => one - other);
    return [figure, { least: sorted[0], median: sorted[seeds >> 1], most: sorted.at(-1) }];
  };
  return Object.fromEntries(Object.keys(games[0]).map(spread));
}
