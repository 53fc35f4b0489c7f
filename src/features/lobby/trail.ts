// Records a player's choices in a game's lobbies, so that they can be replayed. Games need no code for this.
import type { Screens } from "../../session/screens.ts";
import type { MenuItem } from "../../ui/menu.ts";
import { digest } from "../maps/digest.ts";

/** More turns than any option has values. */
const MOST_TURNS = 100;

/** The choices in one lobby. They are stored as digests, since a label may be the name of a player's map. */
export interface TrailStep {
  readonly item: string;
  /** Each option's value, by its label. */
  readonly options: Readonly<Record<string, string>>;
}

type Work = () => Promise<unknown>;

interface Item extends MenuItem {
  readonly key?: string;
  readonly run?: Work;
}

/** The part of a lobby that a trail needs. */
export interface Junction {
  items(): readonly Item[];
  panel(): { readonly title: string; adjust?(step: 1): void } | undefined;
  /** Selects an item, and loads its panel. */
  select(index: number): Promise<void>;
}

interface Option {
  readonly label: string;
  readonly value: string;
  turn(): void;
}

function idOf({ key, label }: Item): string {
  return digest([key ?? label]);
}

/** A panel's title can be an option too. */
function optionsOf(junction: Junction): Option[] {
  const panel = junction.panel();
  return [...junction.items(), { label: "", detail: panel?.title, adjust: panel?.adjust }].flatMap(
    ({ label, detail = "", adjust }) =>
      adjust ? { label: digest([label]), value: digest([detail]), turn: () => adjust(1) } : [],
  );
}

const trails = new WeakMap<Screens, Trail>();

export class Trail {
  /** The steps that have led to where the player is now. */
  readonly taken: TrailStep[] = [];
  #ahead: readonly TrailStep[];

  /** Records the lobbies shown on these screens. The first lobbies replay the steps in `ahead` automatically. */
  constructor(screens: Screens, ahead: readonly TrailStep[] = []) {
    this.#ahead = ahead;
    trails.set(screens, this);
  }

  static of(screens: Screens): Trail | undefined {
    return trails.get(screens);
  }

  /** Stops replaying, so that the player chooses from here on. */
  arrive(): void {
    this.#ahead = [];
  }

  async take(junction: Junction, item: Item): Promise<void> {
    const options = Object.fromEntries(optionsOf(junction).map(({ label, value }) => [label, value]));
    this.taken.push({ item: idOf(item), options });
    try {
      await item.run?.();
    } finally {
      this.taken.pop();
      this.arrive();
    }
  }

  /**
   * Restores the next step's options in a lobby, and returns its item's action. If the item is gone, replaying stops.
   */
  async retrace(junction: Junction): Promise<Work | undefined> {
    const [step, ...rest] = this.#ahead;
    this.arrive();
    const indexOf = (): number => junction.items().findIndex((item) => idOf(item) === step?.item);
    if (!step || indexOf() < 0) return undefined;
    await junction.select(indexOf());
    // One option may limit the values of another, so those that were missed get a second try.
    for (const [label, wanted] of [...Object.entries(step.options), ...Object.entries(step.options)]) {
      const option = (): Option | undefined => optionsOf(junction).find((one) => one.label === label);
      const first = option()?.value;
      for (let turns = 0; turns < MOST_TURNS && first !== undefined && option()?.value !== wanted; turns++) {
        option()?.turn();
        if (label === digest([""])) await junction.select(indexOf());
        if (option()?.value === first) break;
      }
    }
    const item = junction.items()[indexOf()];
    if (!item?.run) return undefined;
    this.#ahead = rest;
    return () => this.take(junction, item);
  }
}
