import { fixturesByEntrant, pointsOf, rank, type TournamentFormat } from "./format.ts";
import { heats } from "./heats.ts";
import { knockout } from "./knockout.ts";
import { roundRobin } from "./round-robin.ts";
import { swiss } from "./swiss.ts";

/** Nobody is paired. Each attempt is a fixture with one entrant. */
const scores: TournamentFormat = {
  rules:
    "Play as often as you like until the time is up. Everybody's first game is the same, and so is everybody's second. Your best score counts.",
  admitsLatecomers: true,
  rounds: () => 1,
  pair: () => [],
  standings: (tournament) =>
    rank(
      Array.from(fixturesByEntrant(tournament), ([id, fixtures]) => {
        const points = fixtures.reduce((best, fixture) => Math.max(best, pointsOf(fixture, id)), 0);
        const played = fixtures.filter((fixture) => fixture.points).length;
        return { id, points, played, keys: [points, Math.sign(played)] };
      }),
    ),
};

export type FormatName = "swiss" | "knockout" | "round-robin" | "heats" | "scores";

export const FORMATS: Readonly<Record<FormatName, TournamentFormat>> = {
  swiss,
  knockout,
  "round-robin": roundRobin,
  heats,
  scores,
};
