import { Option } from "commander";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import type { Mode } from "../catalog/mode.ts";
import { wholeNumber } from "../commands/options.ts";

/** Seconds for each move, so that nobody can hold up a whole round. */
const EVENT_CLOCK = 60;

/** What everybody in an event will play. */
interface Prepared {
  readonly mode: Mode;
  /** The terms of a match, or the setup of a solo game. It is stored as JSON. */
  readonly setup: unknown;
  /** The name of the stored map that is copied into it, from the game whose ID this has too. */
  readonly map?: string;
}

/** Something that an event can be held in. The kind of its mode decides which formats it can have. */
export interface EventGame<Options = never> {
  /** What `--game` calls it. */
  readonly id: string;
  readonly title: string;
  /** Its own options for `event create`. */
  options?(): Option[];
  prepare(session: Session, options: Options): Promise<Prepared>;
}

type Name = Pick<EventGame, "id" | "title">;

/** For a game whose setup is simply its options, over the `fixed` values. */
export function plainEvent(
  { id, title }: Name,
  mode: Mode,
  options = (): Option[] => [],
  fixed = {},
): EventGame<object> {
  return { id, title, options, prepare: async (_session, given) => ({ mode, setup: { ...fixed, ...given } }) };
}

export function eventClockOption(): Option {
  return new Option("--clock <seconds>", "the time for each move; 0 for no limit")
    .argParser(wholeNumber(0, 600))
    .default(EVENT_CLOCK);
}

/** Whatever analyses a game calls this first. */
export function refuseHelp({ principal, services }: Pick<Session, "principal" | "services">): void {
  const state = services.events.callFor(principal.id);
  if (state) throw new Failure(`There is no help while you play in ${quote(state.event.name)}.`);
}
