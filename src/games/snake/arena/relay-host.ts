import { onAbort } from "../../../base/abort.ts";
import type { Store } from "../../../db/store.ts";
import type { Arena } from "./arena.ts";
import { fromHost, type Report, type Request, SILENCE, toHost } from "./relay.ts";
import type { Entrant } from "./stage.ts";

/** Keeps a message within a signal's size, even if each move has a name. */
const MOVES_PER_MESSAGE = 40;

/** Lets players on other nodes into an arena, until it closes. */
export function hostRelay(store: Store, arena: Arena): void {
  const visits = new Map<
    string,
    { readonly left: AbortController; readonly timer: NodeJS.Timeout; readonly seats: Promise<readonly number[]> }
  >();
  let sent = { seed: -1, moves: 0 };
  const report = (first: number, answer?: Pick<Report, "visit" | "seats" | "trouble">): void => {
    const { setup, seed, moves, duration } = arena.replay;
    for (let from = first, last = false; !last; from += MOVES_PER_MESSAGE) {
      last = from + MOVES_PER_MESSAGE >= moves.length;
      const message: Report = {
        setup,
        seed,
        from,
        moves: moves.slice(from, from + MOVES_PER_MESSAGE),
        ...(last && { time: duration, ...answer }),
      };
      store.signal(fromHost(arena.code), JSON.stringify(message));
    }
  };
  const admit = (visit: string, entrants: readonly Entrant[]): void => {
    const left = new AbortController();
    const timer = setTimeout(() => left.abort(), SILENCE);
    onAbort(left.signal, () => {
      visits.delete(visit);
      clearTimeout(timer);
    });
    visits.set(visit, { left, timer, seats: arena.enter(entrants, left.signal) });
  };
  const handle = async (request: Request): Promise<void> => {
    if (request.type === "here" && !visits.has(request.visit)) admit(request.visit, request.entrants);
    const visit = visits.get(request.visit);
    const seats = await visit?.seats;
    if (request.type === "search") report(arena.replay.moves.length);
    else if (request.type === "leave") visit?.left.abort();
    else if (request.type === "steer") seats?.includes(request.seat) && arena.steer(request.seat, request.heading);
    else {
      visit?.timer.refresh();
      report(request.seed === arena.replay.seed ? request.have : 0, { visit: request.visit, seats });
    }
  };
  store.watch(toHost(arena.code), (message) => message && handle(JSON.parse(message)), arena.closed);
  arena.troubles.add((trouble) => report(arena.replay.moves.length, { trouble }));
  arena.changes.add(() => {
    const { seed, moves } = arena.replay;
    if (visits.size > 0) report(seed === sent.seed ? sent.moves : 0);
    sent = { seed, moves: moves.length };
  });
}
