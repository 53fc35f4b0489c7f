import { nextRandom } from "../../../game/random.ts";
import { Body } from "../body.ts";
import { distance, HEADINGS, type Heading, ICE, neighbour, SNAKE, WALL } from "../field.ts";
import { type Crawler, count, crawl, type Enemy, type State, takeFood, trim } from "./state.ts";

const LENGTH = 6;
const RETURN_TIME = 5000;
/** An enemy does not come back this near to the player. */
const SAFE_DISTANCE = 4;

export function removeEnemy(state: State, enemy: Enemy): void {
  if (enemy.snake) trim(state, state.hostile, enemy.snake.body, 0);
  enemy.snake = undefined;
  enemy.returns = state.time + RETURN_TIME;
}

/** It makes for the nearest food, and never steps just in front of the player, who could do nothing about that. */
function steer(state: State, { body, heading }: Crawler): Heading | undefined {
  const isOpen = (cell: number): boolean => !((state.cells[cell] ?? 0) & (WALL | SNAKE));
  const ahead = neighbour(state, state.body.head, state.heading);
  const sliding = (state.cells[body.head] ?? 0) & ICE;
  let [best, least]: [Heading | undefined, number] = [undefined, Infinity];
  for (const turn of sliding ? [heading] : HEADINGS) {
    const cell = neighbour(state, body.head, turn);
    if (!isOpen(cell) || distance(state, cell, ahead) <= 1) continue;
    const trapped = !HEADINGS.some((onwards) => isOpen(neighbour(state, cell, onwards)));
    const cost =
      Math.min(999, ...state.foods.map((food) => distance(state, cell, food))) +
      (nextRandom(state.random) % 4) +
      (trapped ? 1000 : 0);
    if (cost < least) [best, least] = [turn, cost];
  }
  return best;
}

/** Enemies take two steps to the player's three. One that cannot move shrinks away. */
export function moveEnemies(state: State): void {
  for (const enemy of state.enemies) {
    const { snake, home } = enemy;
    if (!snake) {
      if (
        state.time < enemy.returns ||
        (state.cells[home] ?? 0) & SNAKE ||
        distance(state, home, state.body.head) < SAFE_DISTANCE
      )
        continue;
      enemy.snake = { body: new Body(home), heading: "L", queue: [], growing: LENGTH - 1 };
      count(state, state.hostile, home, 1);
    } else if (state.steps % 3 > 0) {
      const turn = steer(state, snake);
      if (turn) {
        snake.heading = turn;
        crawl(state, snake, state.hostile, neighbour(state, snake.body.head, turn));
        takeFood(state, snake.body.head);
      } else if (snake.body.length > 1) trim(state, state.hostile, snake.body, snake.body.length - 1);
      else removeEnemy(state, enemy);
    }
  }
}
