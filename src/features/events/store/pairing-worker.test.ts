import { expect, test } from "vitest";
import { Pool } from "../../../workers/pool.ts";
import { pair } from "./pairing-worker.ts";

test("the built thread pairs as the source does, which the formats' own tests check", async () => {
  const pool = new Pool("pairing-worker.cjs", 1);
  for (let count = 5; count <= 60; count += 5) {
    const entrants = Array.from({ length: count }, (_, index) => ({ id: index + 1, active: true }));
    const tournament = { entrants, fixtures: [], round: 0, rounds: 4, seed: count };
    while (tournament.round < tournament.rounds) {
      const job = { format: "swiss", tournament };
      const games = await pool.run("pair", job, new AbortController().signal);
      expect(games).toEqual(pair(job));
      const round = ++tournament.round;
      const pointsOf = ({ entrants, slot }) => entrants.map((_, seat) => (slot % 3 ? 1 - seat : 0.5));
      tournament.fixtures.push(...games.map((game) => ({ ...game, round, points: pointsOf(game), absent: [] })));
    }
  }
});
