import { createServer, type Server } from "node:http";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Backups } from "../../features/backups/local/schedule.ts";
import { tickLateness } from "../../runtime/wall-clock.ts";
import type { Housekeeping } from "./housekeeping.ts";
import type { SessionManager } from "./session-manager.ts";

/** A server of its own, so that no proxy or firewall rule for the players' port can expose it by accident. */
export function createMetricsServer(
  sessions: SessionManager,
  housekeeping: Housekeeping,
  backups: Backups | undefined,
): Server {
  const register = new Registry();
  const { counts, services, connections } = sessions;
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name: `ttycade_${name}`,
      help,
      registers: [register],
      collect() {
        this.set(read());
      },
    });
  const counter = (name: string, help: string, read: () => number): Counter =>
    new Counter({
      name: `ttycade_${name}_total`,
      help,
      registers: [register],
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  collectDefaultMetrics({ register });
  gauge("connections", "Connections, handshakes included", () => connections.total);
  gauge("sessions", "Running sessions", () => sessions.sessionCount);
  gauge("players", "Players online", () => services.online.current.count);
  gauge("games", "Games that can be joined or watched", () => services.online.current.gameCount);
  counter("ssh_sessions", "Sessions begun over SSH", () => counts.ssh);
  counter("web_sessions", "Sessions begun in a browser", () => counts.web);
  counter("refusals", "Connections refused by a limit", () => counts.refusals);
  counter("errors", "Unexpected errors", () => counts.errors);
  gauge("database_up", "1 while the database can be read and written", () => Number(housekeeping.healthy));
  gauge("database_size_bytes", "The database's size, measured once a minute", () => housekeeping.databaseSize);
  if (backups) {
    gauge("last_backup_timestamp_seconds", "When the last scheduled backup was made", () => backups.lastMadeAt / 1000);
    counter("backup_failures", "Scheduled backups that failed", () => backups.failures);
  }
  const buckets = [1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 75, 100, 250].map((milliseconds) => milliseconds / 1000);
  const lateness = new Histogram({
    name: "ttycade_tick_lateness_seconds",
    help: "How late the games' ticks are",
    buckets,
    registers: [register],
  });
  tickLateness.add((milliseconds) => lateness.observe(milliseconds / 1000));
  return createServer(async (request, response) => {
    if (request.url !== "/metrics") response.writeHead(404).end();
    else response.setHeader("content-type", register.contentType).end(await register.metrics());
  });
}
