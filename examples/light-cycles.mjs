// Light cycles for two to eight: a game for ttycade in real time, with a bot of its own.
//   arcade --plugin light-cycles.mjs serve

/** @typedef {{ at: number, way: number, turns: number[], alive: boolean }} Cycle */
/** @typedef {{ round: number, rounds: number, points: number[], cycles: Cycle[], trails: number[], ticks: number }} State */

// A place is y * WIDTH + x, so a direction is the number that one step adds to it.
const WIDTH = 40;
const HEIGHT = 20;
/** @type {Record<string, number>} */
const WAYS = { up: -WIDTH, down: WIDTH, left: -1, right: 1 };
/** @type {import("ttycade/game").Color[]} */
const COLORS = ["cyan", "orange", "green", "accent", "red", "blue", "yellow", "purple"];
const STARTS = [4, 35].flatMap((x) => [8, 3, 16, 12].map((y) => (x < 20 ? y : HEIGHT - 1 - y) * WIDTH + x));
/** Besides these, a place in `trails` can hold a seat. */
const [FREE, WALL] = [-1, -2];
/** The ticks for which the cycles stand still before a round. */
const WAIT = 18;

/** @type {(at: number) => [x: number, y: number]} */
const pointOf = (at) => [at % WIDTH, Math.floor(at / WIDTH)];
/** @type {(cycles: Cycle[]) => Cycle[]} */
const riding = (cycles) => cycles.filter(({ alive }) => alive);

/** @type {(seats: number) => Pick<State, "cycles" | "trails" | "ticks">} */
function newRound(seats) {
  /** @type {number[]} */
  const trails = Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const [x, y] = pointOf(at);
    return x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0 ? WALL : FREE;
  });
  const cycles = Array.from({ length: seats }, (_, seat) => {
    const at = STARTS[4 * (seat % 2) + Math.floor(seat / 2)];
    trails[at] = seat;
    return { at, way: seat % 2 === 0 ? WAYS.right : WAYS.left, turns: [], alive: true };
  });
  return { cycles, trails, ticks: -WAIT };
}

/** @type {(trails: number[], from: number) => number} How many places can be reached, up to 40 or so. */
function roomFrom(trails, from) {
  const reached = new Set(trails[from] === FREE ? [from] : []);
  for (const at of reached) {
    if (reached.size >= 40) return 40;
    for (const way of Object.values(WAYS)) if (trails[at + way] === FREE) reached.add(at + way);
  }
  return reached.size;
}

/** @type {import("ttycade/game").GeneralGame<State, string, unknown, { length: number }>} */
export default {
  kind: "general",
  id: "light-cycles",
  title: "Light Cycles",
  version: 1,
  tagline: "Box them in before they box you in.",
  color: "cyan",
  seats: [2, 8],
  options: { length: { label: "Rounds", values: [1, 3, 5, 9], default: 5 } },
  help: ["Your cycle leaves a wall behind it. Whenever somebody crashes, all who are still riding get a point."],
  hints: { "←↑↓→": "steer" },

  start: (_random, { seats, options }) => ({
    round: 1,
    rounds: options.length,
    points: Array(seats).fill(0),
    ...newRound(seats),
  }),

  key: (key) => (key in WAYS ? key : undefined),

  // Turns wait in line, so that two quick keys make a U-turn.
  move({ cycles, ticks }, name, _random, seat) {
    const { way, turns, alive } = cycles[seat];
    const last = turns.at(-1) ?? way;
    if (!alive || !WAYS[name] || ticks < 0 || turns.length > 1 || Math.abs(WAYS[name]) === Math.abs(last)) return false;
    turns.push(WAYS[name]);
  },

  interval: ({ cycles, ticks }) => (riding(cycles).length < 2 ? 1500 : Math.max(75, 130 - Math.max(0, ticks) / 3)),

  tick(state) {
    const riders = riding(state.cycles);
    if (riders.length < 2) return void Object.assign(state, newRound(state.cycles.length), { round: state.round + 1 });
    if (++state.ticks < 0) return;
    for (const cycle of riders) {
      cycle.way = cycle.turns.shift() ?? cycle.way;
      cycle.at += cycle.way;
    }
    const crashed = riders.filter(({ at }) => state.trails[at] !== FREE || riders.filter((one) => one.at === at)[1]);
    for (const cycle of crashed) cycle.alive = false;
    for (const [seat, { at, alive }] of state.cycles.entries()) {
      if (!alive) continue;
      state.trails[at] = seat;
      state.points[seat] += crashed.length;
    }
  },

  result: ({ round, rounds, cycles }) => (round === rounds && riding(cycles).length < 2 ? {} : undefined),
  score: ({ points }, seat) => points[seat],

  // It goes where there is most room, mostly straight on, and now and then it is not looking.
  bot({ cycles, trails }, seat, random) {
    if (!cycles[seat].alive || random.int(20) === 0) return undefined;
    const { at, way } = cycles[seat];
    /** @type {(name: string) => number} */
    const merit = (name) => roomFrom(trails, at + WAYS[name]) + (WAYS[name] === way ? 0.5 : 0);
    const names = random.shuffle(Object.keys(WAYS));
    const whim = random.int(10) === 0 && names.find((name) => merit(name) >= 40);
    return whim || names.reduce((best, name) => (merit(name) > merit(best) ? name : best));
  },

  draw(canvas, { round, rounds, points, cycles, trails, ticks }, { seat: own, names }) {
    const scale = Math.max(1, Math.floor(Math.min(canvas.width / WIDTH, (2 * (canvas.height - 2)) / HEIGHT)));
    const columns = scale === 1 ? 2 : 4;
    const page = canvas.centred(scale * WIDTH, (scale * HEIGHT) / 2 + Math.ceil(cycles.length / columns));
    page.pixels(scale * WIDTH, scale * HEIGHT, (x, y) => {
      const at = Math.floor(y / scale) * WIDTH + Math.floor(x / scale);
      const seat = trails[at];
      if (seat < 0) return seat === WALL ? "faint" : undefined;
      return cycles[seat].alive ? (cycles[seat].at === at ? "text" : COLORS[seat]) : "muted";
    });
    page.centre(0, ` Round ${round} of ${rounds} `, { background: "background", bold: ticks < 0 });
    for (const [seat, { at, way, alive }] of cycles.entries()) {
      const style = { color: COLORS[seat], bold: seat === own };
      const label = seat === own ? "YOU" : names[seat].slice(0, 12);
      const [x, y] = pointOf(at).map((value) => scale * value);
      if (!alive) page.text(x, y / 2, "×", { ...style, background: "background" });
      else if (ticks < 0)
        page.text(way > 0 ? x + scale : x - label.length - 3, y / 2, way > 0 ? ` ${label} →` : `← ${label} `, style);
      const entry = page.part(
        (page.width / columns) * (seat % columns),
        (scale * HEIGHT) / 2 + Math.floor(seat / columns),
      );
      entry.text(0, 0, `${alive ? "■" : "×"} ${String(points[seat]).padStart(2)} ${label}`, style);
    }
  },
};
