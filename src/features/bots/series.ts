// Games in a row between the same bots, outside any contest.

import { Failure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import type { Match } from "../../runtime/match.ts";
import { pointsFor } from "../../runtime/outcome.ts";
import { maxSeedOf } from "../../runtime/seed.ts";
import type { Session } from "../../session/session.ts";
import { saveMatch } from "../matches/store/finished-match.ts";
import { type Contender, clientOf, finishedBotMatch, type Lineup, namesOf, playBotMatch } from "./bot-match.ts";
import { describeFault } from "./store/client.ts";
import { protocolOf } from "./store/protocol.ts";

export interface Series extends Pick<Lineup, "support" | "terms" | "contenders" | "seed"> {
  readonly games: number;
  /** How many of the first games are stored, even if the arcade knows none of their bots by name. */
  readonly kept?: number;
  /** Whether each pair of games starts with the same random opening. */
  readonly openings?: boolean;
}

/** `faults` counts the games in which it had one. */
export interface Tally {
  readonly name: string;
  wins: number;
  draws: number;
  faults: number;
}

export interface SeriesGame {
  readonly match: Match;
  /** For each contender. */
  readonly seats: readonly number[];
  readonly opening: readonly unknown[];
  readonly replay: number | undefined;
}

/** Each game takes the host's processor, and may store a replay. */
export function limitRemoteGames({ principal }: Session, games: number, most: number, per = "at a time"): void {
  if (principal.limited && games > most) throw new Failure(`A remote player can ask for at most ${most} games ${per}.`);
}

/** Stores a finished game, tells the owners of its bots, and returns the replay's number. */
export async function keepPractice({ services }: Session, match: Match, seated: readonly Contender[]): Promise<number> {
  const replay = await saveMatch(services.store, await finishedBotMatch(match, seated));
  for (const [seat, contender] of seated.entries()) {
    const result = protocolOf(match.game).describeResult(match, seat);
    await clientOf(contender)?.report(`Practice: ${result}`, { game: match.game.game, replay });
  }
  return replay;
}

/** The seeds follow each other, and the seats take turns. Returns a tally for each contender. */
export async function playSeries(
  session: Session,
  { games, kept = 0, openings, ...lineup }: Series,
  played: (game: SeriesGame) => unknown = () => {},
): Promise<Tally[]> {
  const { console, signal } = session;
  const { support, terms, contenders } = lineup;
  const count = contenders.length;
  const tallies = namesOf(contenders).map((name) => ({ name, wins: 0, draws: 0, faults: 0 }));
  for (let game = 0; game < games; game++) {
    console.showProgress("Games", game, games);
    const seats = contenders.map((_, index) => (index + game) % count);
    const seated = seats.map((_, seat) => contenders[seats.indexOf(seat)] as Contender);
    const seed = (lineup.seed + game) % (maxSeedOf(support.definition) + 1);
    const opening = (openings && support.opening?.(terms, game >> 1)) || [];
    const match = await playBotMatch({ ...lineup, contenders: seated, seed, opening }, signal, () => console.drained());
    const stored = game < kept || match.seats.some(({ who }) => who);
    const replay = stored ? await keepPractice(session, match, seated) : undefined;
    for (const [index, tally] of tallies.entries()) {
      const { outcome } = match;
      const points =
        !outcome || count === 1 ? 0 : outcome.ending === "abandoned" ? 0.5 : pointsFor(outcome, seats[index] ?? 0);
      tally.wins += Number(points === 1);
      tally.draws += Number(points === 0.5);
      tally.faults += Number(!!clientOf(contenders[index])?.game.fault);
    }
    await played({ match, seats, opening, replay });
  }
  console.showProgress("Games", games, games);
  return tallies;
}

/** Tells on standard error of each bot that has had faults. */
export function reportFaults({ console }: Session, contenders: readonly Contender[], tallies: readonly Tally[]): void {
  for (const [index, { name, faults }] of tallies.entries()) {
    const last = clientOf(contenders[index])?.stats.fault;
    if (last)
      console.printError(`${name} had a fault in ${countOf(faults, "game")}. The last: ${describeFault(last)}.`);
  }
}
