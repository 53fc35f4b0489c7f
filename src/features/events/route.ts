import type { Route } from "../../base/route.ts";

/** What stands for a game in the route of an event's screen. */
export const EVENT = "event";

export function eventRoute(name: string): Route {
  return { game: EVENT, room: name };
}
