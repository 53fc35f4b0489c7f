// The way from an event to its games.

import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { isDuel } from "../../runtime/definition.ts";
import { type ArcadeSession, definitionsOf } from "../catalog/arcade-session.ts";
import { enterDuel } from "../matches/duels.ts";
import { enterHeat } from "../matches/rooms.ts";
import { watchReplay } from "../replays/commands.ts";
import { playRound, reviewResult } from "../solo/play.ts";
import type { SoloConfig } from "../solo/solo-config.ts";
import { SoloMatches } from "../solo/solo-matches.ts";
import { describeMissingGame, heatTitle } from "./labels.ts";
import { beginAttempt } from "./store/entrants.ts";
import { contestSetting, type EventRow, eventDefinition, type FixtureRecord, setupOf } from "./store/records.ts";
import type { EventState } from "./store/state.ts";

export function findDefinition({ games }: ArcadeSession, event: EventRow): GameDefinition | undefined {
  return definitionsOf(games).findLast(({ id }) => id === event.rules);
}

/** It is a `GameFault` if the arcade no longer has the file that the event was made with. */
export async function requireDefinition(session: ArcadeSession, event: EventRow): Promise<GameDefinition> {
  const mode = findDefinition(session, event);
  if (!mode) throw new Failure(describeMissingGame(event));
  return eventDefinition(session.services.store, event, mode);
}

/** The ID of the game that has the event's rules. */
function gameOf({ games }: ArcadeSession, event: EventRow): string {
  return games.find(({ definitions }) => definitions.some(({ id }) => id === event.rules))?.id ?? event.game;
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
  const mode = await requireDefinition(session, state.event);
  await (isDuel(mode)
    ? enterDuel(session, mode, place)
    : enterHeat(session, mode, matchId, heatTitle(state.event, fixture)));
}

/** Plays game after game of a contest for scores. One that is running when the time is up counts as it stands. */
export async function playAttempts(session: ArcadeSession, event: EventRow): Promise<void> {
  const { principal, screens, services } = session;
  const mode = await requireDefinition(session, event);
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
