// Outside games that are just enough for a test.

export const COMMON = { version: 1, tagline: "For a test.", key: (key) => (key === "enter" ? 1 : undefined) };

/** Enter scores a point, and the third tick ends it. */
export const tapper = {
  ...COMMON,
  kind: "solo",
  id: "tapper",
  title: "Tapper",
  start: () => ({ taps: 0, ticks: 0 }),
  move: (state) => void state.taps++,
  interval: () => 1000,
  tick: (state) => void state.ticks++,
  isOver: (state) => state.ticks === 3,
  score: (state) => state.taps,
  draw: (canvas, state) => canvas.centre(1, `Taps ${state.taps}`),
};

/** Each seat bids once, and the highest bid wins. `smart` bids 50, and `random` whatever is legal. */
export const bids = (seats) => ({
  ...COMMON,
  kind: "general",
  id: "bids",
  title: "Bids",
  seats,
  start: () => ({ bids: [] }),
  turn: (state) => state.bids.length,
  legal: () => Array.from({ length: 100 }, (_, bid) => bid),
  move: (state, bid) => void state.bids.push(bid),
  bot: () => 50,
  score: (state, seat) => state.bids[seat] ?? 0,
  result: (state) => (state.bids.length === seats ? {} : undefined),
  draw: (canvas, state) => canvas.centre(1, state.bids.join(" ")),
});
