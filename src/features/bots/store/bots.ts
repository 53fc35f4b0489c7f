import pLimit, { type LimitFunction } from "p-limit";
import { onAbort, sleep, until } from "../../../base/abort.ts";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { TokenBuckets } from "../../../base/token-bucket.ts";
import type { Tunnel } from "../../../base/tunnel.ts";
import type { Store } from "../../../db/store.ts";
import { type Program, Sandbox } from "../../../sandbox/sandbox.ts";
import { type BotConnection, type BotReport, type BotRequest, type Reply, replyOf, Unreachable } from "./connection.ts";
import { ONLINE_TIME } from "./ownership.ts";
import { BOTS_TOPIC, type BotRecord, botById, botKey } from "./records.ts";
import { Relay } from "./relay.ts";
import { loadProgram } from "./revisions.ts";
import { type SandboxUse, sandboxConnection } from "./sandbox-connection.ts";

/** How much longer than the bot's own time another process may take to answer. */
const RELAY_TIME = 10_000;
/** Milliseconds of a bot's time that somebody other than its owner can use at once, and then in each second. */
const SHARE = { burst: 120_000, perSecond: 200 };
/** What starting a game counts as, so that quick games cannot flood the owner's terminal. */
const GAME_COST = 2000;
/** A bot may still be working on a request that has run out of time, or whose sender has hung up. */
const UNANSWERED_COST = 5000;
const GONE: Reply = { fault: "it is not connected", kind: "offline", latency: 0 };

type Call = { readonly bot: number } & ({ readonly request: BotRequest } | { readonly report: BotReport });
type Answer = Reply | "absent" | "stopping" | "told";

/** A bot's end of things, in the terminal that entered it. */
interface BotTerminal {
  readonly tunnel: Tunnel;
  readonly closed: AbortSignal;
  /** Once it has closed: whether that was the server's doing. */
  cutOff(): boolean;
  show(report: BotReport): void;
}

/** Somebody who practises with another player's bot. */
export interface BotVisitor {
  readonly id: number;
  readonly guest: boolean;
  readonly address?: string | null;
}

/** Whose share of a bot's or the sandbox's time they use. A guest is a new player on each visit. */
export function shareOf({ id, guest, address }: BotVisitor): string {
  return guest ? `guests at ${address}` : `player ${id}`;
}

interface Hosted extends BotTerminal {
  /** A bot is asked one thing at a time, and its clock starts at its turn. So no game can make it late in another. */
  readonly inTurn: LimitFunction;
}

/** Players' bots, as one process reaches them: in its sandbox, down its own tunnels, or over the bus. */
export class Bots {
  readonly sandbox: Sandbox;
  readonly #hosted = new Map<number, Hosted>();
  readonly #shares = new TokenBuckets(SHARE.burst, SHARE.perSecond);
  /** For each bot and visitor, the queue of their requests. */
  readonly #visits = new Map<string, LimitFunction>();
  #relay: Relay<Call, Answer> | undefined;
  #renewing: NodeJS.Timeout | undefined;
  #renewedAt = 0;

  constructor(
    readonly store: Store,
    readonly closed: AbortSignal,
  ) {
    this.sandbox = new Sandbox(closed);
    onAbort(closed, () => clearInterval(this.#renewing));
  }

  /** Resolves once other processes' calls are heard, which must be so before a bot is claimed. */
  listen(): Promise<void> {
    return this.#startRelay().bus.ready();
  }

  /** Serves a bot that has just been claimed. Resolves when its connection has closed, and that has been stored. */
  async host({ id, claim }: BotRecord, connection: BotTerminal): Promise<void> {
    const hosted = { ...connection, inTurn: pLimit(1) };
    this.#hosted.set(id, hosted);
    this.#renewing ??= setInterval(() => this.#renew().catch(this.store.logFault), ONLINE_TIME / 3).unref();
    await new Promise<void>((resolve) => onAbort(connection.closed, resolve));
    const cutOff = connection.cutOff();
    if (!cutOff && this.#hosted.get(id) === hosted) this.#hosted.delete(id);
    const offline = this.store.write(
      (database) =>
        database
          .updateTable("bots")
          .set({ online_until: 0, ...(!cutOff && { node: null }) })
          .where("id", "=", id)
          .where("claim", "=", claim)
          .execute(),
      [botKey(id)],
    );
    // If the database is failing, the bot's time runs out by itself.
    await offline.catch(this.store.logFault);
  }

  /** A way to the bot, wherever it is entered now or later. Time in the sandbox counts against its owner, unless `use` says otherwise. */
  lineTo(bot: BotRecord, signal: AbortSignal, use: SandboxUse = { owner: `player ${bot.ownerId}` }): BotConnection {
    if (bot.revision > 0) {
      let loaded: Program | undefined;
      const program = async (): Promise<Program> => {
        const now = await botById(this.store, bot.id);
        if (!now || now.retired) throw new Failure("One of the bots has been removed or hidden.");
        loaded ??= await loadProgram(this.store, bot);
        return loaded;
      };
      return { ...sandboxConnection(this.sandbox, program, use, signal), who: { bot: bot.id, revision: bot.revision } };
    }
    let { node } = bot;
    const call = async (message: Call, timeout: number): Promise<Answer | undefined> => {
      for (;;) {
        const answer = await this.#callAt(node, message, timeout, signal);
        if (typeof answer === "object" || answer === "told") return answer;
        const now = (await botById(this.store, bot.id))?.node ?? null;
        if (now === node) return answer;
        node = now;
      }
    };
    return {
      who: { bot: bot.id },
      async ask(request) {
        const answer = await call({ bot: bot.id, request }, request.timeout);
        if (typeof answer === "object") return answer;
        if (answer === "absent") return GONE;
        throw new Unreachable(`The server that ${quote(bot.name)} is connected to has stopped answering.`);
      },
      report: async (report) =>
        void (await call({ bot: bot.id, report }, 0).catch((error) => signal.aborted || this.store.logFault(error))),
    };
  }

  /** Like `lineTo`, for practice by somebody else. However many games a visitor starts, they get one share of its time. */
  visit(bot: BotRecord, visitor: BotVisitor, signal: AbortSignal): BotConnection {
    const line = this.lineTo(bot, signal, { owner: shareOf(visitor) });
    if (line.sandboxed) return line;
    const key = `${bot.id} ${shareOf(visitor)}`;
    const metered = async (request: BotRequest): Promise<Reply> => {
      signal.throwIfAborted();
      const wait = this.#shares.of(key).charge(request.path === "start" ? GAME_COST : 0);
      if (wait > 0) await sleep(wait, signal);
      let used = UNANSWERED_COST;
      try {
        const reply = await line.ask(request);
        if (reply.latency < request.timeout) used = reply.latency;
        return reply;
      } finally {
        this.#shares.of(key).charge(used);
      }
    };
    const ask = (request: BotRequest): Promise<Reply> => {
      const inTurn = this.#visits.get(key) ?? pLimit(1);
      this.#visits.set(key, inTurn);
      const reply = inTurn(metered, request).finally(() => {
        if (inTurn.activeCount + inTurn.pendingCount === 0) this.#visits.delete(key);
      });
      return until(reply, signal);
    };
    return { ...line, ask };
  }

  async #callAt(node: string | null, call: Call, timeout: number, signal: AbortSignal): Promise<Answer | undefined> {
    if (node === null) return "absent";
    if (node === this.store.bus.node) return until(this.#serve(call), signal);
    return this.#startRelay().call(node, call, timeout + RELAY_TIME, signal);
  }

  async #serve(call: Call): Promise<Answer> {
    const hosted = this.#hosted.get(call.bot);
    if (!hosted) return "absent";
    const { closed, tunnel, inTurn } = hosted;
    if ("report" in call) {
      if (!closed.aborted) hosted.show(call.report);
      return "told";
    }
    const ask = (): Promise<Reply> | Reply => (closed.aborted ? GONE : replyOf(tunnel, call.request));
    const reply = await until(inTurn(ask), closed).catch(() => undefined);
    if (reply) return reply;
    if (hosted.cutOff()) return "stopping";
    // Another terminal may have taken its place meanwhile.
    return this.#hosted.get(call.bot) === hosted ? "absent" : this.#serve(call);
  }

  #startRelay(): Relay<Call, Answer> {
    this.#relay ??= new Relay(this.store.bus, (call) => this.#serve(call), this.closed);
    return this.#relay;
  }

  async #renew(): Promise<void> {
    const isConnected = (id: number): boolean => this.#hosted.get(id)?.closed.aborted === false;
    await this.store.writeEach([...this.#hosted.keys()].filter(isConnected), botKey, async (database, ids) => {
      await database
        .updateTable("bots")
        .set({ online_until: Date.now() + ONLINE_TIME })
        // One may have left while this waited.
        .where("id", "in", [0, ...ids.filter(isConnected)])
        .where("node", "=", this.store.bus.node)
        .execute();
    });
    // After a freeze or an outage, they may have been taken for offline.
    if (Date.now() - this.#renewedAt >= ONLINE_TIME / 2)
      await this.store.write(async (_database, announce) => announce(BOTS_TOPIC), []);
    this.#renewedAt = Date.now();
  }
}
