import { Failure, UsageFailure } from "../../../base/failure.ts";
import { ANSWER_TIME } from "../../../features/bots/http-bot.ts";
import { finishedMatchOf, saveMatch } from "../../../features/matches/store/finished-match.ts";
import { formatTable } from "../../../formats/table.ts";
import { playOut } from "../../../runtime/agent-pace.ts";
import type { Match } from "../../../runtime/match.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Session } from "../../../session/session.ts";
import type { BotOptions } from "../bots/bot.ts";
import { openBrains } from "../bots/bot.ts";
import { answersOf, KEPT_REPLAYS, reportFaults, type Series, seedOf } from "../bots/measure.ts";
import type { Practice } from "../bots/practice.ts";
import { stepsOf } from "../bots/practice.ts";
import { watchPractice } from "../bots/practice-screen.ts";
import type { Heading } from "../field.ts";
import type { Contestant } from "./agents.ts";
import { battleOf } from "./agents.ts";
import { isDrawFor, MAX_SNAKES, type State, winnerOf } from "./rules.ts";
import { type BattleOptions, battleTerms } from "./support.ts";
import { describeBattle, describeResult, drawBattle, namedState } from "./view.ts";

/** Each game takes the host's processor, and stores a replay. */
const REMOTE_GAMES = 20;

type Battle = Match<State, Heading>;

/** Stores a finished game, tells the owners of its bots, and returns the replay's number. */
async function keep({ services }: Session, contestants: readonly Contestant[], battle: Battle): Promise<number> {
  const replay = await saveMatch(services.store, finishedMatchOf(battle));
  for (const [seat, { brain }] of contestants.entries())
    if (typeof brain !== "string")
      await brain.report(`Practice: ${describeResult(namedState(battle), seat)}`, { game: "snake", replay });
  return replay;
}

function recordsOf(contestants: readonly Contestant[]): Practice["bots"] {
  return contestants.map(({ name, brain }) => ({ name, tally: typeof brain === "string" ? undefined : brain.stats }));
}

function practiceOf(session: Session, contestants: readonly Contestant[], battle: Battle): Practice {
  let replay = "";
  return {
    bots: recordsOf(contestants),
    thinksElsewhere: true,
    get summary() {
      return describeBattle(namedState(battle)) + replay;
    },
    ...stepsOf(battle),
    get over() {
      return !!battle.outcome;
    },
    async end() {
      await battle.tell("end");
      replay = ` · Replay ${await keep(session, contestants, battle)}`;
    },
    draw: (pane, theme) => drawBattle(pane.part(0, 0, pane.width, pane.height - 1), theme, namedState(battle)),
  };
}

async function playSeries(
  session: Session,
  contestants: readonly Contestant[],
  series: Series,
  next: (seed: number) => Battle,
): Promise<void> {
  const { console } = session;
  const bots = recordsOf(contestants);
  const totals = bots.map(() => ({ wins: 0, draws: 0, turns: 0 }));
  const replays: number[] = [];
  for (let game = 0; game < series.games; game++) {
    console.showProgress("Games", game, series.games);
    const battle = next(seedOf(series, game));
    await playOut(battle, () => console.drained());
    if (game < KEPT_REPLAYS) replays.push(await keep(session, contestants, battle));
    for (const [seat, total] of totals.entries()) {
      total.wins += Number(winnerOf(battle.state) === seat);
      total.draws += Number(isDrawFor(battle.state, seat));
      total.turns += battle.state.survived[seat] ?? 0;
    }
  }
  console.showProgress("Games", series.games, series.games);
  const results = bots.map((bot, seat) => ({
    name: bot.name,
    wins: totals[seat]?.wins ?? 0,
    draws: totals[seat]?.draws ?? 0,
    meanTurns: Math.round((totals[seat]?.turns ?? 0) / series.games),
    ...answersOf(bot),
  }));
  for (const bot of bots) reportFaults(session, bot);
  if (series.json) return console.printJson(results);
  const rows = results.map(({ name, wins, draws, meanTurns, faults = 0, meanLatency = 0 }) => [
    name,
    wins,
    draws,
    meanTurns,
    faults,
    meanLatency,
  ]);
  console.print(
    `${formatTable(["BOT", "WINS", "DRAWS", "MEAN TURNS", "FAULTS", "MEAN MS"], rows)}\nReplays: ${replays.join(", ")}`,
  );
}

/** `arcade snake battle`. */
export async function runBattle(session: Session, options: BotOptions & BattleOptions): Promise<void> {
  const { bot: wanted = [], timeout = ANSWER_TIME, games, seed, json } = options;
  if (wanted.length === 0 || wanted.length > MAX_SNAKES)
    throw new UsageFailure(`Give --bot from 1 to ${MAX_SNAKES} times.`);
  if (session.principal.limited && (games ?? 0) > REMOTE_GAMES)
    throw new Failure(`A remote player can ask for at most ${REMOTE_GAMES} games at a time.`);
  const terms = battleTerms(options);
  const contestants = await openBrains(session, wanted, timeout);
  const next = (own: number): Battle => battleOf(terms, contestants, own, session.signal);
  if (games === undefined && !json)
    await watchPractice(session, () => practiceOf(session, contestants, next(seed ?? freshSeed())));
  else await playSeries(session, contestants, { games: games ?? 10, seed: seed ?? 1, json }, next);
}
