// A bot for any game that lists its legal moves. Start it with `node FILE`.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Returns one of the `legal` moves. It also gets `state`, which is the game as your seat, `you`, sees it. */
function chooseMove({ legal }) {
  return legal[Math.floor(Math.random() * legal.length)];
}

const server = createServer(async (request, response) => {
  const answer = request.url === "/move" ? { move: chooseMove(await json(request)) } : { apiversion: "1" };
  response.end(JSON.stringify(answer));
});
server.listen(process.env.PORT ?? 8000, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
