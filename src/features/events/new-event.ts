import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { isDuel, leastSeats, mostSeats } from "../../runtime/definition.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { ownerOfMap } from "../maps/store/maps.ts";
import type { EventGame } from "./event-game.ts";
import type { FormatName } from "./store/formats/formats.ts";
import { checkEventName, createEvent } from "./store/lifecycle.ts";

export const DEFAULTS = { minutes: 10, grace: 120, break: 15 };
/** A bot needs no rest. */
export const BOT_DEFAULTS = { ...DEFAULTS, break: 5 };

export interface EventOptions {
  readonly game: string;
  readonly bots?: boolean;
  readonly format?: FormatName;
  readonly rounds?: number;
  readonly minutes?: number;
  /** Seconds. */
  readonly grace?: number;
  readonly break?: number;
}

/** Those for people, or those for bots. */
export function eventGamesOf(games: readonly GameEntry[], bots = false): EventGame[] {
  return games.flatMap((game) => (game.draft ? [] : bots ? game.bots?.event : game.events) ?? []);
}

export function findEventGame(games: readonly GameEntry[], { game: id, bots }: EventOptions): EventGame {
  const all = eventGamesOf(games, bots);
  const game = all.find((one) => one.id === id);
  if (game) return game;
  if (eventGamesOf(games, true).some((one) => one.id === id))
    throw new UsageFailure(`Only bots play ${id}; add --bots.`);
  const own = games.find((one) => one.id === id)?.handedIn;
  if (own?.status === "waiting")
    throw new UsageFailure(`${quote(id)} waits for approval; "admin approve game ${id}" gives it.`);
  if (own?.status === "private") throw new UsageFailure(`The author of ${quote(id)} has not published it yet.`);
  const published = games.some(({ handedIn, draft }) => handedIn && !draft) ? " and those in the gallery" : "";
  const outside = bots ? "" : ", and an outside game needs --plugin here as it does for serve";
  throw new UsageFailure(
    `No event ${bots ? "for bots " : ""}can be held in ${quote(id)}; the games are ${eventGamesOf(
      listedGames(games),
      bots,
    )
      .map((one) => one.id)
      .join(", ")}${published}${outside}.`,
  );
}

/** The first is the default. */
export function formatsFor(game: GameDefinition): FormatName[] {
  if (isDuel(game)) return ["swiss", "knockout", "round-robin"];
  const alone = leastSeats(game) === 1 && !game.botsOnly;
  return [...(mostSeats(game) > 1 ? ["heats" as const] : []), ...(alone ? ["scores" as const] : [])];
}

/** `own` has the values of the game's own options. Returns the name and format that the event got, and whose map it has. */
export async function makeEvent(
  session: ArcadeSession,
  typed: string,
  options: EventOptions,
  own: object,
): Promise<{ name: string; format: FormatName; mapOwner: number | null }> {
  const name = checkEventName(typed);
  const game = findEventGame(session.games, options);
  const { definition, setup, map } = await game.prepare(session, own as never);
  const formats = formatsFor(definition);
  const defaults = options.bots ? BOT_DEFAULTS : DEFAULTS;
  const format = options.format ?? (formats[0] as FormatName);
  if (!formats.includes(format))
    throw new UsageFailure(`${game.title} cannot be played as ${format}; give --format ${formats.join(" or ")}.`);
  if (options.rounds !== undefined && format !== "swiss")
    throw new UsageFailure(`Only swiss takes --rounds; in ${format} they follow from the entrants.`);
  if (options.minutes !== undefined && format !== "scores")
    throw new UsageFailure(`Only scores takes --minutes; ${format} lasts until its games are played.`);
  const mapOwner = map === undefined ? null : await ownerOfMap(session.services.store, game.id, map);
  await createEvent(session.services.store, {
    name,
    format,
    setup,
    map_name: map ?? null,
    map_owner_id: mapOwner,
    game: game.id,
    title: game.title,
    bots: Number(options.bots ?? false),
    rules: definition.id,
    group_size: mostSeats(definition),
    rounds: options.rounds ?? null,
    duration: Math.round(60_000 * (options.minutes ?? defaults.minutes)),
    grace: 1000 * (options.grace ?? defaults.grace),
    break_time: 1000 * (options.break ?? defaults.break),
  });
  return { name, format, mapOwner };
}
