// A Snake bot. Hand it in: arcade bot submit snake.mjs --name NAME --game snake

const STEPS = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

/** Returns "up", "down", "left" or "right". Points count from the bottom left. */
export function move({ board, you }) {
  const taken = new Set(board.snakes.flatMap(({ body }) => body.map(({ x, y }) => `${x},${y}`)));
  const toFood = ({ x, y }) => Math.min(99, ...board.food.map((food) => Math.abs(food.x - x) + Math.abs(food.y - y)));

  const free = Object.entries(STEPS)
    .map(([name, [right, up]]) => ({ name, x: you.head.x + right, y: you.head.y + up }))
    .filter(({ x, y }) => x >= 0 && y >= 0 && x < board.width && y < board.height && !taken.has(`${x},${y}`));

  if (free.length === 0) {
    // What you print is shown beside the move in the replay.
    console.log("Trapped!");
    return "up";
  }

  // It heads for the nearest food. Next: keep away from the heads of snakes that are at least as long.
  return free.sort((one, other) => toFood(one) - toFood(other))[0].name;
}
