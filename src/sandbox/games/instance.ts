import pLimit from "p-limit";
import type { Awaitable } from "../../base/awaitable.ts";
import type { Key } from "../../game/api.ts";
import type {
  Action,
  ClickTarget,
  Instance,
  InstanceSetup,
  Refusal,
  Sight,
  Status,
  Step,
} from "../../runtime/instance.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import { plainFault } from "../messages.ts";
import { Frames } from "./frames.ts";
import type { Lanes } from "./lanes.ts";
import type { Applied, Frame, Operation } from "./messages.ts";
import { type GameFile, Replica } from "./replica.ts";

/** Bytes of all the moves of a match, which the arcade keeps in memory and stores. */
const MAX_LOG = 8 * 2 ** 20;

type Applying = Extract<Operation, { name: "apply" }>;
type Untimed<Any = Operation> = Any extends unknown ? Omit<Any, "time"> : never;

/** A match of a game from outside, as the arcade holds it. */
export class SandboxInstance implements Instance {
  status: Status = { turn: [], since: 0, nextTick: Infinity, scores: undefined, result: undefined };
  readonly #history: Operation[] = [];
  readonly #replica: Replica;
  #searcher: Replica | undefined;
  readonly #inTurn = pLimit(1);
  /** Only one picture at a time joins the queue, so that a move never waits for those of a whole room. */
  readonly #pictureTurn = pLimit(1);
  readonly #searchTurn = pLimit(1);
  readonly #frames: Frames = new Frames((order) =>
    this.#pictureTurn(() =>
      this.#inTurn(async () => this.#frames.deliver(order, await this.#perform<Frame>(order.operation))),
    ),
  );
  /** The time up to which the ticks have run, once the game has started. */
  #time: number | undefined;
  #logSize = 0;
  #fault: unknown;

  constructor(
    private readonly lanes: Lanes,
    private readonly file: GameFile,
    private readonly setup: InstanceSetup,
    private readonly ticks: boolean,
  ) {
    this.#replica = new Replica(lanes, lanes.laneFor(file.hash), file, setup, this.#history);
  }

  get stalled(): boolean {
    return this.#replica.stalled;
  }

  apply(time: number, action?: Action<unknown>): Awaitable<Refusal | undefined> {
    const idle = !action && this.#time !== undefined && time < this.status.nextTick;
    // A wall clock stands while it waits for this answer.
    if (idle && !this.#fault && !this.stalled) return undefined;
    return this.#inTurn(async () => {
      if (this.#fault) throw this.#fault;
      const operation = { name: "apply", time, action } as const;
      const order = idle || (action && "present" in action) ? undefined : this.#frames.foresee(time, action?.seat);
      let applied: { readonly refusal: Refusal | undefined } | undefined;
      const take = (result: unknown): boolean => {
        if (order && applied) this.#frames.deliver(order, result as Frame);
        else applied = { refusal: this.#note(operation, result as Applied) };
        return true;
      };
      const operations = order ? [operation, { ...order.operation, time }] : [operation];
      await this.#replica.performAll(operations, take).catch((error) => {
        if (!order || !applied) this.#end(error);
        order.slot.fault = error;
      });
      return applied?.refusal;
    });
  }

  applyAll(steps: readonly Step<unknown>[], goOn: (refusal: Refusal | undefined) => boolean): Promise<void> {
    const operations = steps.map(({ time, action }) => ({ name: "apply", time, action }) as const);
    let next = 0;
    const take = (result: unknown): boolean => goOn(this.#note(operations[next++] as Applying, result as Applied));
    return this.#inTurn(async () => {
      if (this.#fault) throw this.#fault;
      await this.#replica.performAll(operations, take).catch((error) => this.#end(error));
    });
  }

  view(seat: number | undefined): Promise<unknown> {
    return this.#ask({ name: "view", seat });
  }

  legal(seat: number): Promise<unknown[]> {
    return this.#ask({ name: "legal", seat });
  }

  /** A bot that may think for long does so in a machine of its own, so that the pictures go on meanwhile. */
  async think(seat: number, level: string, seed: number, betweenBots = false): Promise<unknown> {
    const operation = { name: "think", seat, level, seed } as const;
    if (level !== "smart" || this.ticks) return this.#ask(operation);
    const [time, after] = await this.#inTurn(() => [this.#time ?? 0, this.#history.length] as const);
    const { lanes, setup } = this;
    // Each match has a share of its own there, since one game may have many.
    const file = { ...this.file, owner: `match ${lanes.newMachine()}`, checked: false };
    const searcher = this.#searcher ?? new Replica(lanes, betweenBots ? "spare" : "search", file, setup, this.#history);
    this.#searcher = searcher;
    return this.#searchTurn(() => searcher.perform({ ...operation, time }, after));
  }

  key(key: Key, seat: number, cursor: unknown): Promise<{ move: unknown; cursor: unknown }> {
    return this.#ask({ name: "key", key, seat, cursor });
  }

  verdict(): Promise<[string, string]> {
    return this.#ask({ name: "verdict" });
  }

  prompt(seat: number): string | undefined {
    return this.status.turn.includes(seat) ? this.#frames.prompts.get(seat) : undefined;
  }

  draw(pane: Pane, theme: Theme, sight: Sight<unknown>): ClickTarget<unknown>[] {
    if (this.#fault) throw this.#fault;
    return this.#frames.draw(pane, theme, sight);
  }

  fork(): undefined {}

  close(): void {
    this.#replica.close();
  }

  #ask<Result>(operation: Untimed): Promise<Result> {
    return this.#inTurn(() => this.#perform<Result>(operation));
  }

  async #perform<Result>(operation: Untimed & { readonly time?: number }): Promise<Result> {
    if (this.#fault) throw this.#fault;
    return this.#replica.perform<Result>({ time: this.#time ?? 0, ...operation });
  }

  #note(operation: Applying, { status, refusal }: Applied): Refusal | undefined {
    const { time, action } = operation;
    const accepted = action && refusal === undefined;
    if (accepted) this.#record(operation);
    if (accepted || this.#time === undefined || time >= this.status.nextTick) {
      this.status = status;
      this.#frames.version++;
    }
    this.#time = time;
    return refusal;
  }

  #record(operation: Operation): void {
    this.#logSize += JSON.stringify(operation).length;
    if (this.#logSize > MAX_LOG) this.#end(this.file.fail(plainFault("error", "Its moves have reached 8 MB.")));
    this.#history.push(operation);
    this.#replica.noteAccepted();
  }

  /** After a fault in the rules, the match cannot go on. */
  #end(fault: unknown): never {
    this.#fault = fault;
    throw fault;
  }
}
