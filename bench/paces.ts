import { raceGame, rushGame } from "../src/games/coinfall/rush/definition.ts";
import { raceDefinition } from "../src/games/digits/race/definition.ts";
import { arenaGame } from "../src/games/snake/arena/definition.ts";
import { PACES, pilot, playScript, snakeSteerer, spreadOver, typist } from "../test/support/paces.ts";
import { bestScore, nearestCoinScore } from "../test/support/rush-routes.ts";
import { report } from "./measure.ts";

const SEEDS = 61;
const SHAFTS = 21;
/** About as far as the quick script gets. */
const ROWS = 400;

const SCRIPTS = {
  "The nearest-coin script": {},
  "The same, if spikes cannot stop it": { immortal: true },
  "And if it also avoids spikes and lost causes": { immortal: true, careful: true },
};

const GAMES = [
  [raceDefinition, typist, 6, ({ racers }, seat) => !racers[seat].place],
  [rushGame, pilot, 1],
  [raceGame, pilot, 6, ({ fallers }, seat) => fallers[seat].lives > 0],
  [arenaGame, snakeSteerer, 8],
];

function routes() {
  const best = Array.from({ length: SHAFTS }, (_, seed) => bestScore(seed + 1, ROWS));
  console.log(` Coinfall rush: shares of the best route's score in ${ROWS} rows, over ${SHAFTS} shafts`);
  for (const [name, manner] of Object.entries(SCRIPTS)) {
    const { share } = spreadOver(SHAFTS, (seed) => ({
      share: (100 * nearestCoinScore(seed, ROWS, manner)) / best[seed - 1],
    }));
    report(`${name}, median`, share.median, "%");
    report("  and at most", share.most, "%", "under 70");
  }
}

export function paces() {
  routes();
  for (const [game, script, seats, isIn] of GAMES) {
    console.log(` ${game.title}${seats > 1 ? `, with ${seats - 1} bots` : ""}: median (least to most) of ${SEEDS}`);
    for (const pace of PACES) {
      const figures = spreadOver(SEEDS, (seed) => playScript(game, script(pace), seed, seats, isIn));
      const shown = ["score", "seconds", ...(seats > 1 ? ["place", "round"] : [])].map((name) => {
        const [median, least, most] = ["median", "least", "most"].map((which) => Math.round(figures[name][which]));
        return `${name} ${median} (${least} to ${most})`.padEnd(26);
      });
      console.log(`  ${pace.padEnd(10)}${shown.join("").trimEnd()}`);
    }
  }
}
