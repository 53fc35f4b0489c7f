import { markHandled } from "../../../base/abort.ts";
import { UsageFailure } from "../../../base/failure.ts";
import { countOf, formatNumber } from "../../../base/numbers.ts";
import { describeFault, meanLatency } from "../../../features/bots/store/client.ts";
import { despiteLostSandbox } from "../../../features/bots/store/sandbox-connection.ts";
import { finishedMatchOf, saveMatch } from "../../../features/matches/store/finished-match.ts";
import { formatTable } from "../../../formats/table.ts";
import { MAX_SEED } from "../../../game/random.ts";
import { playOut } from "../../../runtime/agent-pace.ts";
import type { Session } from "../../../session/session.ts";
import { CORES, Pool } from "../../../workers/pool.ts";
import { arenaMatch } from "./arena-match.ts";
import type { Bot, BotStatus } from "./bot.ts";
import { type GameSummary, type playGame, summaryOf } from "./bot-worker.ts";
import { SoloPractice } from "./practice.ts";
import type { Course } from "./run.ts";

export interface Series {
  readonly games: number;
  readonly seed: number;
  readonly json?: boolean;
}

/** Of a long tournament, only so many rounds are stored. */
export const KEPT_REPLAYS = 100;

export const seedOf = ({ seed }: Series, game: number): number => (seed + game) % (MAX_SEED + 1);
const rounded = (value: number): number => Math.round(10 * value) / 10;

export function answersOf({ tally }: BotStatus): { faults?: number; meanLatency?: number } {
  return tally ? { faults: tally.faults, meanLatency: meanLatency(tally) } : {};
}

function reportFaults(session: Session, { name, tally }: BotStatus): void {
  if (tally?.fault)
    session.console.printError(
      `${name} gave ${countOf(tally.faults, "bad answer")}, and repeated its move. The last: ${describeFault(tally.fault)}.`,
    );
}

/** In the order of their seeds. A built-in bot plays on all cores, and one over HTTP a game at a time. */
async function* playSeries(
  session: Session,
  bot: Bot,
  course: Course,
  series: Series,
  traced: boolean,
): AsyncGenerator<GameSummary> {
  const pool = new Pool<{ playGame: typeof playGame }>("bot-worker.cjs", CORES);
  const play = async (seed: number): Promise<GameSummary> => {
    if (bot.builtIn) return pool.run("playGame", { bot: bot.builtIn, course, seed, traced }, session.signal);
    return despiteLostSandbox(async () => {
      const practice = new SoloPractice(bot, course, seed);
      let moves = "";
      for (await practice.start(); !practice.over; ) moves += await practice.step();
      await practice.end();
      return summaryOf(practice.run, course, seed, traced ? moves : undefined);
    });
  };
  const running: Promise<GameSummary>[] = [];
  for (let game = 0, started = 0; game < series.games; game++) {
    session.console.showProgress("Games", game, series.games);
    while (started < Math.min(series.games, game + (bot.builtIn ? 4 * CORES : 1)))
      running.push(play(seedOf(series, started++)));
    for (const report of running) markHandled(report);
    yield await (running.shift() as Promise<GameSummary>);
  }
  session.console.showProgress("Games", series.games, series.games);
}

async function* traceFile(
  reports: AsyncIterable<GameSummary>,
  seen: (report: GameSummary) => void,
): AsyncGenerator<string> {
  let number = 0;
  for await (const report of reports) {
    seen(report);
    yield `${number++ === 0 ? "{" : ","}\n"test${String(number).padStart(3, "0")}": ${JSON.stringify(report.trace)}`;
  }
  yield "\n}\n";
}

/** `arcade snake bot`. */
export async function measure(
  session: Session,
  bot: Bot,
  course: Course,
  series: Series,
  traces?: { path: string; replace: boolean },
): Promise<void> {
  const { games } = series;
  const sums = { won: 0, steps: 0, squares: 0, score: 0 };
  const count = ({ won, steps, score }: GameSummary): void => {
    sums.won += Number(won);
    sums.steps += steps;
    sums.squares += steps ** 2;
    sums.score += score;
  };
  const reports = playSeries(session, bot, course, series, traces !== undefined);
  if (traces && !("grows" in course))
    throw new UsageFailure("Traces are of the classic game only, so --traces cannot go with a level or its options.");
  if (traces) await session.principal.requireFiles().save(traces.path, traceFile(reports, count), traces.replace);
  else for await (const report of reports) count(report);
  const variance = games > 1 ? Math.max(0, sums.squares - sums.steps ** 2 / games) / (games - 1) : 0;
  const meanSteps = rounded(sums.steps / games);
  const standardError = rounded(Math.sqrt(variance / games));
  const meanScore = rounded(sums.score / games);
  reportFaults(session, bot);
  if (series.json)
    return session.console.printJson({ games, won: sums.won, meanSteps, standardError, meanScore, ...answersOf(bot) });
  session.console.print(
    `${bot.name} won ${formatNumber(sums.won)} of ${countOf(games, "game")}.\nMean steps: ${meanSteps} (standard error ${standardError})\nMean score: ${meanScore}`,
  );
  if (bot.tally) session.console.print(`Mean latency: ${meanLatency(bot.tally)} ms`);
}

/** Rounds in the arena without a screen. All who share the top score of a round win it. */
export async function runTournament(
  session: Session,
  bots: readonly Bot[],
  seconds: number,
  series: Series,
): Promise<void> {
  const replays: number[] = [];
  const totals = new Map<string, { wins: number; score: number }>();
  for (let game = 0; game < series.games; game++) {
    session.console.showProgress("Rounds", game, series.games);
    const match = await despiteLostSandbox(async () => {
      const round = arenaMatch(bots, seconds, seedOf(series, game));
      await playOut(round, async () => round.state.steps % 100 === 0 && session.console.drained());
      return round;
    });
    if (game < KEPT_REPLAYS) replays.push(await saveMatch(session.services.store, finishedMatchOf(match)));
    const top = Math.max(...match.state.seats.map(({ score }) => score));
    for (const [seat, name] of match.names.entries()) {
      const score = match.scoreOf(seat);
      const old = totals.get(name) ?? { wins: 0, score: 0 };
      totals.set(name, { wins: old.wins + Number(score === top), score: old.score + score });
    }
  }
  session.console.showProgress("Rounds", series.games, series.games);
  const results = Array.from(totals, ([name, { wins, score }], seat) => ({
    name,
    wins,
    meanScore: rounded(score / series.games),
    ...(bots[seat] && answersOf(bots[seat])),
  }));
  results.sort((a, b) => b.meanScore - a.meanScore);
  for (const bot of bots) reportFaults(session, bot);
  if (series.json) return session.console.printJson(results);
  const rows = results.map(({ name, wins, meanScore, faults, meanLatency: latency }) => [
    name,
    wins,
    meanScore,
    faults ?? 0,
    latency ?? 0,
  ]);
  session.console.print(formatTable(["BOT", "WINS", "MEAN SCORE", "FAULTS", "MEAN MS"], rows));
  session.console.print(`Replays: ${replays.join(", ")}`);
}
