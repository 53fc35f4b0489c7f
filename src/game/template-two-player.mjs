// A ttycade game for two players. Run "arcade dev template.mjs", change something, and save to see the change.
// The types and the test helpers are in "ttycade/game"; docs/outside-games.md in the package is the tutorial.

const GOAL = 40;
const COLORS = ["cyan", "orange"];

export default {
  kind: "turn-based",
  id: "template",
  title: "Template",
  version: 1,
  tagline: "Roll as often as you dare. A one loses the pot.",
  help: [`Each roll adds to the pot. Keep the pot before you roll a one. The first to ${GOAL} wins.`],
  hints: { R: "roll", K: "keep" },
  pad: "none",
  seatColors: COLORS,

  // All that changes is in the state. The two players are seat 0 and seat 1.
  start: () => ({ turn: 0, scores: [0, 0], pot: 0, die: 0, news: "Roll the die!" }),
  turn: (state) => state.turn,

  // A key becomes a move.
  key: (key) => ({ r: "roll", k: "keep" })[key],

  // A move changes the state, or returns false to refuse. All chance comes from `random`.
  move(state, move, random) {
    if (move === "roll") {
      state.die = 1 + random.int(6);
      state.pot += state.die;
      state.news = "Roll again, or keep the pot?";
      if (state.die > 1) return;
      state.news = "A one! The pot is gone.";
    } else {
      if (state.pot === 0) return false;
      state.scores[state.turn] += state.pot;
      state.news = `${state.pot} points kept.`;
    }
    state.pot = 0;
    state.turn = 1 - state.turn;
  },

  // Listing the moves gives the game a computer opponent, and lets people write bots for it.
  legal: (state) => (state.pot > 0 ? ["roll", "keep"] : ["roll"]),

  // Nothing while the match goes on.
  result(state) {
    const winner = state.scores.findIndex((score) => score >= GOAL);
    return winner < 0 ? undefined : { winner, reason: `first to ${GOAL}` };
  },

  // Paints the whole picture, and changes nothing. `seat` is whoever looks at it; a spectator has none.
  draw(canvas, state, { seat, onClick }) {
    const area = canvas.centred(36, 13);
    for (const [player, score] of state.scores.entries()) {
      const pot = player === state.turn ? state.pot : 0;
      const bar = (points) => Math.min(24, Math.round((24 * points) / GOAL));
      const track = "█"
        .repeat(bar(score))
        .padEnd(bar(score + pot), "▒")
        .padEnd(24, "·");
      const name = player === seat ? "You" : `P${player + 1}`;
      area.text(0, player, `${name.padEnd(4)}${track} ${score}/${GOAL}`, { color: COLORS[player] });
    }
    const [die, pot] = [area.part(3, 3, 13, 7), area.part(19, 3, 13, 7)];
    die.box("Roll").bigText(3, 0, state.die || "?", "large", { color: state.die === 1 ? "red" : "text" });
    pot.box("Keep").centre(2, `Pot: ${state.pot}`, { color: COLORS[state.turn], bold: true });
    area.centre(11, state.news);
    if (seat === state.turn) area.centre(12, "Your turn", { color: COLORS[seat], bold: true });
    // A click or a tap on a box is a move too.
    onClick(die, "roll");
    onClick(pot, "keep");
  },
};
