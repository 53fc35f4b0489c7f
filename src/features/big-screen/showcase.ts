import type { Services } from "../../session/services.ts";
import type { Grid } from "../../terminal/grid.ts";
import type { Theme } from "../../ui/theme.ts";

/** What a game puts on the big screen while there is no event. */
export interface Showcase {
  readonly title: string;
  /** A line that asks the room to take part. */
  readonly invitation: string;
  /**
   * Follows it until the signal aborts, or returns nothing if there is nothing to see. The function gives the present
   * picture. A grid is never changed once it has been given, so giving the same one again costs nothing.
   */
  open(services: Services, theme: Theme, signal: AbortSignal): Promise<(() => Grid) | undefined>;
}
