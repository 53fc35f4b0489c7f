// A ttycade game for a party. Run "arcade dev template.mjs --bots 2", change something, and save to see the change.
// The types and the test helpers are in "ttycade/game"; docs/outside-games.md in the package is the tutorial.

const COLUMNS = 18;
const ROWS = 11;
const TICKS_A_SECOND = 5;
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const COLORS = ["cyan", "orange", "green", "purple", "red", "blue", "accent", "text"];

const anywhere = (random) => ({ x: random.int(COLUMNS), y: random.int(ROWS) });
const newCoin = (random) => ({ ...anywhere(random), worth: random.int(5) === 0 ? 5 : 1 });
const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

export default {
  kind: "general",
  id: "template",
  title: "Template",
  version: 1,
  tagline: "Grab the coins before the others do.",
  help: ["You run until you turn, and the edges wrap around. A $$ is worth five. The most points win."],
  hints: { "←↑↓→": "run" },
  // The fewest players and the most. Each has a seat, counted from 0.
  seats: [2, 8],
  // What the players can choose before a match.
  options: { seconds: { label: "Seconds", values: [45, 20, 90] } },

  // All that changes is in the state, and all chance comes from `random`. That is what makes replays work.
  start: (random, { seats, options }) => ({
    ticksLeft: options.seconds * TICKS_A_SECOND,
    players: Array.from({ length: seats }, () => ({ ...anywhere(random), heading: "", score: 0 })),
    coins: Array.from({ length: seats + 2 }, () => newCoin(random)),
  }),

  // A key becomes a move, and a move changes the state. Everybody may move at any time.
  key: (key) => (STEPS[key] ? key : undefined),
  move(state, heading, _random, seat) {
    if (!STEPS[heading]) return false;
    state.players[seat].heading = heading;
  },

  // Every so many milliseconds there is a tick, in which everybody takes a step.
  interval: () => 1000 / TICKS_A_SECOND,
  tick(state, random) {
    state.ticksLeft--;
    for (const player of state.players) {
      const [right, down] = STEPS[player.heading] ?? [0, 0];
      player.x = (player.x + right + COLUMNS) % COLUMNS;
      player.y = (player.y + down + ROWS) % ROWS;
    }
    state.coins = state.coins.map((coin) => {
      const finders = state.players.filter((player) => distance(player, coin) === 0);
      for (const player of finders) player.score += coin.worth;
      return finders.length > 0 ? newCoin(random) : coin;
    });
  },

  // Nothing while the match goes on. Then the best score wins.
  result: (state) => (state.ticksLeft > 0 ? undefined : { reason: "the most coins" }),
  score: (state, seat) => state.players[seat].score,

  // With these two, bots can fill empty seats. This one runs for the nearest coin, when it is awake.
  legal: () => Object.keys(STEPS),
  bot(state, seat, random) {
    const me = state.players[seat];
    const [coin] = [...state.coins].sort((a, b) => distance(me, a) - distance(me, b));
    const heading = coin.x < me.x ? "left" : coin.x > me.x ? "right" : coin.y < me.y ? "up" : "down";
    return heading !== me.heading && random.int(4) > 0 ? heading : undefined;
  },

  // Paints the whole picture, and changes nothing. `seat` is whoever looks at it; a spectator has none.
  draw(canvas, state, { seat }) {
    const best = Math.max(...state.players.map((player) => player.score));
    const time = Math.ceil(state.ticksLeft / TICKS_A_SECOND);
    const area = canvas.centred(4 * COLUMNS + 2, 2 * ROWS + 3);
    area.status(this.title, "yellow", { Time: time, You: state.players[seat]?.score, Best: best });
    const board = area.part(0, 1).cells(COLUMNS, ROWS, "faint");
    for (const { x, y, worth } of state.coins) board.at(x, y).centre(0, worth > 1 ? "$$" : "()", { color: "yellow" });
    for (const [index, { x, y }] of state.players.entries()) {
      board.at(x, y).fill(COLORS[index]);
      board.at(x, y).centre(0, index === seat ? "ME" : `P${index + 1}`, { color: "background", bold: true });
    }
  },
};
