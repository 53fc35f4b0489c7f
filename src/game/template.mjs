// A ttycade game for one player. Run "arcade dev template.mjs", change something, and save to see the change.
// The types and the test helpers are in "ttycade/game"; docs/outside-games.md in the package is the tutorial.

const COLUMNS = 9;
const ROWS = 10;

export default {
  kind: "solo",
  id: "template",
  title: "Template",
  version: 1,
  tagline: "Catch the stars, dodge the bombs.",
  color: "yellow",
  help: ["Stars in a row are worth more and more. A bomb costs a life, and it all gets faster."],
  hints: { "←→": "move" },

  // All that changes is in the state, and all chance comes from `random`. That is what makes replays work.
  start: () => ({ basket: 4, falling: [], ticks: 0, score: 0, streak: 0, stars: 0, lives: 3 }),

  // A key becomes a move, and a move changes the state.
  key: (key) => ({ left: -1, right: 1 })[key],

  move(state, step) {
    const column = state.basket + step;
    if (column < 0 || column >= COLUMNS) return false;
    state.basket = column;
  },

  // Milliseconds until the next tick.
  interval: (state) => Math.max(60, 260 - state.ticks / 2),

  // What happens by itself as time passes.
  tick(state, random) {
    for (const thing of state.falling) {
      thing.row++;
      if (thing.row < ROWS - 1) continue;
      const caught = thing.column === state.basket;
      if (thing.bomb) {
        if (caught) state.lives--;
      } else if (caught) {
        state.stars++;
        state.streak++;
        state.score += state.streak;
      } else state.streak = 0;
    }
    state.falling = state.falling.filter((thing) => thing.row < ROWS - 1);
    // Every fifth thing is a star. Half of the bombs are aimed at the basket.
    const bomb = state.ticks % 5 !== 0;
    const column = bomb && random.int(2) === 0 ? state.basket : random.int(COLUMNS);
    if (!bomb || random.int(3) === 0) state.falling.push({ column, row: 0, bomb });
    state.ticks++;
  },

  isOver: (state) => state.lives === 0,
  score: (state) => state.score,
  summary: (state) => `Stars caught: ${state.stars}`,

  // Paints the whole picture, and changes nothing.
  draw(canvas, state, { best, onClick }) {
    // A click or a tap on either half of the screen is a move too.
    onClick(canvas.part(0, 0, canvas.width / 2), -1);
    onClick(canvas.part(canvas.width / 2, 0), 1);
    const area = canvas.centred(38, 2 * ROWS + 3);
    area.status(this.title, this.color, { Score: state.score, Lives: state.lives, Best: best });
    const board = area.part(0, 1).cells(COLUMNS, ROWS, "faint");
    for (const { column, row, bomb } of state.falling) {
      const cell = board.at(column, row);
      const picture = bomb ? ["▄██▄", "▀██▀"] : ["\\\\//", "//\\\\"];
      const lines = cell.height > 1 ? picture : [bomb ? "██" : "><"];
      for (const [y, line] of lines.entries()) cell.centre(y, line, { color: bomb ? "red" : "yellow", bold: true });
    }
    const basket = board.at(state.basket, ROWS - 1);
    basket.centre(0, basket.height > 1 ? "█▄▄█" : "\\/", { color: "cyan", bold: true });
    if (state.streak > 1) basket.centre(1, `×${state.streak + 1}`, { color: "yellow" });
  },

  // How it plays by itself in the menu.
  demo(state) {
    const star = state.falling.find((thing) => !thing.bomb);
    return star && Math.sign(star.column - state.basket);
  },
};
