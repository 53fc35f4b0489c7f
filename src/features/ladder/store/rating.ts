// The built-in bots are rungs with fixed ratings. So they keep their order, and a rating means the same in every class.

import { rate } from "openskill";

/** For each of openskill's units. As in Elo, a bot that is 400 points ahead then wins about ten games in eleven. */
export const POINTS = 30;
/** A bot meets the rungs above and below it this often before anybody else. */
export const RUNG_GAMES = 4;
/** How far a bot is kept from a rung that it has always beaten, or always lost to. */
const CLEARANCE = 30 / POINTS;

export interface Rung {
  readonly name: string;
  readonly rating: number;
}

/** A strength of `mu`, give or take `sigma`. */
export interface Belief {
  readonly mu: number;
  readonly sigma: number;
}

/** A bot's games against each rung, by its name. */
export type Meetings = Readonly<Record<string, { games: number; wins: number; losses: number } | undefined>>;

/** It starts where a person does, and may be anywhere. */
export const NEWCOMER: Belief = { mu: 1200 / POINTS, sigma: 500 / POINTS };

export function ratingOf({ mu }: Pick<Belief, "mu">): number {
  return Math.round(POINTS * mu);
}

export function rungBelief({ rating }: Rung): Belief {
  return { mu: rating / POINTS, sigma: 1 };
}

/** Whatever its games against other bots say, a bot's own record against a rung decides on which side of it it is. */
function betweenRungs(mu: number, meetings: Meetings, rungs: readonly Rung[]): number {
  const always = (result: "wins" | "losses"): number[] =>
    rungs.flatMap((rung) => {
      const met = meetings[rung.name];
      return met && met.games >= RUNG_GAMES && met[result] === met.games ? rungBelief(rung).mu : [];
    });
  return Math.min(Math.max(mu, Math.max(...always("wins")) + CLEARANCE), Math.min(...always("losses")) - CLEARANCE);
}

interface Player extends Belief {
  readonly name: string;
  /** A rung has none. */
  readonly bot?: unknown;
  readonly meetings: Meetings;
  /** From 1. */
  readonly place: number;
}

/** The players of a game, as they stand after it. */
export function rateGame<One extends Player>(players: readonly One[], rungs: readonly Rung[]): One[] {
  const beliefs = rate(
    players.map(({ mu, sigma }) => [{ mu, sigma }]),
    // By default it learns more slowly, which suits people. A revision's strength never changes.
    { rank: players.map(({ place }) => place), gamma: () => 1 },
  );
  return players.map((own, index) => {
    if (!own.bot) return own;
    const { mu, sigma } = beliefs[index]?.[0] ?? own;
    const meetings = { ...own.meetings };
    for (const { name, place } of players.filter(({ bot }) => !bot)) {
      const { games = 0, wins = 0, losses = 0 } = meetings[name] ?? {};
      meetings[name] = {
        games: games + 1,
        wins: wins + Number(own.place < place),
        losses: losses + Number(own.place > place),
      };
    }
    return { ...own, mu: betweenRungs(mu, meetings, rungs), sigma, meetings };
  });
}
