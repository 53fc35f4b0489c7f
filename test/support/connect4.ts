/** The two players of a match that has just begun, the one to move first. */
export async function inOrder(...players) {
  const mover = await players[0].until(
    () => players.find(({ text }) => text.includes("Your move")),
    () => `a move to be asked for:\n${players.map(({ text }) => text).join("\n")}`,
  );
  return [mover, players.find((player) => player !== mover)];
}

/** Plays these columns in turn. */
export async function takeTurns(players, columns) {
  for (const [index, column] of [...columns].entries()) {
    const mover = players[index % 2];
    await mover.sees("Your move");
    mover.send(column);
    await mover.loses("Your move");
  }
}
