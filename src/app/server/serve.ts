import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { pino } from "pino";
import { causeOf, errorCode, Failure } from "../../base/failure.ts";
import { printableLines } from "../../base/text.ts";
import { markServing } from "../../db/in-use.ts";
import { runEvents } from "../../services/events/runner.ts";
import { parseProxies } from "../../transports/address.ts";
import { createSshServer } from "../../transports/ssh/server.ts";
import { createWebServer } from "../../transports/web/server.ts";
import type { ArcadeSession } from "../arcade.ts";
import { EVENT } from "../events/route.ts";
import { printBanner, reachableAddress } from "./banner.ts";
import { hostKeyOf } from "./host-key.ts";
import { Housekeeping } from "./housekeeping.ts";
import type { ServeOptions } from "./options.ts";
import { createPages } from "./pages.ts";
import { SessionManager } from "./session-manager.ts";

/** A browser opens up to six connections for a page, and then one to play. */
const SOCKETS_PER_BROWSER = 7;
/** How long the closing message gets to reach the players before the process exits. */
const FAREWELL_TIME = 300;

/** Returns the port, which the system picks if asked for 0. */
async function listen(server: Server, host: string, port: number, option: string): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const code = errorCode(error);
    if (code === "EADDRINUSE")
      throw new Failure(`Port ${port} is taken; stop what uses it, or choose another with ${option}.`);
    if (code === "EACCES") throw new Failure(`Port ${port} needs privileges; choose one above 1023 with ${option}.`);
    const cause = ["EADDRNOTAVAIL", "ENOTFOUND", "EAI_AGAIN"].includes(code ?? "")
      ? "it is no address of this machine"
      : causeOf(error);
    throw new Failure(`Cannot listen on ${host}: ${cause}.`);
  }
}

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}

/** `arcade serve`. It runs until the host's own session ends. */
export async function serve(session: ArcadeSession, options: ServeOptions): Promise<void> {
  const { services } = session;
  const { store } = services;
  const { terminal } = session.console;
  const { host, publicUrl, joinCode, metricsPort, metricsHost } = options;
  const isProxy = parseProxies(options.trustProxy ?? "");
  const log = pino(
    { level: options.logLevel, base: null },
    { write: (line) => terminal.writeError(printableLines(line)) },
  );
  const hosting = { url: "", options: { ...options } };
  services.hosting = hosting;
  const housekeeping = new Housekeeping(store);
  await markServing(store);
  await services.inbox.start();
  await services.settings.start();
  services.matches.start();
  await runEvents(services.events, services.matches, session.signal);
  services.presence.watch(() => {}, session.signal);
  const { privateKey, fingerprint } = await hostKeyOf(store);
  const sessions = new SessionManager(services, session.games, log, options);
  let open = false;
  const pages = createPages(sessions, { isOpen: () => open, isDatabaseWorking: () => housekeeping.healthy });
  // A bug ends at most the session that it is in.
  services.onFault = (error) => sessions.fault(error);

  store.hidesLocation = true;
  const ssh = createSshServer(privateKey, sessions);
  const games = [...session.games.map(({ id }) => id), EVENT];
  const socketsPerAddress = SOCKETS_PER_BROWSER * options.perAddress;
  const web = createWebServer({ games, pages, isProxy, publicUrl, socketsPerAddress }, sessions);
  web.maxConnections = options.maxConnections + 2000;
  const sshPort = await listen(ssh, host, options.sshPort, "--ssh-port");
  const webPort = await listen(web, host, options.webPort, "--web-port");
  let metricsUrl: string | undefined;
  if (metricsPort !== undefined) {
    const { createMetricsServer } = await import("./metrics.ts");
    metricsUrl = `${urlOf(metricsHost, await listen(createMetricsServer(sessions), metricsHost, metricsPort, "--metrics-port"))}metrics`;
  }
  for (const server of [ssh, web]) server.on("error", (error) => sessions.fault(error));
  const address = reachableAddress(host);
  hosting.url = publicUrl?.href ?? urlOf(address, webPort);
  open = true;
  printBanner(session, {
    host,
    sshHost: publicUrl?.hostname ?? address,
    sshPort,
    url: hosting.url,
    fingerprint,
    joinCode,
    metricsUrl,
  });
  log.info({ host, sshPort, webPort }, "open");

  await housekeeping.run(session.signal, (error) => {
    // The log gets the full message that players are spared.
    const cause = causeOf((error instanceof Error && error.cause) || error);
    log.error({ cause }, "the database is failing");
  });

  open = false;
  for (const server of [ssh, web]) server.close();
  await sessions.close();
  await delay(FAREWELL_TIME);
  log.info("closed");
}
