import { setTimeout as delay } from "node:timers/promises";
import { pino } from "pino";
import { onAbort } from "../../base/abort.ts";
import { causeOf, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { printableLines } from "../../base/text.ts";
import { markServing } from "../../db/in-use.ts";
import { CONSOLE } from "../../features/admin/route.ts";
import { Backups } from "../../features/backups/local/schedule.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { runContests } from "../../features/events/bot-contests.ts";
import { holdUnplayableEvents } from "../../features/events/missing-games.ts";
import { EVENT } from "../../features/events/route.ts";
import { runEvents } from "../../features/events/store/runner.ts";
import { hostKeyOf } from "../../features/hosting/local/host-key.ts";
import { screenKey } from "../../features/hosting/page-gate.ts";
import { savePublicAddress, sshLineOf } from "../../features/hosting/store/public-address.ts";
import { parseProxies } from "../../transports/address.ts";
import { createSshServer } from "../../transports/ssh/server.ts";
import { createWebServer } from "../../transports/web/server.ts";
import { printBanner } from "./banner.ts";
import { Housekeeping } from "./housekeeping.ts";
import { isLoopbackOnly, listen, listenHosts, publicAddresses, urlOf } from "./listeners.ts";
import type { ServeOptions } from "./options.ts";
import { createPages } from "./pages.ts";
import { SessionManager } from "./session-manager.ts";

/** A browser opens up to six connections for a page, and then one to play. */
const SOCKETS_PER_BROWSER = 7;
/** How long the closing message gets to reach the players before the process exits. */
const FAREWELL_TIME = 300;

const DATABASE_FAILS = "The database is failing. Games go on, but nothing is saved.";
const DATABASE_WORKS = "The database works again.";

/** Makes Ctrl+C wait for running rounds, as SIGTERM does, and tells the host and the players when a stop does so. */
function drainAtStop(session: ArcadeSession, sessions: SessionManager, seconds: number): void {
  const { shutdown } = session.services;
  const stop = session.onInterrupt;
  shutdown.drainTime = seconds * 1000;
  session.onInterrupt = () => void shutdown.drain(session.signal).then(stop);
  onAbort(shutdown.draining, () => {
    const time = seconds % 60 === 0 ? countOf(seconds / 60, "minute") : countOf(seconds, "second");
    sessions.refuseVisits();
    sessions.notify(`The arcade closes or restarts within ${time}. Finish your round.`);
    sessions.log.info({ seconds }, "waiting for running rounds; a second signal stops at once");
  });
}

/** `arcade serve`. It runs until the host's own session ends. */
export async function serve(session: ArcadeSession, options: ServeOptions): Promise<void> {
  const { services } = session;
  const { store, shutdown } = services;
  const { terminal } = session.console;
  const { publicUrl, joinCode, metricsPort, metricsHost, backupTo } = options;
  const hosts = listenHosts(options);
  if (options.proxyProtocol && !options.trustProxy)
    throw new UsageFailure("--proxy-protocol needs --trust-proxy, to say whose headers are believed.");
  const isProxy = parseProxies(options.trustProxy ?? "");
  const log = pino(
    { level: options.logLevel, base: null },
    { write: (line) => terminal.writeError(printableLines(line)) },
  );
  services.hosting = { url: "", options: { ...options } };
  const housekeeping = new Housekeeping(store);
  const backups = backupTo
    ? new Backups(store, { folder: backupTo, hours: options.backupEvery, keep: options.backupKeep }, log)
    : undefined;
  await markServing(store);
  await backups?.prepare();
  await store.clock.serve(session.signal);
  await services.inbox.start();
  await services.settings.start();
  services.matches.start();
  const warnings = await holdUnplayableEvents(session);
  const stopping = new AbortController();
  for (const signal of [session.signal, shutdown.draining]) onAbort(signal, () => stopping.abort());
  await runEvents(services.events, services.matches, stopping.signal);
  runContests(services, session.games, stopping.signal);
  services.online.watch(() => {}, session.signal);
  const { privateKey, fingerprint } = await hostKeyOf(store);
  const sessions = new SessionManager(services, session.games, log, options);
  let open = false;
  const pages = createPages(sessions, {
    isOpen: () => open && !stopping.signal.aborted,
    isDatabaseWorking: () => housekeeping.healthy,
  });
  // A bug ends at most the session that it is in.
  services.onFault = (error) => sessions.fault(error);

  store.hidesLocation = true;
  const ssh = createSshServer(privateKey, sessions);
  const isClosed = (path: string): boolean =>
    session.games.some(({ id }) => id === path) && !services.settings.isOpen(path);
  const games = [...session.games.map(({ id }) => id), EVENT, CONSOLE];
  const socketsPerAddress = SOCKETS_PER_BROWSER * options.perAddress;
  const web = createWebServer({ games, isClosed, pages, isProxy, publicUrl, socketsPerAddress }, sessions);
  web.maxConnections = options.maxConnections + 2000;
  const sshPort = hosts.ssh ? await listen(ssh, hosts.ssh, options.sshPort, "--ssh-port") : undefined;
  const webPort = hosts.web ? await listen(web, hosts.web, options.webPort, "--web-port") : undefined;
  let metricsUrl: string | undefined;
  if (metricsPort !== undefined) {
    const { createMetricsServer } = await import("./metrics.ts");
    const metrics = createMetricsServer(sessions, housekeeping, backups);
    metricsUrl = `${urlOf(metricsHost, await listen(metrics, metricsHost, metricsPort, "--metrics-port"))}metrics`;
  }
  for (const server of [ssh, web]) server.on("error", (error) => sessions.fault(error));
  const { url, endpoint } = publicAddresses(options, sshPort, webPort);
  const sshLine = endpoint && sshLineOf(endpoint);
  services.hosting = { ...services.hosting, url, ssh: sshLine };
  await savePublicAddress(store, { url, ssh: endpoint });
  const banner = { ssh: sshLine, url, fingerprint, joinCode, screenKey: await screenKey(sessions), metricsUrl };
  drainAtStop(session, sessions, options.drain);
  open = true;
  printBanner(session, { ...banner, loopbackOnly: isLoopbackOnly(options) });
  for (const warning of warnings) session.console.print(`\n${warning}`);
  log.info({ host: options.host, sshPort, webPort }, "open");

  const backingUp = backups?.run(stopping.signal);
  housekeeping.watch((healthy) => sessions.notify(healthy ? DATABASE_WORKS : DATABASE_FAILS), session.signal);
  await housekeeping.run(session.signal, (error) => {
    // The log gets the full message that players are spared.
    const cause = causeOf((error instanceof Error && error.cause) || error);
    log.error({ cause }, "the database is failing");
  });

  open = false;
  for (const server of [ssh, web]) server.close();
  await sessions.close();
  await Promise.all([delay(FAREWELL_TIME), backingUp]);
  log.info("closed");
}
