import fc from "fast-check";
import { expect, test } from "vitest";
import { trialMatch } from "../../../../runtime/match.ts";
import { HEADINGS } from "../../field.ts";
import { battleGame } from "../definition.ts";
import { makePilot } from "../pilots.ts";
import { playTurn, RULESETS } from "../turn.ts";
import { MAX_TURNS, Model } from "./model.ts";

/** All that a search can ask of a model. */
function viewOf(model) {
  const cells = [...Array(model.wall).keys()];
  const living = [...model.lengths.keys()].filter((seat) => model.lengths[seat] > 0);
  const waitAt = (cell) => (model.hunger ? Math.max(1, model.freeIn(cell)) : model.freeIn(cell) > 1);
  return {
    snakes: living.map((seat) => [seat, model.heads[seat], model.lengths[seat], model.healths[seat]]).join(" "),
    waits: cells.map(waitAt).join(),
    food: cells.filter((cell) => model.food[cell]).join(),
  };
}

test("the search's model plays turns as the rules do, and takes them back", () => {
  const side = fc.integer({ min: 7, max: 10 });
  const healths = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(
      fc.constantFrom(...RULESETS),
      side,
      side,
      healths,
      fc.nat(),
      (ruleset, width, height, healths, seed) => {
        const { ground, position: first } = trialMatch(
          battleGame,
          seed,
          { ruleset, width, height },
          healths.length,
        ).state;
        const fed = ruleset === "constrictor";
        let position = {
          ...first,
          snakes: first.snakes.map((snake, seat) => (fed ? snake : { ...snake, health: healths[seat] })),
        };
        const model = new Model(ground, position);
        const pilots = [makePilot("greedy", seed), makePilot("random", seed)];
        const views = [];
        while (model.turn < MAX_TURNS && position.snakes.some(({ out }) => !out)) {
          views.push(viewOf(model));
          const moves = position.snakes.map(({ out }, seat) => (out ? "U" : pilots[seat % 2](ground, position, seat)));
          for (const [seat, move] of moves.entries())
            model.targets[seat] = position.snakes[seat].out
              ? model.wall
              : model.neighbours[4 * model.heads[seat] + HEADINGS.indexOf(move)];
          model.play();
          position = playTurn(ground, position, moves);
          expect(viewOf(model)).toEqual(viewOf(new Model(ground, position)));
        }
        while (views.length > 0) {
          model.takeBack();
          expect(viewOf(model)).toEqual(views.pop());
        }
      },
    ),
    { numRuns: 60 },
  );
});
