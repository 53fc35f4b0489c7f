import type { BoardSize } from "../../games/connect4/board.ts";
import { describeResult } from "../../games/connect4/rules.ts";
import { levelOn } from "../../games/connect4/solver/levels.ts";
import type { Session } from "../../session/session.ts";
import type { Guest } from "./guest.ts";
import { type Contestant, playMatch } from "./match.ts";

export interface HouseRules extends BoardSize {
  readonly clock: number;
  readonly symbols: readonly [string, string];
}

/** The server's two seats, and who plays whom next. */
export class Table {
  /** In the order of joining. */
  readonly #guests: Guest[] = [];
  readonly #ready = new Set<Guest>();
  /** The last match's sides, in the order of their moves. */
  #last: readonly Contestant[] = [];

  constructor(
    readonly session: Session,
    readonly rules: HouseRules,
  ) {
    session.print("Waiting for players.");
  }

  admit(guest: Guest): void {
    const [seated] = this.#guests;
    if (this.#guests.length === 2 || seated?.computer)
      guest.dismiss("The server is busy with a match; try again later.", 1);
    else if (seated && guest.computer)
      guest.dismiss("The server is busy: playing the computer needs one with nobody on it.", 1);
    else {
      this.#guests.push(guest);
      this.session.print(`${guest.name} joined.`);
      guest.gone.addEventListener("abort", () => this.#remove(guest));
      this.#offer(guest);
    }
  }

  #remove(guest: Guest): void {
    this.#guests.splice(this.#guests.indexOf(guest), 1);
    this.#ready.delete(guest);
    if (this.session.signal.aborted) return;
    this.session.print(`${guest.name} left.${this.#guests.length === 0 ? "\nWaiting for players." : ""}`);
    for (const waiting of this.#ready) waiting.say("Waiting for an opponent.");
  }

  #offer(guest: Guest): void {
    this.#ready.add(guest);
    const [first, second] = this.#guests;
    const opponent = guest.computer ? levelOn(this.rules, guest.computer) : second;
    if (first && opponent && this.#ready.size === this.#guests.length)
      this.#play(first, opponent).catch((error) => this.session.end(error));
    else
      guest.say(
        second && this.#last.some(({ player }) => player === guest)
          ? "Waiting for the other player's answer."
          : "Waiting for an opponent.",
      );
  }

  async #play(first: Guest, second: Contestant["player"]): Promise<void> {
    const { rows, columns, clock, symbols } = this.rules;
    const guests = [...this.#ready];
    this.#ready.clear();
    const one = { player: first, symbol: symbols[0] };
    const two = { player: second, symbol: symbols[1] };
    const rematch = this.#last[0]?.player === first && this.#last[1]?.player === second;
    const sides: [Contestant, Contestant] = rematch ? [two, one] : [one, two];
    this.#last = sides;
    const state = await playMatch({ rows, columns }, clock, sides);
    if (!this.session.signal.aborted) this.session.print(describeResult(state));
    // The only failure is the guest's leaving.
    for (const guest of guests) this.#askAgain(guest).catch(() => {});
  }

  async #askAgain(guest: Guest): Promise<void> {
    let answer = "";
    while (!/^(y|yes|n|no)$/i.test(answer)) answer = await guest.ask("Play again? (y/n) ", guest.gone, true);
    if (/^y/i.test(answer)) this.#offer(guest);
    else guest.dismiss("Goodbye.", 0);
  }
}
