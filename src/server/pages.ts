import { Allowances } from "../base/allowance.ts";
import { Failure, Missing } from "../base/failure.ts";
import type { Reply } from "../base/reply.ts";
import { GAMES } from "../games/index.ts";
import { playerWith } from "../store/players.ts";
import type { WebRequest } from "../transports/web/request.ts";
import type { Reception } from "./reception.ts";
import { scoresPage } from "./scores-page.ts";

/** The web paths besides the terminal and its assets. */
export class Pages {
  ready = false;
  readonly #requests = new Allowances(400, 50);

  constructor(readonly reception: Reception) {}

  async route(request: WebRequest, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.#route(request, signal);
    } catch (error) {
      if (error instanceof Failure && error.exitCode === 2) return { status: 400, body: `${error.message}\n` };
      if (error instanceof Missing) return { status: 404, body: `${error.message}\n` };
      if (!(error instanceof Failure)) this.reception.fault(error);
      return { status: 503, body: "The arcade cannot answer that right now.\n" };
    }
  }

  async #route(request: WebRequest, signal: AbortSignal): Promise<Reply> {
    const { path, query, address } = request;
    if (path === "healthz") {
      if (!this.ready) return { status: 503, body: "starting or stopping\n" };
      return this.reception.presence.healthy ? { body: "ok\n" } : { status: 503, body: "the database is failing\n" };
    }
    if (!this.#requests.of(address).take())
      return { status: 429, body: "Too many requests from your address; wait a few seconds.\n" };
    if (!(await this.#mayRead(request)))
      return { status: 403, body: "This arcade has a join code; open its front page first.\n" };
    const charge = (requests: number): void => void this.#requests.of(address).charge(requests);
    for (const game of GAMES) {
      const reply = await game.page?.(this.reception.venue, { ...request, signal, charge });
      if (reply) return reply;
    }
    if (path !== "scores" && path !== "scores.json")
      return { status: 404, body: `There is no such page. The games are ${GAMES.map(({ id }) => id).join(", ")}.\n` };
    const json = path === "scores.json";
    if (json) charge(10);
    return scoresPage(this.reception.venue.store, query, json);
  }

  async #mayRead({ identity }: WebRequest): Promise<boolean> {
    const { pass, venue } = this.reception;
    if (pass === undefined) return true;
    return !!identity && (await venue.store.read((database) => playerWith(database, identity)))?.pass === pass;
  }
}
