import { Option } from "commander";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { hasMoveClock } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import { optionFlags } from "../catalog/option-controls.ts";
import { wholeNumber } from "../commands/options.ts";

/** Seconds for each move, so that nobody can hold up a whole round. */
const EVENT_CLOCK = 60;

/** What everybody in an event will play. */
interface Prepared {
  readonly definition: GameDefinition;
  /** The terms of a match, or the setup of a solo game. It is stored as JSON. */
  readonly setup: unknown;
  /** The name of the stored map that is copied into it, from the game whose ID this has too. */
  readonly map?: string;
}

/** Something that an event can be held in. The seats of its definition decide which formats it can have. */
export interface EventGame<Options = never> {
  /** What `--game` calls it. */
  readonly id: string;
  readonly title: string;
  /** Its own options for `event create`. */
  options?(): Option[];
  prepare(session: Session, options: Options): Promise<Prepared>;
}

function eventClockOption(): Option {
  return new Option("--clock <seconds>", "the time for each move; 0 for no limit")
    .argParser(wholeNumber(0, 600))
    .default(EVENT_CLOCK);
}

/** For a game whose setup is simply its options, over the `fixed` values. `pace` has the flags for the time of a move. */
export function plainEvent(
  definition: GameDefinition,
  fixed = {},
  pace = (): Option[] => (hasMoveClock(definition) ? [eventClockOption()] : []),
): EventGame<object> {
  return {
    id: definition.id,
    title: definition.title,
    options: () => [...optionFlags(definition), ...pace()],
    prepare: async (_session, given) => ({ definition, setup: { ...fixed, ...given } }),
  };
}

/** Whatever analyses a game calls this first. */
export function refuseHelp({ principal, services }: Pick<Session, "principal" | "services">): void {
  const state = services.events.callFor(principal.id);
  if (state) throw new Failure(`There is no help while you play in ${quote(state.event.name)}.`);
}
