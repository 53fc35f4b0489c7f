// The host's settings. They are rows of the `facts` table, so they apply to every node and survive restarts.
import { coalesce } from "../../../base/coalesce.ts";
import { UsageFailure } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import { printable, quote, textWidth } from "../../../base/text.ts";
import { writeValue } from "../../../db/key-values.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

const TOPIC = "settings";
const PREFIX = "setting ";

/** The first choice of each setting is its default. */
export const CHOICES = {
  joining: ["anyone", "roster"],
  names: ["free", "filtered", "locked"],
  publishing: ["open", "approved", "off"],
  code: ["on", "off"],
} as const;

/** In the setting `games`, this word stands for all handed-in games. */
export const PLAYERS_GAMES = "games";

const WIDTHS = { title: 40, welcome: 500, games: 1000, words: 2000 };

export type HostSettings = { readonly [Key in keyof typeof WIDTHS]: string } & {
  readonly [Key in keyof typeof CHOICES]: (typeof CHOICES)[Key][number];
};

const DEFAULT_SETTINGS: HostSettings = {
  title: "ttycade",
  welcome: "",
  games: "all",
  joining: "anyone",
  names: "free",
  publishing: "open",
  code: "on",
  words: "",
};

export type SettingKey = keyof HostSettings;
export const SETTING_KEYS = Object.keys(DEFAULT_SETTINGS) as SettingKey[];

export async function readSettings(database: Database): Promise<HostSettings> {
  const keys = SETTING_KEYS.map((key) => PREFIX + key);
  const rows = await database.selectFrom("facts").selectAll().where("key", "in", keys).execute();
  return {
    ...DEFAULT_SETTINGS,
    ...Object.fromEntries(rows.map(({ key, value }) => [key.slice(PREFIX.length), value])),
  };
}

export function listOf(text: string): string[] {
  return [...new Set(text.split(",").map((item) => item.trim()))].filter(Boolean);
}

function checkGames(text: string, games: readonly string[], handedIn: ReadonlySet<string>): string {
  const ids = listOf(text.toLowerCase());
  const unknown = ids.find((id) => !games.includes(id) && !handedIn.has(id));
  if (ids.join() === "all" || (ids.length > 0 && unknown === undefined)) return ids.join();
  const cause = unknown === undefined ? "No game is named" : `There is no game ${quote(unknown)}`;
  throw new UsageFailure(`${cause}; give all, or some of ${games.join(",")}.`);
}

/** Validates a setting and returns it in its stored form. `games` lists the valid game IDs. */
export function checkSetting(
  key: string,
  typed: string,
  games: readonly string[],
  handedIn: ReadonlySet<string> = new Set(),
): Partial<HostSettings> {
  if (!Object.hasOwn(DEFAULT_SETTINGS, key))
    throw new UsageFailure(`There is no setting ${quote(key)}; the settings are ${SETTING_KEYS.join(", ")}.`);
  const value = printable(typed.normalize("NFC").replace(/\s+/g, " ").trim());
  const choices: readonly string[] | undefined = CHOICES[key as keyof typeof CHOICES];
  if (choices && !choices.includes(value))
    throw new UsageFailure(`The setting ${key} is one of ${choices.join(", ")}.`);
  const width = WIDTHS[key as keyof typeof WIDTHS] ?? Infinity;
  if (value.length > 8 * width || textWidth(value) > width)
    throw new UsageFailure(`The setting ${key} can be at most ${width} columns wide.`);
  return { [key]: key === "games" ? checkGames(value, games, handedIn) : value || DEFAULT_SETTINGS[key as SettingKey] };
}

export function changeSettings(store: Store, change: Partial<HostSettings>): Promise<void> {
  return store.write(
    async (database, announce) => {
      for (const [key, value] of Object.entries(change)) await writeValue(database, PREFIX + key, value);
      announce(TOPIC);
    },
    [TOPIC],
  );
}

/** This process's cache of the settings, for display. A write reads the settings afresh, inside its transaction. */
export class LiveSettings {
  current = DEFAULT_SETTINGS;
  /** The IDs of the handed-in games, which the catalog keeps up. */
  handedIn: ReadonlySet<string> = new Set();
  readonly changes = new Listeners();
  #started: Promise<void> | undefined;

  constructor(
    readonly store: Store,
    readonly closed: AbortSignal,
  ) {}

  readonly refresh = coalesce(async () => {
    const read = await this.store.read(readSettings);
    if (JSON.stringify(read) === JSON.stringify(this.current)) return;
    this.current = read;
    this.changes.emit();
  });

  /** Subscribes to changes, and resolves after the first attempt to load. */
  start(): Promise<void> {
    const follow = (): void => void this.refresh().catch(() => this.closed.aborted || setTimeout(follow, 1000).unref());
    if (!this.#started) this.store.bus.subscribe(TOPIC, follow, this.closed);
    this.#started ??= this.refresh().catch(follow);
    return this.#started;
  }

  isOpen(game: string): boolean {
    if (this.current.games === "all") return true;
    const open = listOf(this.current.games);
    return open.includes(game) || (this.handedIn.has(game) && open.includes(PLAYERS_GAMES));
  }
}
