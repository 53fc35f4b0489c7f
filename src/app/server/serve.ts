import { setTimeout as delay } from "node:timers/promises";
import { pino } from "pino";
import { onAbort } from "../../base/abort.ts";
import { UsageFailure } from "../../base/failure.ts";
import { printableLines } from "../../base/text.ts";
import { markServing } from "../../db/in-use.ts";
import { CONSOLE } from "../../features/admin/route.ts";
import { HOMEWORK } from "../../features/assignments/route.ts";
import { Backups } from "../../features/backups/local/schedule.ts";
import { BOTS } from "../../features/bots/route.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { takenNames } from "../../features/catalog/taken-names.ts";
import { EVENT } from "../../features/events/route.ts";
import { BROWSE } from "../../features/gallery/route.ts";
import { hostKeyOf } from "../../features/hosting/local/host-key.ts";
import { screenKey } from "../../features/hosting/page-gate.ts";
import { savePublicAddress, sshLineOf } from "../../features/hosting/store/public-address.ts";
import { isId } from "../../runtime/shape.ts";
import { parseProxies } from "../../transports/address.ts";
import { createSshServer } from "../../transports/ssh/server.ts";
import { createWebServer } from "../../transports/web/server.ts";
import { printBanner } from "./banner.ts";
import { isLoopbackOnly, listen, listenHosts, publicAddresses, urlOf } from "./listeners.ts";
import type { ServeOptions } from "./options.ts";
import { createPages } from "./pages.ts";
import { startServer } from "./server.ts";

/** A browser opens up to six connections for a page, and then one to play. */
const SOCKETS_PER_BROWSER = 7;
/** How long the closing message gets to reach the players before the process exits. */
const FAREWELL_TIME = 300;

/** `arcade serve`. It runs until the host's own session ends. */
export async function serve(session: ArcadeSession, options: ServeOptions): Promise<void> {
  const { services } = session;
  const { store } = services;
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
  const backups = backupTo
    ? new Backups(store, { folder: backupTo, hours: options.backupEvery, keep: options.backupKeep }, log)
    : undefined;
  await markServing(store);
  await backups?.prepare();
  const { privateKey, fingerprint } = await hostKeyOf(store);
  const { sessions, housekeeping, warnings, stopping, run } = await startServer(session, options, log);
  let open = false;
  const pages = createPages(sessions, {
    isOpen: () => open && !stopping.aborted,
    isDatabaseWorking: () => housekeeping.healthy,
  });

  const ssh = createSshServer(privateKey, sessions);
  // Who may open a game that is not public is only known once the page has connected.
  const isGame = async (path: string): Promise<boolean> => {
    const known = (): boolean => session.catalog.all.some(({ id }) => id === path);
    if (!known() && isId(path) && !takenNames(session.games).has(path))
      await session.catalog.refresh().catch(services.store.logFault);
    return [EVENT, CONSOLE, BOTS, BROWSE, HOMEWORK].includes(path) || (known() && services.settings.isOpen(path));
  };
  const socketsPerAddress = SOCKETS_PER_BROWSER * options.perAddress;
  const web = createWebServer({ isGame, pages, isProxy, publicUrl, socketsPerAddress }, sessions);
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
  services.hosting = { url, ssh: sshLine, options: { ...options } };
  await savePublicAddress(store, { url, ssh: endpoint });
  const banner = { ssh: sshLine, url, fingerprint, joinCode, screenKey: await screenKey(sessions), metricsUrl };
  open = true;
  printBanner(session, { ...banner, loopbackOnly: isLoopbackOnly(options) });
  for (const warning of warnings) session.console.print(`\n${warning}`);
  log.info({ host: options.host, sshPort, webPort }, "open");

  for (const server of [ssh, web]) onAbort(session.signal, () => server.close());
  const backingUp = backups?.run(stopping);
  await run();
  await Promise.all([delay(FAREWELL_TIME), backingUp]);
  log.info("closed");
}
