import type { ClickTarget, Sight } from "../../runtime/instance.ts";
import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import type { DrawOperation, Frame } from "./messages.ts";

/** Enough for a room of 60 and its spectators. */
const MAX_SLOTS = 100;

/** The pictures for one size, theme and seat. */
interface Slot {
  frame?: Frame;
  fault?: unknown;
  /** For each of the last few cursors and the like: the game's version and the time at which it was drawn. */
  readonly drawn: Map<
    string,
    { readonly frame: Frame; readonly version: number; readonly time: number; seen: boolean }
  >;
  coming?: Promise<void>;
}

/** A picture that is to be drawn, and where it goes. */
export interface Order {
  readonly operation: DrawOperation;
  readonly slot: Slot;
  readonly key: string;
}

/** The last pictures of one match. Drawing takes the newest at once, and asks for another if that is out of date. */
export class Frames {
  /** Rises whenever the game changes. */
  version = 0;
  readonly prompts = new Map<number | undefined, string | undefined>();
  readonly #slots = new Map<string, Slot>();
  /** By seat, the last picture that was shown and has not been `foreseen` since. */
  readonly #shown = new Map<number | undefined, Order>();

  /** `fetch` must `deliver` the picture, or throw. */
  constructor(private readonly fetch: (order: Order) => Promise<void>) {}

  draw<Move>(pane: Pane, theme: Theme, sight: Sight<Move>): ClickTarget<Move>[] {
    const { width, height, grid } = pane;
    if (width === 0 || height === 0) return [];
    const paper = grid.papers[pane.top * grid.width + pane.left] ?? theme.background;
    const { seat, revealed, time, cursor, best, names, outcome } = sight;
    const slot = this.#slotFor([width, height, theme.name, theme.depth, theme.ascii, paper, seat, revealed].join());
    const { fault } = slot;
    slot.fault = undefined;
    if (fault) throw fault;
    const key = JSON.stringify([cursor, best, names, !outcome]);
    const order = { operation: { name: "draw", width, height, theme, paper, sight } as const, slot, key };
    const known = slot.drawn.get(key);
    // The time has always moved on by when a picture arrives, so that alone is no reason to ask again at once.
    const old = known?.version !== this.version || (known.frame.timed && known.seen && known.time !== time);
    if (!sight.passing) this.#shown.set(seat, order);
    if (old && !(sight.passing && slot.frame)) slot.coming ??= this.#refresh(order);
    if (known) known.seen = true;
    const frame = known?.version === this.version ? known.frame : slot.frame;
    if (slot.coming) grid.expect(slot.coming, !frame);
    if (!frame) return [];
    pane.copyPane(new Pane(frame.grid));
    return frame.targets.map(({ area, move }) => ({ pane: pane.part(...area), move: move as Move }));
  }

  /** A picture that will be wanted after a tick or that seat's move. Asking for it at once saves a round trip. */
  foresee(time: number, seat = this.#shown.keys().next().value): Order | undefined {
    const order = this.#shown.get(seat);
    this.#shown.delete(seat);
    if (!order || order.slot.coming || order.slot.fault) return undefined;
    return { ...order, operation: { ...order.operation, sight: { ...order.operation.sight, time } } };
  }

  /** The frame shows the game as it is now. */
  deliver({ operation: { sight }, slot, key }: Order, frame: Frame): void {
    Object.setPrototypeOf(frame.grid, Grid.prototype);
    slot.frame = frame;
    this.prompts.set(sight.seat, frame.prompt);
    keepRecent(slot.drawn, key, { frame, version: this.version, time: sight.time, seen: false }, 4);
  }

  #slotFor(key: string): Slot {
    const slot = this.#slots.get(key) ?? { drawn: new Map() };
    return keepRecent(this.#slots, key, slot, MAX_SLOTS);
  }

  async #refresh(order: Order): Promise<void> {
    await this.fetch(order).catch((error) => (order.slot.fault = error));
    order.slot.coming = undefined;
  }
}

function keepRecent<Value>(map: Map<string, Value>, key: string, value: Value, most: number): Value {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value ?? "");
  return value;
}
