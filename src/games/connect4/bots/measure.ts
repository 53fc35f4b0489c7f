// `arcade connect4 bot`: a bot plays each level of the computer, or another bot, and the solver judges its moves.

import { UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import type { Contender } from "../../../features/bots/bot-match.ts";
import { clientOf } from "../../../features/bots/bot-match.ts";
import { openBot } from "../../../features/bots/open-bot.ts";
import type { SeriesGame, Tally } from "../../../features/bots/series.ts";
import { limitRemoteGames, playSeries } from "../../../features/bots/series.ts";
import { describeFault, meanLatency } from "../../../features/bots/store/client.ts";
import { formatTable } from "../../../formats/table.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Session } from "../../../session/session.ts";
import { type Board, type BoardSize, formatMoves } from "../board.ts";
import { requireSolvable } from "../solve.ts";
import { LEVELS, levelOn } from "../solver/levels.ts";
import { type ReviewedMove, reviewGame } from "./review.ts";
import { connect4Bots } from "./support.ts";

const SHOWN_MISTAKES = 10;
const REMOTE_GAMES = 10;

interface MeasureOptions {
  /** The one to measure, and perhaps its opponent. */
  readonly bot: readonly string[];
  readonly games: number;
  readonly timeout?: number;
  readonly json?: boolean;
}

/** `position` has the moves before it. */
interface Mistake extends ReviewedMove {
  readonly position: string;
}

interface Figures {
  readonly levels: { readonly level: string; wins: number; draws: number; losses: number }[];
  /** Those that the solver has judged, and those that it had no time for. */
  moves: number;
  unjudged: number;
  readonly mistakes: Mistake[];
}

async function playAll(
  session: Session,
  size: BoardSize,
  bot: Contender,
  opponents: readonly Contender[],
  games: number,
): Promise<Figures> {
  const figures: Figures = { levels: [], moves: 0, unjudged: 0, mistakes: [] };
  const judge = async ({ match, seats: [seat], opening }: SeriesGame): Promise<void> => {
    const board = match.state as Board;
    const isOwn = (ply: number): boolean => ply >= opening.length && ply % 2 === seat;
    const judged = (await reviewGame(session, board)).filter(({ move }) => isOwn(move - 1));
    figures.moves += judged.length;
    figures.unjudged += [...board.played.keys()].filter(isOwn).length - judged.length;
    for (const move of judged.filter(({ before, after }) => before !== after))
      figures.mistakes.push({ position: formatMoves(board.played.slice(0, move.move - 1)), ...move });
  };
  for (const opponent of opponents) {
    const series = { support: connect4Bots, terms: { ...size }, contenders: [bot, opponent], games, seed: freshSeed() };
    const tallies = await playSeries(session, { ...series, openings: typeof opponent !== "string" }, judge);
    const [{ wins, draws }, { wins: losses }] = tallies as [Tally, Tally];
    figures.levels.push({ level: clientOf(opponent)?.name ?? String(opponent), wins, draws, losses });
  }
  return figures;
}

function printMistakes({ console }: Session, mistakes: readonly Mistake[]): void {
  const latest = [...new Map(mistakes.map((one) => [one.position, one])).values()]
    .sort((a, b) => b.move - a.move)
    .slice(0, SHOWN_MISTAKES);
  if (latest.length === 0) return;
  console.print("\nThe latest mistakes are the easiest to mend:");
  console.print(
    formatTable(
      ["AFTER THE MOVES", "IT PLAYED", "AND TURNED A", "INTO A"],
      latest.map(({ position, column, before, after }) => [position, column, before, after]),
    ),
  );
}

export async function measureBot(
  session: Session,
  size: BoardSize,
  { bot: [given = "", rival, ...more], games, timeout, json }: MeasureOptions,
): Promise<void> {
  const { console } = session;
  requireSolvable(size);
  if (more.length > 0) throw new UsageFailure("Give --bot once, or twice for a bot and its opponent.");
  limitRemoteGames(session, games, REMOTE_GAMES, "against each opponent");
  const levels = LEVELS.filter((level) => levelOn(size, level) === level);
  const support = { ...connect4Bots, builtIn: ["random", ...levels] };
  const bot = clientOf(await openBot(session, support, given, timeout));
  if (!bot) throw new UsageFailure(`Give the bot to measure first; ${given} can be its opponent.`);
  const opponents = rival === undefined ? levels : [await openBot(session, support, rival, timeout)];
  const figures = await playAll(session, size, bot, opponents, games);
  const { moves, unjudged, mistakes } = figures;
  const { stats } = bot;
  const kept = moves === 0 ? 0 : Math.round((1000 * (moves - mistakes.length)) / moves) / 1000;
  const theirs = clientOf(opponents[0]);
  for (const one of theirs ? [bot, theirs] : [bot]) {
    const last = one.stats.fault;
    const lost = `${one === bot ? "It" : one.name} lost ${countOf(one.stats.faults, "game")}`;
    if (last) console.printError(`${lost} by a bad answer. The last: ${describeFault(last)}.`);
  }
  const faults = { faults: stats.faults, opponentFaults: theirs?.stats.faults ?? 0 };
  if (json) return console.printJson({ ...figures, kept, ...faults, meanLatency: meanLatency(stats) });
  const heading = rival === undefined ? "LEVEL" : "AGAINST";
  console.print(formatTable([heading, "WINS", "DRAWS", "LOSSES"], figures.levels.map(Object.values)));
  console.print(
    `\n${Math.round(100 * kept)}% of its ${countOf(moves, "move")} kept the position's outcome. Mean latency: ${meanLatency(stats)} ms.`,
  );
  if (unjudged > 0)
    console.print(`Not counted: ${countOf(unjudged, "early move")}, too slow to judge on a shared server.`);
  printMistakes(session, mistakes);
}
