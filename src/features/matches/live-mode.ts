import type { Session } from "../../session/session.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { Mode } from "../catalog/mode.ts";
import type { LiveRoom } from "./store/live-room.ts";
import type { RealTime } from "./store/types.ts";

/** A term that is chosen in a private room's waiting room. */
export interface Choice {
  readonly term: string;
  readonly label: string;
  readonly values: readonly number[];
  readonly usual: number;
  show(value: number): string;
}

/** A game that several play at once. From this it gets public and private rooms, spectators, bots, scores and ratings. */
export interface LiveMode<Setup, State, Move> extends Mode<Setup, State, Move>, RealTime<Setup, State, Move> {
  /** What stands for a code in the address of any public room. It needs a vowel, which no code has. */
  readonly publicRoom: string;
  readonly choices: readonly Choice[];
  /** Without seats, for a spectator. A heat has a title, which names its event. */
  screen(
    session: Pick<Session, "screens" | "services" | "location">,
    room: LiveRoom<Setup, State, Move>,
    seats: readonly number[],
    title?: string,
  ): ScreenMaker<void>;
}
