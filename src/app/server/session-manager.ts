import type { Logger } from "pino";
import { causeOf, UsageFailure } from "../../base/failure.ts";
import { TokenBuckets } from "../../base/token-bucket.ts";
import { keepToCookie, keepToRoster } from "../../features/accounts/admission.ts";
import type { Advice } from "../../features/accounts/identity-advice.ts";
import { admitPlayer, keyStanding, passFor } from "../../features/accounts/sign-in.ts";
import { resemblesCode } from "../../features/accounts/store/personal-code-format.ts";
import type { Player } from "../../features/accounts/store/players.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import type { Catalog, GameEntry } from "../../features/catalog/game-entry.ts";
import { runProgram, splitWords } from "../../features/commands/command-line.ts";
import { needsCode } from "../../features/hosting/page-gate.ts";
import { WORKSHOP } from "../../features/workshop/route.ts";
import { runWorkshop } from "../../features/workshop/session.ts";
import { MEGABYTE } from "../../formats/text-file.ts";
import { Closing } from "../../session/ending.ts";
import { runSession } from "../../session/run-session.ts";
import type { Services } from "../../session/services.ts";
import { createSession } from "../../session/session.ts";
import { type ProxyTrust, parseProxies } from "../../transports/address.ts";
import { type Admission, type Gateway, type KeyStanding, TRY_AGAIN, type Visit } from "../../transports/gateway.ts";
import { LIMITS } from "../../transports/limits.ts";
import { defineAdminCommands } from "../admin.ts";
import { withGames } from "../arcade.ts";
import { adviseCommand, arrive } from "../arrival.ts";
import { arcadeProgram } from "../program.ts";
import { attend } from "../session-wiring.ts";
import { ConnectionLimits } from "./connection-limits.ts";
import { type Guesser, GuessLimits } from "./guess-limits.ts";
import type { ServeOptions } from "./options.ts";

const CLOSING = "The arcade is closing or restarting.";

function wordsOf(command: string): string[] {
  if (command.length > LIMITS.commandBytes)
    throw new UsageFailure(`A command can be at most ${LIMITS.commandBytes / 1024} KB long.`);
  const words = splitWords(command);
  return words[0] === "arcade" ? words.slice(1) : words;
}

/** A player counts as one client on all their devices. Guests without an identity count as one client together. */
function guesserOf({ principal: { id, name, role, identity } }: ArcadeSession): Guesser {
  return { id: role === "guest" ? `visitor ${identity?.value ?? ""}` : `player ${id}`, name };
}

/**
 * Runs a session for each remote visit. These sessions lack the `files` capability, so they cannot reach the host's
 * files.
 */
export class SessionManager implements Gateway {
  readonly connections: ConnectionLimits;
  readonly counts = { ssh: 0, web: 0, refusals: 0, errors: 0 };
  readonly pass: string | undefined;
  readonly sendsProxyHeader: ProxyTrust;
  readonly #running = new Map<ArcadeSession, Promise<number>>();
  readonly #guesses: GuessLimits;
  readonly #uploads = new TokenBuckets(64 * MEGABYTE, (64 * MEGABYTE) / 86_400);
  #closing: Closing | undefined;

  constructor(
    readonly services: Services,
    readonly catalog: Catalog,
    readonly log: Logger,
    options: ServeOptions,
  ) {
    this.connections = new ConnectionLimits(options.perAddress, options.maxConnections);
    this.#guesses = new GuessLimits(log);
    this.sendsProxyHeader = parseProxies((options.proxyProtocol && options.trustProxy) || "");
    this.pass = options.joinCode === undefined ? undefined : passFor(options.joinCode);
  }

  get sessionCount(): number {
    return this.#running.size;
  }

  admit(address: string): Admission {
    const admission = this.connections.admit(address);
    if ("refusal" in admission) {
      this.counts.refusals++;
      this.log.debug({ address, reason: admission.refusal }, "refused");
    }
    return admission;
  }

  standingOf(fingerprint: string, name: string): Promise<KeyStanding> {
    const { store } = this.services;
    return keyStanding(store, fingerprint, name, needsCode(this)).catch((error) => {
      store.logFault(error);
      // A login cannot show a message, so accept the key and let the session report the failing database.
      return "known";
    });
  }

  dropped(address: string, cause: unknown): void {
    this.log.debug({ address, cause: causeOf(cause) }, "connection dropped");
  }

  get games(): readonly GameEntry[] {
    return this.catalog.public;
  }

  fault(error: unknown): void {
    this.counts.errors++;
    this.log.error({ err: error }, "unexpected error");
  }

  async serveVisit(visit: Visit): Promise<number> {
    const { terminal, address, identity, transport, tunnel } = visit;
    const guesses = this.#guesses.for(address, () => guesserOf(session));
    const limits = { address, ...guesses, uploadBytes: this.#uploads.of(address) };
    let advice: Advice | undefined;
    const signIn = (): Promise<Player> =>
      admitPlayer(session, visit, this.pass, (given) => {
        advice = given;
      });
    const session = withGames(
      createSession(terminal, this.services, { identity, limits, tunnel, signIn }),
      this.catalog,
    );
    if (this.#closing) session.end(this.#closing);
    this.counts[transport]++;
    const running = runSession(
      session,
      async () => {
        await session.principal.player();
        await this.#run(session, visit, advice);
      },
      (error) => this.fault(error),
    );
    this.#running.set(session, running);
    const status = await running;
    this.#running.delete(session);
    this.log.info({ transport, address, player: session.principal.name, status }, "left");
    return status;
  }

  /** Reaches everybody on this node, without the database. */
  notify(text: string): void {
    for (const { screens } of this.#running.keys()) screens.notify(text);
  }

  /** Makes new visits end at once, with the status that makes a browser reconnect. */
  refuseVisits(): void {
    this.#closing = new Closing(CLOSING, TRY_AGAIN);
  }

  /** Saves what is in progress, and tells each player how that went. */
  async close(): Promise<void> {
    this.refuseVisits();
    const reports = await this.services.shutdown.saveAll();
    for (const session of this.#running.keys())
      session.end(new Closing([CLOSING, ...(reports.get(session.principal.id) ?? [])].join(" "), TRY_AGAIN));
    await Promise.all(this.#running.values());
  }

  async #run(session: ArcadeSession, { transport, address, command, route }: Visit, advice?: Advice): Promise<void> {
    const word = command?.trim().split(" ")[0]?.slice(0, 40);
    const logged = word && resemblesCode(word) ? "(a personal code)" : word;
    this.log.info({ transport, address, player: session.principal.name, command: logged }, "joined");
    attend(session);
    keepToRoster(session);
    keepToCookie(session);
    const { page } = session.screens.terminal;
    if (page && route?.game === WORKSHOP) return runWorkshop(session, page);
    // A player in the menu need not keep the whole tree of commands in memory.
    if (command === undefined) return arrive(session, route, advice);
    const words = wordsOf(command);
    if (advice) adviseCommand(session, advice, words);
    const [first = "", verb, code] = words;
    await this.catalog.admit(session.principal, first, verb === "join" ? code : undefined);
    const program = arcadeProgram(session, words);
    if (session.principal.moderates) defineAdminCommands(program.commandsGroup("Host:"), session);
    return runProgram(program, words);
  }
}
