import type { Events } from "../events/store/events.ts";

/** What to call an event's match on its board, from the fullest form to the shortest. Any other match has none. */
export function occasionsOf(events: Events, matchId: number): string[] {
  for (const state of events.current) {
    const fixture = state.fixtures.find((one) => one.matchId === matchId);
    if (!fixture) continue;
    const { name } = state.event;
    const game = state.nameOfGame(fixture);
    if (game === undefined) return [name];
    const stakes = game === "Decider" ? [`${game}: ${state.namesOf(fixture)[0]} must win`] : [];
    return [...stakes, game].flatMap((words) => [`${name} · ${words}`, words]);
  }
  return [];
}
