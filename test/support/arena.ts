import { arenaGame } from "../../src/games/snake/arena/definition.ts";
import { FILLER_NAMES, Filler } from "../../src/games/snake/arena/filler.ts";
import { Match } from "../../src/runtime/match.ts";

/** A round of the arena. The player in each seat has the ID that is one more than the seat. */
export function arenaRound(seconds, seed, names = FILLER_NAMES) {
  const seats = names.map((name, seat) => ({ name, who: { player: seat + 1 } }));
  return new Match(arenaGame, { setup: { seconds }, seed, seats });
}

/** Gives a function that makes these seats' bots move. */
export function botsIn(match, seats, seed) {
  const fillers = seats.map((seat) => new Filler(seat, seed));
  return () => {
    for (const filler of fillers) {
      const move = filler.choose(match.state);
      if (move) match.apply(match.time, { seat: filler.seat, move });
    }
  };
}
