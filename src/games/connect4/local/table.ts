import { markHandled } from "../../../base/abort.ts";
import type { Session } from "../../../session/session.ts";
import type { BoardSize } from "../board.ts";
import { levelOn } from "../solver/levels.ts";
import type { Connection } from "./connection.ts";
import { playMatch, type Side } from "./match.ts";

interface TableConfig extends BoardSize {
  readonly clock: number;
  readonly symbols: readonly [string, string];
}

/** The server's two seats, and who plays whom next. */
export class MatchTable {
  /** In the order of joining. */
  readonly #clients: Connection[] = [];
  readonly #ready = new Set<Connection>();
  /** The last match's sides, in the order of their moves. */
  #last: readonly Side[] = [];

  constructor(
    readonly session: Session,
    readonly rules: TableConfig,
  ) {
    session.console.print("Waiting for players.");
  }

  admit(client: Connection): void {
    const [seated] = this.#clients;
    if (this.#clients.length === 2 || seated?.computer)
      client.dismiss("The server is busy with a match; try again later.", 1);
    else if (seated && client.computer)
      client.dismiss("The server is busy: playing the computer needs one with nobody on it.", 1);
    else {
      this.#clients.push(client);
      this.session.console.print(`${client.name} joined.`);
      client.gone.addEventListener("abort", () => this.#remove(client));
      this.#offer(client);
    }
  }

  #remove(client: Connection): void {
    this.#clients.splice(this.#clients.indexOf(client), 1);
    this.#ready.delete(client);
    if (this.session.signal.aborted) return;
    this.session.console.print(`${client.name} left.${this.#clients.length === 0 ? "\nWaiting for players." : ""}`);
    for (const waiting of this.#ready) waiting.say("Waiting for an opponent.");
  }

  #offer(client: Connection): void {
    this.#ready.add(client);
    const [first, second] = this.#clients;
    const opponent = client.computer ? levelOn(this.rules, client.computer) : second;
    if (first && opponent && this.#ready.size === this.#clients.length)
      this.#play(first, opponent).catch((error) => this.session.end(error));
    else
      client.say(
        second && this.#last.some(({ player }) => player === client)
          ? "Waiting for the other player's answer."
          : "Waiting for an opponent.",
      );
  }

  async #play(first: Connection, second: Side["player"]): Promise<void> {
    const { rows, columns, clock, symbols } = this.rules;
    const clients = [...this.#ready];
    this.#ready.clear();
    const one = { player: first, symbol: symbols[0] };
    const two = { player: second, symbol: symbols[1] };
    const rematch = this.#last[0]?.player === first && this.#last[1]?.player === second;
    const sides: [Side, Side] = rematch ? [two, one] : [one, two];
    this.#last = sides;
    const result = await playMatch({ rows, columns }, clock, sides);
    if (!this.session.signal.aborted) this.session.console.print(result);
    // The only failure is the client's leaving.
    for (const client of clients) markHandled(this.#askAgain(client));
  }

  async #askAgain(client: Connection): Promise<void> {
    let answer = "";
    while (!/^(y|yes|n|no)$/i.test(answer)) answer = await client.ask("Play again? (y/n) ", client.gone, true);
    if (/^y/i.test(answer)) this.#offer(client);
    else client.dismiss("Goodbye.", 0);
  }
}
