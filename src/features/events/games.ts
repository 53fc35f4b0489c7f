// The way from an event to its games.
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { type ArcadeSession, modesOf } from "../catalog/arcade-session.ts";
import type { Mode } from "../catalog/mode.ts";
import { enterHeat } from "../matches/live.ts";
import type { LiveMode } from "../matches/live-mode.ts";
import { enterMatch } from "../matches/play.ts";
import type { TurnMode } from "../matches/turn-mode.ts";
import { watchReplay } from "../replays/commands.ts";
import { playRound, reviewResult } from "../solo/play.ts";
import { SoloMatches } from "../solo/solo-games.ts";
import type { SoloConfig, SoloMode } from "../solo/solo-mode.ts";
import { describeMissingGame, heatTitle } from "./labels.ts";
import { beginAttempt } from "./store/entrants.ts";
import { contestSetting, type EventRow, type EventState, type FixtureRecord, setupOf } from "./store/records.ts";

export function findMode({ games }: ArcadeSession, event: EventRow): Mode | undefined {
  return modesOf(games).findLast(({ rules }) => rules.id === event.rules);
}

/** A clause on the two versions, if the event was made with another version of its plugin. */
export async function versionClash(
  { services }: ArcadeSession,
  event: EventRow,
  mode: Mode,
): Promise<string | undefined> {
  if (!("plugin" in mode)) return undefined;
  const { version } = (await services.store.read((database) => setupOf(database, event.id))) as { version?: number };
  if (version === undefined || version === mode.rules.version) return undefined;
  return `needs version ${version} of ${event.title}, and the plugin has version ${mode.rules.version}`;
}

function modeOf(session: ArcadeSession, event: EventRow): Mode {
  const mode = findMode(session, event);
  if (!mode) throw new Failure(describeMissingGame(event));
  return mode;
}

/** The ID of the game that has the event's rules. */
function gameOf({ games }: ArcadeSession, event: EventRow): string {
  return games.find(({ modes }) => modes.some(({ rules }) => rules.id === event.rules))?.id ?? event.game;
}

/** Takes the player's seat in a game, or watches it, live or as a replay. */
export async function openFixture(session: ArcadeSession, state: EventState, fixture: FixtureRecord): Promise<void> {
  const { matchId, replayId, entrants } = fixture;
  if (replayId !== null) return watchReplay(session, gameOf(session, state.event), replayId);
  if (state.event.bots && !fixture.points) throw new Failure("A game of bots can be watched once it has been played.");
  if (matchId === null || fixture.points)
    throw new Failure(fixture.points ? "That game was not played." : "That game has not begun yet.");
  const own = entrants.indexOf(state.entrantOf(session.principal.id)?.id ?? 0);
  const place = { id: matchId, seat: own < 0 ? undefined : own };
  const mode = modeOf(session, state.event) as TurnMode | LiveMode<unknown, unknown, unknown>;
  await (mode.kind === "turn-based"
    ? enterMatch(session, mode, place)
    : enterHeat(session, mode, matchId, heatTitle(state.event, fixture)));
}

/** Plays game after game of a contest for scores. One that is running when the time is up counts as it stands. */
export async function playAttempts(session: ArcadeSession, event: EventRow): Promise<void> {
  const { principal, screens, services } = session;
  const mode = modeOf(session, event) as SoloMode<unknown, unknown, unknown>;
  const clash = await versionClash(session, event, mode);
  if (clash) throw new Failure(`This contest ${clash}; tell the host.`);
  const game = gameOf(session, event);
  const hold = services.events.contestClock(event.id);
  const { timeUp } = hold;
  const table = { game, setting: contestSetting(event), map: event.map_name ?? undefined };
  const nextRound = async (): Promise<SoloConfig<unknown, unknown>> => {
    const waiting = services
      .shared(SoloMatches)
      .interrupted(principal.id)
      .find(({ round }) => round.table.setting === table.setting);
    if (waiting) return waiting.round;
    const { seed, record } = await beginAttempt(services.store, event.id, principal.id);
    const setup = await services.store.read((database) => setupOf(database, event.id));
    if (timeUp.aborted) throw new Failure(`${quote(event.name)} is over.`);
    return {
      setup,
      table,
      seed,
      record,
      timeUp,
      hold,
      timeLeft: () => services.events.get(event.id)?.timeLeft,
    };
  };
  for (;;) {
    const result = await playRound(session, mode, await nextRound());
    if (!result || timeUp.aborted || !(await reviewResult(screens, result))) return;
  }
}
