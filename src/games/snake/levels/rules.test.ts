import fc from "fast-check";
import { expect, test } from "vitest";
import { dayOf } from "../../../features/solo/daily.ts";
import { nextRandom, seedRandom } from "../../../game/random.ts";
import { trialMatch } from "../../../runtime/match.ts";
import { observeLevel } from "../bots/observation.ts";
import { Pathfinder } from "../bots/pathfinder.ts";
import { FOOD, HEADINGS, SNAKE, WALL } from "../field.ts";
import { parseLevelRows } from "../formats/level.ts";
import { campaignRound, dailyRound } from "./campaign.ts";
import { levelGame, levelRound, USUAL } from "./definition.ts";
import { reachable } from "./reach.ts";
import { levelRules as rules } from "./rules.ts";
import { STAGES } from "./stages.ts";

const stateOf = (setup, seed) => trialMatch(levelGame, seed, setup).state;
const start = (rows, options = {}, seed = 1) =>
  stateOf(levelRound("x", parseLevelRows(rows), { ...USUAL, growth: 0, ...options }).setup, seed);

/** Letters are keys, and a dot is a tick. */
function steer(state, script) {
  for (const letter of script) letter === "." ? rules.tick(state) : rules.move(state, letter);
  return state;
}

test.each(STAGES.map((stage) => [stage.name, stage]))("the campaign's %s can be won", (_, stage) => {
  const outcomes = [1, 2, 3].map((seed) => {
    const [state, random] = [stateOf(campaignRound(stage).setup, seed), seedRandom(seed)];
    const pilot = new Pathfinder(() => nextRandom(random) / 2 ** 31);
    while (!rules.result(state) && state.steps < 3000) steer(state, `${pilot.choose(observeLevel(state))}.`);
    return state.outcome;
  });
  expect(outcomes).toContain("won");
});

test("speed, fast tiles and mud set the time of the next step", () => {
  const state = start(["SEFME"], { speed: 5 });
  expect([1, 2, 3].map(() => rules.interval(steer(state, ".")))).toEqual([200, 120, 400]);
});

test("a turn on ice waits for firm ground", () => {
  const state = start(["SIIEE", "EEEEE"]);
  expect(steer(state, ".D...").body.head).toBe(8);
});

test("growth and the number of foods are as asked, and shrink halves the snake", () => {
  const state = start(["SEEEEEEEEEEEEHEE"], { growth: 9, foods: 14 });
  expect([state.foods.length, steer(state, ".".repeat(12)).body.length, steer(state, ".").body.length]).toEqual([
    14, 13, 7,
  ]);
});

test("a ghost that runs out inside a wall lasts until it is clear, and the food comes to it", () => {
  const state = start([`WSP${"W".repeat(70)}EEEEEEW`, `WEE${"W".repeat(70)}EEEEEEW`, "W".repeat(80)], { foods: 2 });
  expect([steer(state, ".".repeat(70)).outcome, state.until.ghost > 0]).toEqual(["playing", true]);
  expect([steer(state, "...").until.ghost, state.foods.every((food) => food % 80 > 70)]).toEqual([0, true]);
  expect(steer(state, "......").outcome).toBe("crashed");
});

test("an extra life is one more try", () => {
  const state = steer(start(["WSLEEW", "WEEEEW"]), "....");
  expect([state.outcome, state.lives, state.body.head]).toEqual(["playing", 0, 1]);
});

test("an enemy is deadly, but a rainbow runs it down and waits at a wall", () => {
  const meet = (letter) => {
    const state = start([`WS${letter}EENW`, "WWWWWWW"]);
    state.steps = -1;
    return steer(state, ".......");
  };
  expect(meet("E").outcome).toBe("crashed");
  expect(meet("R")).toMatchObject({ outcome: "playing", enemies: [{ snake: undefined }] });
});

test("a twin follows the same keys, and goes in time", () => {
  const state = steer(start(["STEEEEEE", ...new Array(7).fill("EEEEEEEE")]), ".");
  const apart = () => (state.twin.body.head - state.body.head + 64) % 64;
  expect([apart(), steer(state, "..D...") && apart()]).toEqual([40, 40]);
  expect(steer(state, ".".repeat(150)).twin).toBeUndefined();
});

test("food keeps out of sealed rooms, dead ends and slides into a wall", () => {
  const state = start(["WWWWWWWW", "WSEEEWEW", "WEEWWWWW", "WIWWWWWW", "WWWWWWWW"]);
  expect([...reachable(state, 9)]).toEqual([10, 17, 18]);
});

test("in any level and play, the board agrees with the snakes, and food is where a flood from the start gets", () => {
  const level = fc.array(fc.constantFrom(..."EEEEEEWWIMFHRTLN"), { minLength: 47, maxLength: 47 });
  fc.assert(
    fc.property(
      level,
      fc.string({ unit: fc.constantFrom(...HEADINGS, ".", ".", "."), maxLength: 200, size: "max" }),
      fc.nat(),
      (letters, script, seed) => {
        const state = start(`S${letters.join("")}`.match(/.{8}/g), { foods: 3, growth: 2 }, seed);
        const open = new Set([0]);
        for (const cell of open) {
          for (const next of [
            (cell + 8) % 48,
            (cell + 40) % 48,
            (cell & ~7) + ((cell + 1) & 7),
            (cell & ~7) + ((cell + 7) & 7),
          ])
            if (!(state.cells[next] & WALL)) open.add(next);
        }
        expect(state.foods.filter((food) => !open.has(food))).toEqual([]);
        steer(state, script);
        const flagged = (flag) => [...state.cells.keys()].filter((cell) => state.cells[cell] & flag);
        const bodies = [state, ...state.enemies.map(({ snake }) => snake)].flatMap(
          (snake) => snake?.body.toArray() ?? [],
        );
        expect([new Set(flagged(SNAKE)), new Set(flagged(FOOD))]).toEqual([new Set(bodies), new Set(state.foods)]);
      },
    ),
  );
});

test("the daily challenge is the same all day, and another the next", () => {
  const [morning, night, next] = ["2027-01-01T00:00Z", "2027-01-01T23:59Z", "2027-01-02T00:00Z"].map((time) =>
    dailyRound(dayOf(Date.parse(time))),
  );
  expect(night).toEqual({ ...morning, again: expect.any(Function) });
  expect([next.seed === morning.seed, next.table.setting]).toEqual([false, "daily 2027-01-02"]);
});

test("the end of a level with a goal names the parts of its score", () => {
  const setup = { ...USUAL, board: "B1x3|S1E1W1", growth: 0, goal: 1 };
  const won = steer(stateOf(setup, 1), ".");
  expect([won.score, levelGame.verdict(won)]).toEqual([60, ["YOU WIN!", "Fruit 1 + Bonus 59"]]);
  const lost = steer(stateOf({ ...setup, goal: 5 }, 1), "..");
  expect([lost.score, levelGame.verdict(lost)]).toEqual([1, ["GAME OVER", "Fruit 1 + Bonus 0"]]);
});
