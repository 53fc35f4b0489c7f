// Players in other processes send a room their moves over the bus, and get back all its moves, which they play through the
// same rules. This is the protocol, and the host's end of it.
import { onAbort } from "../../../base/abort.ts";
import type { Bus } from "../../../db/bus.ts";
import type { Replay } from "../../../runtime/replay.ts";
import type { Arrangement, LocalRoom, SeatedPerson, Visitor, Waiting } from "./live-room.ts";
import type { MatchOptions } from "./types.ts";

/** After this long without a word, each side takes the other for gone. */
export const SILENCE = 10_000;
/** Keeps a message within the bus's limit, even if each move has a name. */
const MOVES_PER_MESSAGE = 40;

/** Sent every second. Its answer brings the seats, and the moves that are missing. */
interface Heartbeat {
  readonly type: "here";
  readonly entrants: readonly SeatedPerson[];
  readonly visitor?: Visitor;
  readonly seed: number;
  readonly have: number;
}

export type RelayRequest = { readonly visit: string } & (
  | Heartbeat
  | { readonly type: "move"; readonly move: unknown }
  | { readonly type: "arrange"; readonly playerId: number; readonly arrangement: Arrangement }
  | { readonly type: "search" }
  | { readonly type: "leave" }
);

export interface RelayReport<Setup = unknown, Move = unknown>
  extends Pick<Replay<Setup, Move>, "setup" | "seed" | "moves"> {
  readonly terms: MatchOptions;
  readonly waiting?: Waiting;
  /** The index of the first of the moves. */
  readonly from: number;
  /** How far the round has got, once all its moves have been sent. */
  readonly time?: number;
  /** In an answer to one visit. */
  readonly visit?: string;
  readonly seats?: readonly number[];
  /** Why the round that has ended was not saved. */
  readonly trouble?: string;
}

export const requestTopic = (code: string): string => `room ${code} requests`;
export const reportTopic = (code: string): string => `room ${code} reports`;

interface Visit {
  readonly left: AbortController;
  readonly timer: NodeJS.Timeout;
  readonly seats: Promise<readonly number[]>;
}

/** Lets players in other processes into a room, until it closes. */
export function hostRelay(bus: Bus, room: LocalRoom): void {
  const { code } = room.config;
  const visits = new Map<string, Visit>();
  let sent = { seed: -1, moves: 0 };
  const report = (first: number, answer?: Pick<RelayReport, "visit" | "seats" | "trouble">): void => {
    const { setup, seed, moves, duration } = room.replay;
    const { waiting, config } = room;
    for (let from = first, last = false; !last; from += MOVES_PER_MESSAGE) {
      last = from + MOVES_PER_MESSAGE >= moves.length;
      const slice = moves.slice(from, from + MOVES_PER_MESSAGE);
      const message: RelayReport = {
        setup,
        seed,
        terms: config.terms,
        waiting,
        from,
        moves: slice,
        ...(last && { time: duration, ...answer }),
      };
      bus.publish(reportTopic(code), JSON.stringify(message));
    }
  };
  const admit = (visit: string, { entrants, visitor }: Heartbeat): void => {
    const left = new AbortController();
    const timer = setTimeout(() => left.abort(), SILENCE).unref();
    onAbort(left.signal, () => {
      visits.delete(visit);
      clearTimeout(timer);
    });
    visits.set(visit, { left, timer, seats: room.enter(entrants, left.signal, visitor) });
  };
  const handle = async (request: RelayRequest): Promise<void> => {
    if (request.type === "here" && !visits.has(request.visit)) admit(request.visit, request);
    const visit = visits.get(request.visit);
    const seats = await visit?.seats;
    if (request.type === "search") report(room.replay.moves.length);
    else if (request.type === "leave") visit?.left.abort();
    else if (request.type === "move") seats?.length && room.send(request.move);
    else if (request.type === "arrange") room.arrange?.(request.playerId, request.arrangement);
    else {
      visit?.timer.refresh();
      report(request.seed === room.replay.seed ? request.have : 0, { visit: request.visit, seats });
    }
  };
  // A search may have been missed, so after a gap it is answered unasked.
  bus.subscribe(
    requestTopic(code),
    (message) => handle(message ? JSON.parse(message) : { type: "search", visit: "" }),
    room.closed,
  );
  room.troubles.add((trouble) => report(room.replay.moves.length, { trouble }));
  room.changes.add(() => {
    const { seed, moves } = room.replay;
    if (visits.size > 0) report(seed === sent.seed ? sent.moves : 0);
    sent = { seed, moves: moves.length };
  });
}
