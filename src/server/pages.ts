import { allScores } from "../arcade/scores-command.ts";
import { Allowances } from "../base/allowance.ts";
import { Failure, Missing } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";
import type { Reply } from "../base/reply.ts";
import { printableJson } from "../base/text.ts";
import { formatPage, type Markup, markup } from "../formats/html.ts";
import { GAMES } from "../games/index.ts";
import { playerWith } from "../store/players.ts";
import type { Score } from "../store/scores.ts";
import type { WebRequest } from "../transports/web/request.ts";
import type { Reception } from "./reception.ts";

const CACHE_TIME = 1000;

function scoreSection(scores: readonly Score[]): Markup {
  const game = GAMES.find(({ id }) => id === scores[0]?.game);
  const rows = scores.map(
    ({ rank, name, score, time }) =>
      markup`<tr><td>${rank}</td><td><bdi>${name}</bdi></td><td>${formatNumber(score)}</td><td>${time.slice(0, 10)}</td></tr>`,
  );
  return markup`<section><h2><a href="${game?.id ?? "."}">${game?.title ?? ""}</a> <small>${scores[0]?.setting ?? ""}</small></h2>
<table><tr><th>#</th><th>Name</th><th>Score</th><th>Date</th></tr>${rows}</table></section>`;
}

function scoresPage(lists: readonly Score[][]): string {
  const content = lists.length > 0 ? lists.map(scoreSection) : markup`<p>No scores yet. Be the first!</p>`;
  return formatPage(
    "High scores",
    markup`<h1>High scores</h1><nav><a href=".">Play</a> <a href="scores.json">JSON</a></nav><main>${content}</main>`,
  );
}

/** The web paths besides the terminal and its assets. */
export class Pages {
  ready = false;
  readonly #requests = new Allowances(400, 50);
  #scores: { readonly until: number; readonly lists: Promise<Score[][]> } | undefined;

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
    if (!this.#scores || this.#scores.until < Date.now()) {
      this.#scores = { until: Date.now() + CACHE_TIME, lists: allScores(this.reception.venue, undefined, 10) };
    }
    const lists = (await this.#scores.lists).filter(
      ([first]) => !query.has("game") || first?.game === query.get("game"),
    );
    return path === "scores"
      ? { type: "text/html", body: scoresPage(lists) }
      : { type: "application/json", body: printableJson(lists.flat()) };
  }

  async #mayRead({ identity }: WebRequest): Promise<boolean> {
    const { pass, venue } = this.reception;
    if (pass === undefined) return true;
    return !!identity && (await venue.store.read((database) => playerWith(database, identity)))?.pass === pass;
  }
}
