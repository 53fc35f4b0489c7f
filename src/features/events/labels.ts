import { countOf, formatClock } from "../../base/numbers.ts";
import { FORMATS } from "./store/formats/formats.ts";
import { type EventRow, type FixtureRecord, UNSHOWN } from "./store/records.ts";
import type { EventState } from "./store/state.ts";

export function roundName({ format, rounds }: EventRow, round: number): string {
  const left = (rounds ?? 0) - round;
  if (format === "knockout" && left < 3) return ["Final", "Semi-finals", "Quarter-finals"][left] ?? "";
  return format === "heats" && left === 0 ? "Final" : `Round ${round} of ${rounds}`;
}

export function describeRules({ format, bots }: EventRow): string {
  if (!bots) return FORMATS[format].rules;
  if (format === "heats")
    return "Groups of up to eight bots play one game each, and score a point for each turn that they survive. The best of each group go on, until one group is left for the final.";
  const counting = format === "knockout" ? "" : " The two games count as one result.";
  return `${FORMATS[format].rules} Each pair of bots gets a random opening, and plays it from both sides.${counting}`;
}

/** One line on where an event has got to. */
export function describeProgress(state: EventState): string {
  const { event, entrants, thisRound, standings, timeLeft: left } = state;
  if (event.status === "open") return `${countOf(entrants.length, "entrant")}, waiting for the start`;
  if (event.status === "over") {
    const winners = standings.filter(({ medal }) => medal === 1).map(({ entrant }) => entrant.name);
    return winners.length === 0
      ? "Over"
      : `Won by ${winners.slice(0, 3).join(" and ")}${winners.length > 3 ? " and more" : ""}`;
  }
  if (event.status === "paused") return "Paused by the host";
  if (event.format === "scores") return `${formatClock((left ?? 0) + 999)} left`;
  if (state.awaitsPlayers) return `${roundName(event, event.round + 1)} waits for more players`;
  if (left !== undefined) return `${roundName(event, event.round + 1)} in ${formatClock(left + 999)}`;
  return `${roundName(event, event.round)}: ${countOf(thisRound.filter(({ points }) => !points).length, "game")} to finish`;
}

export function heatTitle(event: EventRow, { round, slot }: FixtureRecord): string {
  return `${event.name} · ${round === event.rounds ? "Final" : `Heat ${slot + 1}`}`;
}

/** `ada 1 - 0 bob`, or as much of it as is known. */
export function describeFixture(state: EventState, fixture: FixtureRecord): string {
  const names = state.namesOf(fixture);
  const { points } = fixture;
  if (state.event.format === "heats") return `Heat ${fixture.slot + 1}: ${names.join(", ")}`;
  if (names.length === 1) return `${names[0]}: ${state.event.format === "scores" ? points?.[0] : "bye"}`;
  if (!points) return names.join(" v ");
  return `${names[0]} ${points[0]} - ${points[1]} ${names[1]}${fixture.absent.length > 0 ? " (forfeit)" : ""}`;
}

export function describeMissingGame({ title }: EventRow): string {
  if (title === UNSHOWN) return "The game of this event is not public.";
  return `This arcade has not been started with ${title}; the host must add it with --plugin.`;
}
