import type { Route } from "../../base/route.ts";

/** The `game` of an event screen's route. */
export const EVENT = "event";

export function eventRoute(name: string): Route {
  return { game: EVENT, room: name };
}
