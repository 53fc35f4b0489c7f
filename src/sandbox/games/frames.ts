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

/** The last pictures of one match. Drawing takes the newest at once, and asks for another if that is out of date. */
export class Frames {
  /** Rises whenever the game changes. */
  version = 0;
  readonly prompts = new Map<number | undefined, string | undefined>();
  readonly #slots = new Map<string, Slot>();

  /** `fetch` also gives the version that it has drawn. */
  constructor(private readonly fetch: (operation: DrawOperation) => Promise<[Frame, number]>) {}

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
    const known = slot.drawn.get(key);
    // The time has always moved on by when a picture arrives, so that alone is no reason to ask again at once.
    if (known?.version !== this.version || (known.seen && known.time !== time))
      slot.coming ??= this.#refresh(slot, key, { name: "draw", width, height, theme, paper, sight });
    if (known) known.seen = true;
    const frame = known?.version === this.version ? known.frame : slot.frame;
    if (slot.coming) grid.expect(slot.coming, !frame);
    if (!frame) return [];
    pane.copyPane(new Pane(frame.grid));
    return frame.targets.map(({ area, move }) => ({ pane: pane.part(...area), move: move as Move }));
  }

  #slotFor(key: string): Slot {
    const slot = this.#slots.get(key) ?? { drawn: new Map() };
    return keepRecent(this.#slots, key, slot, MAX_SLOTS);
  }

  async #refresh(slot: Slot, key: string, operation: DrawOperation): Promise<void> {
    const { seat, time } = operation.sight;
    try {
      const [sent, version] = await this.fetch(operation);
      const frame = { ...sent, grid: Object.setPrototypeOf(sent.grid, Grid.prototype) };
      slot.frame = frame;
      this.prompts.set(seat, frame.prompt);
      keepRecent(slot.drawn, key, { frame, version, time, seen: false }, 4);
    } catch (error) {
      slot.fault = error;
    }
    slot.coming = undefined;
  }
}

function keepRecent<Value>(map: Map<string, Value>, key: string, value: Value, most: number): Value {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value ?? "");
  return value;
}
