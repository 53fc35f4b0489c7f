// Battleship: a game for ttycade in which both move at once, and each has secrets.
//   arcade --plugin battleship.mjs serve

/** @typedef {{ x: number, y: number }} Square */
/** @typedef {Square & { down?: boolean }} Aim */
/** @typedef {{ ships: Square[][], shots: (Square & { hit: boolean })[], ready: boolean }} Sea */
/** @typedef {{ seas: Sea[], turn: number }} State */

const SIDE = 8;
const FLEET = [4, 3, 3, 2, 2];
/** @type {import("ttycade/game").Color[]} */
const COLORS = ["cyan", "orange"];
/** @type {Record<string, number[]>} */
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const SQUARES = Array.from({ length: SIDE * SIDE }, (_, index) => ({ x: index % SIDE, y: Math.floor(index / SIDE) }));
const BERTHS = SQUARES.flatMap((square) => [square, { ...square, down: true }]);

/** @type {<One extends Square>(squares: One[], square: Square) => One | undefined} */
const find = (squares, { x, y }) => squares.find((one) => one.x === x && one.y === y);
/** @type {(sea: Sea) => Square[][]} */
const wrecksOf = ({ ships, shots }) => ships.filter((ship) => ship.every((square) => find(shots, square)));

/** @type {(sea: Sea, aim: Aim) => Square[]} The next ship, pushed back from the edge. */
function shipAt({ ships }, { x, y, down }) {
  const length = FLEET[ships.length];
  const first = Math.min(down ? y : x, SIDE - length);
  return Array.from({ length }, (_, index) => (down ? { x, y: first + index } : { x: first + index, y }));
}

/** @type {(state: State, seat: number) => Aim[]} */
function legal({ seas }, seat) {
  const sea = seas[seat];
  if (sea.ready) return SQUARES.filter((square) => !find(seas[1 - seat].shots, square));
  return BERTHS.filter((aim) => !shipAt(sea, aim).some((square) => find(sea.ships.flat(), square)));
}

/** @type {import("ttycade/game").GeneralGame<State, Aim, Aim>} */
export default {
  kind: "general",
  id: "battleship",
  title: "Battleship",
  version: 1,
  tagline: "Hide your fleet, and sink theirs.",
  color: "blue",
  seats: 2,
  seatColors: COLORS,
  help: ["Place five ships. Then take turns to fire, and after a hit fire again. X is a hit, and # a sunken ship."],
  hints: { "←↑↓→": "aim", Enter: "OK", R: "rotate" },

  start: () => ({ seas: [0, 1].map(() => ({ ships: [], shots: [], ready: false })), turn: 0 }),
  turn: ({ seas, turn }) => (seas.every(({ ready }) => ready) ? turn : [0, 1].filter((seat) => !seas[seat].ready)),

  move(state, aim, _random, seat) {
    const [own, other] = [state.seas[seat], state.seas[1 - seat]];
    if (!find(SQUARES, aim)) return false;
    if (own.ready) {
      if (find(other.shots, aim)) return "You have fired there already";
      const hit = !!find(other.ships.flat(), aim);
      other.shots.push({ x: aim.x, y: aim.y, hit });
      if (!hit) state.turn = 1 - seat;
    } else {
      const ship = shipAt(own, aim);
      if (ship.some((square) => find(own.ships.flat(), square))) return "Another ship lies there";
      own.ships.push(ship);
      own.ready = own.ships.length === FLEET.length;
    }
  },

  result({ seas }) {
    const loser = seas.findIndex((sea) => wrecksOf(sea).length === FLEET.length);
    return loser < 0 ? undefined : { winner: 1 - loser, reason: `sunk in ${seas[loser].shots.length} shots` };
  },

  // All that follows gets only this view, so neither the picture nor the computer can give a ship away.
  view: ({ seas, turn }, seat) => ({
    seas: seas.map((sea, owner) => (owner === seat ? sea : { ...sea, ships: wrecksOf(sea) })),
    turn,
  }),

  legal,

  // It fires beside a ship that is hit, best of all in line with two hits, and otherwise at every other square.
  bot(state, seat, random) {
    const { ships, shots } = state.seas[1 - seat];
    const burning = shots.filter((shot) => shot.hit && !find(ships.flat(), shot));
    /** @type {(square: Square) => number} */
    const promise = ({ x, y }) =>
      Object.values(STEPS).reduce(
        (sum, [dx, dy]) => {
          const [near, far] = [1, 2].map((steps) => find(burning, { x: x + steps * dx, y: y + steps * dy }));
          return sum + (near ? (far ? 10 : 2) : 0);
        },
        (x + y) % 2,
      );
    const moves = random.shuffle(legal(state, seat));
    return state.seas[seat].ready ? moves.sort((a, b) => promise(b) - promise(a))[0] : moves[0];
  },

  cursor: () => ({ x: 2, y: 3, down: false }),

  key(key, _state, cursor) {
    if (key === "enter" || key === "space") return cursor;
    if (key === "r") cursor.down = !cursor.down;
    const [dx, dy] = STEPS[key] ?? [0, 0];
    cursor.x = (cursor.x + dx + SIDE) % SIDE;
    cursor.y = (cursor.y + dy + SIDE) % SIDE;
  },

  draw(canvas, { seas }, { seat, names, cursor, onClick }) {
    const scale = Math.max(1, Math.min(3, Math.floor(Math.min((canvas.width - 4) / 4, canvas.height - 4) / SIDE)));
    const page = canvas.centred(4 * scale * SIDE + 8, scale * SIDE + 4);
    for (const [owner, sea] of seas.entries()) {
      const half = page.part((owner * page.width) / 2, 0, page.width / 2);
      const aim = (owner === seat) !== seas[seat ?? 0].ready ? cursor : undefined;
      const ghost = aim && !sea.ready ? shipAt(sea, aim) : [];
      const wrecks = wrecksOf(sea);
      const title = owner === seat ? "Your fleet" : names[owner];
      half.centre(0, aim ? (sea.ready ? "FIRE!" : "Place a ship") : title, { color: COLORS[owner], bold: !!aim });
      half.centre(page.height - 1, sea.ready ? `${FLEET.length - wrecks.length} afloat` : "Placing", {
        color: "muted",
      });
      const cells = half.part(0, 1, half.width, page.height - 2).cells(SIDE, SIDE, aim ? COLORS[owner] : "faint");
      for (const square of SQUARES) {
        const cell = cells.at(square.x, square.y);
        const middle = Math.floor((cell.height - 1) / 2);
        const shot = find(sea.shots, square);
        /** @type {(sign: string, style: import("ttycade/game").Style) => void} */
        const cover = (sign, style) => void cell.paragraph(0, sign.repeat(cell.width * cell.height), style);
        if ((square.x + square.y) % 2 === 0) cell.fill("panel");
        if (find(ghost, square)) cover("▒", { color: find(sea.ships.flat(), square) ? "red" : "yellow" });
        else if (find(wrecks.flat(), square)) cover("#", { color: "muted", background: "faint" });
        else if (shot?.hit) cover("X", { color: "yellow", background: "red", bold: true });
        else if (find(sea.ships.flat(), square)) cell.fill(COLORS[owner]);
        else if (shot) cell.centre(middle, "()", { color: shot === sea.shots.at(-1) ? "text" : "blue", bold: true });
        else cell.centre(middle, "·", { color: "faint" });
        if (aim && sea.ready && find([aim], square))
          cell.centre(middle, `[${"++".repeat(scale - 1)}]`, { color: "accent", bold: true });
        if (aim) onClick(cell, { ...square, down: aim.down });
      }
    }
  },
};
