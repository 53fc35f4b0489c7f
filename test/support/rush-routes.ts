// The best route through a rush, and the scripts that it is compared with. All play by the game's own rules.
import { LANES, SPIKE, WORTH } from "../../src/games/coinfall/rush/course.ts";
import { rushGame } from "../../src/games/coinfall/rush/definition.ts";
import { isShielded, LIVES, rowOf, SIGHT } from "../../src/games/coinfall/rush/rules.ts";
import { trialMatch } from "../../src/runtime/match.ts";

const startOf = (seed) => trialMatch(rushGame, seed).instance;

function fallOneRow(game) {
  const row = rowOf(game.state);
  while (rowOf(game.state) === row && !game.status.result) game.apply(game.status.nextTick);
}

/** Tries every step on every row. Of routes that meet in the same condition, only the richest goes on. */
export function bestScore(seed, rows) {
  let routes = [startOf(seed)];
  for (let row = 0; row < rows; row++) {
    const richest = new Map();
    for (const route of routes) {
      for (const move of [undefined, "L", "R"]) {
        const next = route.fork();
        if (move) next.apply(next.status.since, { seat: 0, move });
        const [faller] = next.state.fallers;
        if (faller.waiting !== 0) continue;
        fallOneRow(next);
        const condition = [faller.x, faller.lives, isShielded(next.state, faller) && faller.hitAt].join();
        if (faller.lives > 0 && faller.score > (richest.get(condition)?.status.scores[0] ?? -1))
          richest.set(condition, next);
      }
    }
    routes = [...richest.values()];
  }
  return Math.max(...routes.map(({ status }) => status.scores[0]));
}

/** Never late, it steers at the nearest coin or gem. A `careful` one skips those out of reach, and sidesteps spikes. */
function towardsNearest({ rows, fallers: [{ x, visited }] }, careful) {
  const coins = rows
    .slice(0, SIGHT + 1)
    .flatMap((row, y) => [...row].flatMap((thing, lane) => (WORTH[thing] ? { lane, y, off: Math.abs(lane - x) } : [])))
    .filter(({ lane, y, off }) => (y > 0 || (off === 1 && !visited.includes(lane))) && (!careful || off <= y + 1));
  const [nearest] = coins.sort((one, other) => one.y + one.off - other.y - other.off);
  const wanted = Math.sign((nearest?.lane ?? x) - x);
  const isSafe = (step) =>
    x + step >= 0 && x + step < LANES && rows[1][x + step] !== SPIKE && (step === 0 || rows[0][x + step] !== SPIKE);
  return ["L", undefined, "R"][1 + (careful ? ([wanted, 0, -1, 1].find(isSafe) ?? wanted) : wanted)];
}

/** An `immortal` script gets its lives back on every row, so that only its choice of coins counts. */
export function nearestCoinScore(seed, rows, { careful = false, immortal = false } = {}) {
  const game = startOf(seed);
  const [faller] = game.state.fallers;
  for (let row = 0; row < rows && !game.status.result; row++) {
    const move = faller.visited.length === 1 && towardsNearest(game.state, careful);
    if (move) game.apply(game.status.since, { seat: 0, move });
    if (immortal) faller.lives = LIVES;
    fallOneRow(game);
  }
  return faller.score;
}
