import { UsageFailure } from "../../../base/failure.ts";
import { botMatch, type Contender, clientOf, type Lineup, namesOf } from "../../../features/bots/bot-match.ts";
import { openBots } from "../../../features/bots/open-bot.ts";
import {
  keepPractice,
  limitRemoteGames,
  playSeries,
  reportFaults,
  type Series,
} from "../../../features/bots/series.ts";
import { formatTable } from "../../../formats/table.ts";
import type { Match } from "../../../runtime/match.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Session } from "../../../session/session.ts";
import type { BotOptions } from "../bots/bot.ts";
import { answersOf, KEPT_REPLAYS } from "../bots/measure.ts";
import type { Practice } from "../bots/practice.ts";
import { stepsOf } from "../bots/practice.ts";
import { watchPractice } from "../bots/practice-screen.ts";
import type { Heading } from "../field.ts";
import type { State } from "./rules.ts";
import { MAX_SNAKES } from "./rules.ts";
import type { BattleOptions } from "./support.ts";
import { battleTerms, snakeBots } from "./support.ts";
import { describeBattle, drawBattle, namedState } from "./view.ts";

const REMOTE_GAMES = 20;

function statusOf(contenders: readonly Contender[]): Practice["bots"] {
  return namesOf(contenders).map((name, index) => ({ name, tally: clientOf(contenders[index])?.stats }));
}

function practiceOf(session: Session, lineup: Lineup): Practice {
  const battle = botMatch(lineup, session.signal) as Match<State, Heading>;
  let replay = "";
  return {
    get bots() {
      return statusOf(lineup.contenders).map((status, seat) => ({ ...status, isOut: battle.isOut(seat) }));
    },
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
      replay = ` · Replay ${await keepPractice(session, battle, lineup.contenders)}`;
    },
    draw: (pane, theme) => drawBattle(pane.part(0, 0, pane.width, pane.height - 1), theme, namedState(battle)),
  };
}

async function measure(session: Session, series: Series, json = false): Promise<void> {
  const { console } = session;
  const bots = statusOf(series.contenders);
  const turns = bots.map(() => 0);
  const replays: number[] = [];
  const tallies = await playSeries(session, series, ({ match, seats, replay }) => {
    for (const [index, seat] of seats.entries()) turns[index] = (turns[index] ?? 0) + match.scoreOf(seat);
    if (replay !== undefined && replays.length < KEPT_REPLAYS) replays.push(replay);
  });
  const results = tallies.map(({ name, wins, draws }, index) => ({
    name,
    wins,
    draws,
    meanTurns: Math.round((turns[index] ?? 0) / series.games),
    ...answersOf(bots[index] ?? { name }),
  }));
  reportFaults(session, series.contenders, tallies);
  if (json) return console.printJson(results);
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
  const { bot: wanted = [], timeout, games, seed, json } = options;
  if (wanted.length === 0 || wanted.length > MAX_SNAKES)
    throw new UsageFailure(`Give --bot from 1 to ${MAX_SNAKES} times.`);
  limitRemoteGames(session, games ?? 0, REMOTE_GAMES);
  const terms = battleTerms(options);
  const lineup = { support: snakeBots, terms, contenders: await openBots(session, snakeBots, wanted, timeout) };
  if (games === undefined && !json)
    await watchPractice(session, () => practiceOf(session, { ...lineup, seed: seed ?? freshSeed() }));
  else await measure(session, { ...lineup, games: games ?? 10, seed: seed ?? 1, kept: KEPT_REPLAYS }, json);
}
