import { Failure, Missing } from "../../base/failure.ts";
import type { Reply } from "../../base/reply.ts";
import { TokenBuckets } from "../../base/token-bucket.ts";
import { playerWith } from "../../services/players.ts";
import type { WebRequest } from "../../transports/web/request.ts";
import type { Housekeeping } from "./housekeeping.ts";
import { scoresPage } from "./scores-page.ts";
import type { SessionManager } from "./session-manager.ts";

/** The web paths besides the terminal and its assets. */
export class Pages {
  ready = false;
  readonly #requests = new TokenBuckets(400, 50);

  constructor(
    readonly sessions: SessionManager,
    readonly housekeeping: Housekeeping,
  ) {}

  async route(request: WebRequest, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.#route(request, signal);
    } catch (error) {
      if (error instanceof Failure && error.exitCode === 2) return { status: 400, body: `${error.message}\n` };
      if (error instanceof Missing) return { status: 404, body: `${error.message}\n` };
      if (!(error instanceof Failure)) this.sessions.fault(error);
      return { status: 503, body: "The arcade cannot answer that right now.\n" };
    }
  }

  async #route(request: WebRequest, signal: AbortSignal): Promise<Reply> {
    const { path, query, address } = request;
    if (path === "healthz") {
      if (!this.ready) return { status: 503, body: "starting or stopping\n" };
      return this.housekeeping.healthy ? { body: "ok\n" } : { status: 503, body: "the database is failing\n" };
    }
    if (!this.#requests.of(address).take())
      return { status: 429, body: "Too many requests from your address; wait a few seconds.\n" };
    if (!(await this.#mayRead(request)))
      return { status: 403, body: "This arcade has a join code; open its front page first.\n" };
    const charge = (requests: number): void => void this.#requests.of(address).charge(requests);
    for (const game of this.sessions.games) {
      const reply = await game.page?.(this.sessions.services, { ...request, signal, charge });
      if (reply) return reply;
    }
    if (path !== "scores" && path !== "scores.json")
      return {
        status: 404,
        body: `There is no such page. The games are ${this.sessions.games.map(({ id }) => id).join(", ")}.\n`,
      };
    const json = path === "scores.json";
    if (json) charge(10);
    return scoresPage(this.sessions.services.store, this.sessions.games, query, json);
  }

  async #mayRead({ identity }: WebRequest): Promise<boolean> {
    const { pass, services } = this.sessions;
    if (pass === undefined) return true;
    return !!identity && (await services.store.read((database) => playerWith(database, identity)))?.pass === pass;
  }
}
