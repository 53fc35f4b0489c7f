// A bot for any game that lists its legal moves. Hand it in: arcade bot submit any.mjs --name NAME --game GAME

/** Returns one of the `legal` moves. It also gets `state`, which is the game as your seat, `you`, sees it. */
export function move({ legal }) {
  // What you print is shown beside the move in the replay.
  console.log(legal.length, "moves to choose from");
  return legal[Math.floor(Math.random() * legal.length)];
}
