// A server without its sockets: the services that run by themselves, and the sessions of its visitors.

import type { Logger } from "pino";
import { onAbort } from "../../base/abort.ts";
import { causeOf } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { TokenBucket } from "../../base/token-bucket.ts";
import { runAssignments } from "../../features/assignments/runner.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { runContests } from "../../features/events/bot-contests.ts";
import { holdUnplayableEvents } from "../../features/events/missing-games.ts";
import { runEvents } from "../../features/events/store/runner.ts";
import { runLadders } from "../../features/ladder/runner.ts";
import { Housekeeping } from "./housekeeping.ts";
import type { ServeOptions } from "./options.ts";
import { SessionManager } from "./session-manager.ts";

const DATABASE_FAILS = "The database is failing. Games go on, but nothing is saved.";
const DATABASE_WORKS = "The database works again.";

export interface Server {
  readonly sessions: SessionManager;
  readonly housekeeping: Housekeeping;
  /** For the host, on each event that cannot be played. */
  readonly warnings: readonly string[];
  /** Aborts when a stop begins, which may still wait for running rounds. */
  readonly stopping: AbortSignal;
  /** Does the housekeeping until the host's session ends. Then it saves what is in progress, and ends every visit. */
  run(): Promise<void>;
}

/** Makes Ctrl+C wait for running rounds, as SIGTERM does, and tells the host and the players when a stop does so. */
function drainAtStop(host: ArcadeSession, sessions: SessionManager, seconds: number): void {
  const { shutdown } = host.services;
  const stop = host.onInterrupt;
  shutdown.drainTime = seconds * 1000;
  host.onInterrupt = () => void shutdown.drain(host.signal).then(stop);
  onAbort(shutdown.draining, () => {
    const time = seconds % 60 === 0 ? countOf(seconds / 60, "minute") : countOf(seconds, "second");
    sessions.refuseVisits();
    sessions.notify(`The arcade closes or restarts within ${time}. Finish your round.`);
    sessions.log.info({ seconds }, "waiting for running rounds; a second signal stops at once");
  });
}

/** Makes the process of the host's session a server, until that session ends. */
export async function startServer(
  host: ArcadeSession,
  options: ServeOptions,
  log: Logger,
  ladders = true,
): Promise<Server> {
  const { services, catalog, signal } = host;
  const games = catalog.public;
  const { store, shutdown } = services;
  services.hosting = { url: "", options: { ...options } };
  await store.clock.serve(signal);
  await services.inbox.start();
  await services.settings.start();
  await catalog.start();
  services.matches.start();
  const warnings = await holdUnplayableEvents(host);
  const stopping = new AbortController();
  for (const cause of [signal, shutdown.draining]) onAbort(cause, () => stopping.abort());
  await runEvents(services.events, services.matches, stopping.signal);
  runContests(services, games, stopping.signal);
  runAssignments(services, catalog, stopping.signal);
  if (ladders) runLadders(services, catalog, stopping.signal);
  services.online.watch(() => {}, signal);
  const sessions = new SessionManager(services, catalog, log, options);
  // A bug ends at most the session that it is in.
  services.onFault = (error) => {
    // Work that the stop itself has cut short is no fault.
    if (!services.closed.aborted || error !== services.closed.reason) sessions.fault(error);
  };
  const printing = new TokenBucket(16_384, 256);
  services.printed.add(
    ({ game, text }) => printing.take(text.length) && log.info({ game, text }, "a plugin printed"),
    signal,
  );
  store.hidesLocation = true;
  const housekeeping = new Housekeeping(store);

  const run = async (): Promise<void> => {
    drainAtStop(host, sessions, options.drain);
    const tell = (healthy: boolean): void => sessions.notify(healthy ? DATABASE_WORKS : DATABASE_FAILS);
    await housekeeping.run(signal, tell, (error) => {
      // The log gets the full message that players are spared.
      const cause = causeOf((error instanceof Error && error.cause) || error);
      log.error({ cause }, "the database is failing");
    });
    await sessions.close();
  };
  return { sessions, housekeeping, warnings, stopping: stopping.signal, run };
}
