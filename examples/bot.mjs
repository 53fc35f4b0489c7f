// A Snake bot. Start it with `node bot.mjs`, and watch it with `arcade snake --bot http://localhost:8000`.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const STEPS = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

function chooseMove({ board, you }) {
  const deadly = [...board.hazards, ...board.snakes.flatMap((snake) => snake.body)];
  const isFree = ({ x, y }) =>
    x >= 0 && y >= 0 && x < board.width && y < board.height && !deadly.some((cell) => cell.x === x && cell.y === y);
  const toFood = ({ x, y }) => Math.min(...board.food.map((food) => Math.abs(food.x - x) + Math.abs(food.y - y)));

  const options = Object.entries(STEPS)
    .map(([move, [dx, dy]]) => ({ move, x: you.head.x + dx, y: you.head.y + dy }))
    .filter(isFree)
    .sort((one, other) => toFood(one) - toFood(other));
  return options[0]?.move ?? "up";
}

const server = createServer(async (request, response) => {
  const body = await text(request);
  const answer = request.url === "/move" ? { move: chooseMove(JSON.parse(body)) } : { apiversion: "1" };
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify(answer));
});

server.listen(process.env.PORT ?? 8000, "127.0.0.1", () => {
  console.log(`Listening on http://localhost:${server.address().port}`);
});
