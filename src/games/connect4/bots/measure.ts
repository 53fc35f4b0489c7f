// `arcade connect4 bot`: a bot plays each level of the computer, or another bot, and the solver judges its moves.

import { Failure, UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { type HttpBot, meanLatency, openBot } from "../../../features/bots/http-bot.ts";
import { finishedMatchOf, saveMatch } from "../../../features/matches/store/finished-match.ts";
import { formatTable } from "../../../formats/table.ts";
import type { Session } from "../../../session/session.ts";
import { type Board, type BoardSize, formatMoves } from "../board.ts";
import { requireSolvable } from "../solve.ts";
import { LEVELS, type Level, levelOn } from "../solver/levels.ts";
import { openingOf, playGame } from "./game.ts";
import { describeResult } from "./protocol.ts";
import { type ReviewedMove, reviewGame } from "./review.ts";

const SHOWN_MISTAKES = 10;
/** Each game takes the host's processor, and stores a replay. */
const REMOTE_GAMES = 10;

interface MeasureOptions {
  /** The one to measure, and perhaps its opponent. */
  readonly bot: readonly string[];
  readonly games: number;
  readonly timeout: number;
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

/** A game with an entered bot in it is stored, and its owner is told. */
async function practise(
  { services, signal }: Session,
  size: BoardSize,
  players: readonly (HttpBot | Level)[],
  opening: readonly number[],
): Promise<{ board: Board; points: number[] }> {
  const match = await playGame(size, players, opening, signal);
  const finished = finishedMatchOf(match);
  if (match.seats.some(({ who }) => who)) {
    const replay = await saveMatch(services.store, finished);
    for (const [seat, player] of players.entries())
      if (typeof player !== "string")
        await player.report(`Practice: ${describeResult(match, seat)}`, { game: "connect4", replay });
  }
  return { board: match.state, points: finished.seats.map(({ points }) => points) };
}

async function playAll(
  session: Session,
  size: BoardSize,
  bot: HttpBot,
  opponents: readonly (HttpBot | Level)[],
  games: number,
): Promise<Figures> {
  const figures: Figures = { levels: [], moves: 0, unjudged: 0, mistakes: [] };
  for (const [index, opponent] of opponents.entries()) {
    const record = { level: typeof opponent === "string" ? opponent : opponent.name, wins: 0, draws: 0, losses: 0 };
    figures.levels.push(record);
    for (let game = 0; game < games; game++) {
      session.console.showProgress("Games", index * games + game, opponents.length * games);
      const seat = game % 2;
      const opening = typeof opponent === "string" ? [] : openingOf(size, game >> 1);
      const { board, points } = await practise(session, size, seat === 0 ? [bot, opponent] : [opponent, bot], opening);
      record[points[seat] === 1 ? "wins" : points[seat] === 0 ? "losses" : "draws"]++;
      const isOwn = (ply: number): boolean => ply >= opening.length && ply % 2 === seat;
      const judged = (await reviewGame(session, board)).filter(({ move }) => isOwn(move - 1));
      figures.moves += judged.length;
      figures.unjudged += [...board.played.keys()].filter(isOwn).length - judged.length;
      for (const move of judged.filter(({ before, after }) => before !== after))
        figures.mistakes.push({ position: formatMoves(board.played.slice(0, move.move - 1)), ...move });
    }
  }
  session.console.showProgress("Games", 1, 1);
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
  if (session.principal.limited && games > REMOTE_GAMES)
    throw new Failure(`A remote player can ask for at most ${REMOTE_GAMES} games against each opponent.`);
  const levels = LEVELS.filter((level) => levelOn(size, level) === level);
  const game = "connect4";
  const bot = await openBot(session, given, { game, timeout });
  const opponents =
    rival === undefined
      ? levels
      : [
          levels.find((level) => level === rival) ??
            (await openBot(session, rival, { game, timeout, builtIn: levels })),
        ];
  const figures = await playAll(session, size, bot, opponents, games);
  const { moves, unjudged, mistakes } = figures;
  const { stats } = bot;
  const kept = moves === 0 ? 0 : Math.round((1000 * (moves - mistakes.length)) / moves) / 1000;
  if (stats.fault)
    console.printError(`It lost ${countOf(stats.faults, "game")} by a bad answer. The last: ${stats.fault.cause}.`);
  const theirs = opponents.find((one) => typeof one !== "string");
  if (theirs?.stats.fault)
    console.printError(
      `${theirs.name} lost ${countOf(theirs.stats.faults, "game")} by a bad answer. The last: ${theirs.stats.fault.cause}.`,
    );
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
