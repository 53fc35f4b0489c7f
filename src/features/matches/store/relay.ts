// Players in other processes send a room their moves over the bus, and get back its log, which they play through the same
// rules. This is the protocol, and the host's end of it.

import { onAbort } from "../../../base/abort.ts";
import type { Bus } from "../../../db/bus.ts";
import type { Refusal } from "../../../runtime/instance.ts";
import type { Occupant, Replay, Who } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import type { Arrangement, Visit, Visitor, Waiting } from "./live-room.ts";
import type { MatchOptions } from "./records.ts";
import type { Room } from "./room.ts";

/** After this long without a word, each side takes the other for gone. */
export const SILENCE = 10_000;

/** Sent every second. Its answer brings the visit's people, and the entries that are missing. */
interface Heartbeat {
  readonly type: "here";
  readonly visitor?: Visitor;
  /** Whether the visitor's own link is up. */
  readonly linked: boolean;
  readonly seed: number | undefined;
  readonly have: number;
}

export type RelayRequest = { readonly visit: string } & (
  | Heartbeat
  | { readonly type: "move"; readonly seat: number; readonly move: unknown }
  | { readonly type: "arrange"; readonly arrangement: Arrangement }
  | { readonly type: "search" }
  | { readonly type: "leave" }
);

/** A part of the log of the room's match. */
interface LogPart extends Pick<Replay, "seed" | "moves" | "duration"> {
  /** The index of the first of the entries. */
  readonly from: number;
  /** With the part from 0. */
  readonly head?: Pick<Replay, "setup" | "who" | "date">;
}

export interface RelayReport {
  /** The ID and version of the game. */
  readonly rules: string;
  readonly version: number;
  readonly source?: string;
  readonly terms: MatchOptions;
  readonly waiting?: Waiting;
  readonly log?: LogPart;
  readonly time?: number;
  /** After a change of names. */
  readonly seats?: readonly Occupant[];
  /** In an answer to one visit. */
  readonly visit?: string;
  readonly who?: readonly Who[];
  readonly refusal?: Refusal;
  /** Why the round that has ended was not saved. */
  readonly trouble?: string;
}

export const requestTopic = (code: string): string => `room ${code} requests`;
export const reportTopic = (code: string): string => `room ${code} reports`;

interface RemoteVisit {
  readonly left: AbortController;
  readonly timer: NodeJS.Timeout;
  readonly visit: Promise<Visit>;
  linked: boolean;
}

/** Lets players in other processes into a room, until it closes. */
export function hostRelay(bus: Bus, room: Room): void {
  const { code } = room.config;
  const visits = new Map<string, RemoteVisit>();
  let sent: { match?: Match; entries: number; seats?: readonly Occupant[] } = { entries: 0 };

  /** Without `from`, it sends no entries. */
  const report = (from: number | undefined, extras?: Partial<RelayReport>): void => {
    const { game, config, waiting, match, time } = room;
    const logOf = ({ setup, who, date, seed, moves, duration }: Replay, first = moves.length): LogPart => ({
      seed,
      duration,
      from: first,
      moves: moves.slice(first),
      head: first === 0 ? { setup, who, date } : undefined,
    });
    const log = match && logOf(match.replay, from);
    const message: RelayReport = {
      rules: game.id,
      version: game.version,
      source: game.source,
      terms: config.terms,
      waiting,
      log,
      time,
      ...extras,
    };
    bus.publish(reportTopic(code), JSON.stringify(message));
  };

  const admit = (id: string, { visitor }: Heartbeat): void => {
    const left = new AbortController();
    const timer = setTimeout(() => left.abort(), SILENCE).unref();
    onAbort(left.signal, () => {
      visits.delete(id);
      clearTimeout(timer);
    });
    const visit = room.enter(visitor, left.signal).then((entered) => {
      entered.refusals.add((refusal) => report(undefined, { visit: id, who: entered.who, refusal }));
      return entered;
    });
    visits.set(id, { left, timer, visit, linked: true });
  };

  const handle = async (request: RelayRequest): Promise<void> => {
    if (request.type === "search") return report(undefined);
    if (request.type === "here" && !visits.has(request.visit)) admit(request.visit, request);
    const remote = visits.get(request.visit);
    if (!remote) return;
    const visit = await remote.visit;
    if (request.type === "leave") remote.left.abort();
    else if (request.type === "move") visit.send(request.seat, request.move);
    else if (request.type === "arrange") visit.arrange(request.arrangement);
    else {
      remote.timer.refresh();
      if (request.linked !== remote.linked) visit.attend(request.linked);
      remote.linked = request.linked;
      report(request.seed === room.match?.seed ? request.have : 0, { visit: request.visit, who: visit.who });
    }
  };

  // A search may have been missed, so after a gap it is answered unasked.
  bus.subscribe(
    requestTopic(code),
    (message) => handle(message ? JSON.parse(message) : { type: "search", visit: "" }).catch(room.store.logFault),
    room.closed,
  );
  room.troubles.add((trouble) => report(undefined, { trouble }));
  room.changes.add(() => {
    const { match } = room;
    const same = match === sent.match;
    if (visits.size > 0)
      report(same ? sent.entries : 0, same && match?.seats !== sent.seats ? { seats: match?.seats } : {});
    sent = { match, entries: match?.entries.length ?? 0, seats: match?.seats };
  });
}
