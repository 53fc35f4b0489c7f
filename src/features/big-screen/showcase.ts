import type { Services } from "../../session/services.ts";
import type { Grid } from "../../terminal/grid.ts";
import type { Theme } from "../../ui/theme.ts";

/** What a game puts on the big screen while there is no event. */
export interface Showcase {
  readonly title: string;
  /** A line that asks the room to take part. */
  readonly invitation: string;
  /**
   * Subscribes until the signal aborts, and returns a function that gives the current picture, or undefined if there is
   * nothing to show. A grid must not change once it is returned, so that returning the same grid again costs nothing.
   */
  open(services: Services, theme: Theme, signal: AbortSignal): Promise<(() => Grid) | undefined>;
}
