import { memo } from "../../base/memo.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import type { Services } from "../../session/services.ts";
import { contestLine } from "../bots/ssh-lines.ts";
import { definitionsOf } from "../catalog/arcade-session.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { isOnShow } from "../events/store/bot-games.ts";
import { eventDefinition, UNSHOWN } from "../events/store/records.ts";
import type { EventState } from "../events/store/state.ts";
import { matchBoards } from "./boards.ts";
import { bracket } from "./bracket.ts";
import * as scenes from "./event-scenes.ts";
import { liveScores } from "./live-scores.ts";
import { bestGameBoards, finalBoard, replayBoards } from "./replay-boards.ts";
import type { Programme, Slide, SlideContent } from "./slide.ts";

/** The last milliseconds of a break or a contest fill the stage. */
const COUNTDOWN = 5000;
/** For this long after its end, an event has the screen to itself. */
const CEREMONY = 60_000;
/** Events that are on together have the screen for this long each. */
const EVENT_TURN = 45_000;

type Phase = "waiting" | "playing" | "final" | "break" | "countdown" | "paused" | "over";

function phaseOf({ event, thisRound, timeLeft: left, awaitsPlayers }: EventState): Phase {
  if (event.status !== "over" && thisRound.some(isOnShow)) return "final";
  if (event.status !== "running") return event.status === "open" ? "waiting" : event.status;
  if (left === undefined) return awaitsPlayers ? "break" : "playing";
  // Rounds of bots follow each other within seconds, and the programme runs on through them.
  if (event.bots) return "playing";
  return left <= COUNTDOWN ? "countdown" : event.format === "scores" ? "playing" : "break";
}

/** One whose final is on show, or one that has just ended, or else those that are being played, or else those that are open, or else the last to end. */
export function featuredEvent({ events }: Services): EventState | undefined {
  const { current } = events;
  const ended = current
    .filter(({ event }) => event.status === "over" && event.round > 0)
    .sort((a, b) => b.event.changed_at - a.event.changed_at)
    .slice(0, 1);
  const candidates = [
    current.filter((state) => phaseOf(state) === "final"),
    ended.filter(({ event }) => event.changed_at > Date.now() - CEREMONY),
    current.filter(({ event }) => event.status === "running"),
    current.filter(({ event }) => event.status === "paused"),
    current.filter(({ event }) => event.status === "open"),
    ended,
  ].find((list) => list.length > 0);
  return candidates?.[Math.floor(Date.now() / EVENT_TURN) % candidates.length];
}

export function programmeKey(state: EventState): string {
  const { id, bots, round, title } = state.event;
  return `${id} ${title} ${bots ? state.thisRound.find(isOnShow)?.id : round} ${phaseOf(state)}`;
}

export function eventProgramme(services: Services, games: readonly GameEntry[], first: EventState): Programme {
  const { id, format, rules, bots } = first.event;
  const latest = (): EventState => services.events.get(id) ?? first;
  const slideOf = (seconds: number, draw: (state: EventState, turn: number) => SlideContent | undefined): Slide => ({
    seconds,
    open(turn) {
      const drawn = memo((state: EventState) => draw(state, turn));
      return () => drawn(latest());
    },
  });
  // An outside game may be missing from this process. Its event then goes without boards.
  const mode = first.event.title === UNSHOWN ? undefined : definitionsOf(games).findLast((one) => one.id === rules);
  const played = (game: GameDefinition): Promise<GameDefinition> => eventDefinition(services.store, first.event, game);
  const boards: Slide = {
    seconds: 12,
    live: true,
    open: async (turn, signal) => mode && matchBoards(services, await played(mode), latest(), turn, signal),
  };
  const race: Slide = { seconds: 15, open: () => () => liveScores(services, latest()) };
  const bestGames: Slide = { seconds: 30, open: () => mode && bestGameBoards(services, mode, latest()) };
  const replays: Slide = { seconds: 20, open: (turn) => mode && replayBoards(services, mode, latest(), turn) };
  const final: Slide = { seconds: 600, open: () => mode && finalBoard(services, mode, latest()) };
  const table = slideOf(6, format === "knockout" ? bracket : format === "heats" ? scenes.heats : scenes.standings);
  const round = format === "swiss" || format === "round-robin" ? slideOf(6, scenes.pairings) : table;
  // However many pages there are, the first is shown each time round.
  const leaders = slideOf(6, (state) => scenes.standings(state, 0));
  const followers = slideOf(6, (state, turn) =>
    scenes.standings(state, 1 + (turn % Math.max(1, Math.ceil(state.entrants.length / scenes.STANDINGS_ON_PAGE) - 1))),
  );
  const finalTable = format === "heats" ? slideOf(6, scenes.standings) : table;
  const howToEnter = bots ? contestLine(services, games, first.event) : undefined;
  const waiting: Slide = {
    seconds: 60,
    open: () => () => scenes.waitingRoom(latest(), services.settings.current.welcome, howToEnter),
  };
  const countdown: Slide = { seconds: 60, open: () => () => scenes.countdown(latest()) };
  const paused = slideOf(10, scenes.paused);
  const podium = slideOf(20, scenes.podium);
  let opened = false;

  const playing = (): Slide[] => {
    const state = latest();
    const tables = state.entrants.length > scenes.STANDINGS_ON_PAGE ? [leaders, followers] : [leaders];
    if (format === "scores") return [...tables, race];
    if (bots) return round === table ? [table, replays] : [...tables, replays];
    const opening = !opened;
    opened = true;
    if (opening) return [round, boards];
    // The room wants to see the last game of a round to its end.
    if (new Set(state.thisRound.flatMap(({ points, slot }) => (points ? [] : slot))).size === 1) return [boards];
    return state.event.round === 1 || round === table ? [round, boards, boards] : [...tables, boards, round, boards];
  };
  const slides: Record<Phase, () => Slide[]> = {
    waiting: () => [waiting],
    playing,
    final: () => [final],
    break: () => [table],
    countdown: () => [countdown],
    paused: () => [paused, table],
    over: () => [podium, finalTable, bots ? replays : format === "scores" ? bestGames : finalTable],
  };
  const phase = phaseOf(first);
  const afterPlay = phase === "break" || phase === "over";
  return { key: programmeKey(first), eventId: id, afterPlay, slides: slides[phase], fallback: round };
}
