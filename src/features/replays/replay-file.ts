import * as z from "zod/mini";
import { onAbort } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { printableJson, quote } from "../../base/text.ts";
import { finishInTimeSlices, type Steps } from "../../base/time-slices.ts";
import { checkShape } from "../../formats/json.ts";
import { MEGABYTE } from "../../formats/text-file.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { asPlayed, GameFault, leastSeats, mostSeats } from "../../runtime/definition.ts";
import type { Replay, TimedEntry } from "../../runtime/log.ts";
import { FORFEITS, FORMAT, FORMAT_VERSION, MAX_DURATION, MAX_MOVES, replayDocument } from "../../runtime/log.ts";
import { optionsShape } from "../../runtime/options.ts";
import { Playback } from "../../runtime/playback.ts";
import { maxSeedOf } from "../../runtime/seed.ts";
import { replayJson } from "./store/replay-json.ts";

/** Enough for the largest map, which a replay carries with it. */
export const MAX_REPLAY_BYTES = 400 * MEGABYTE;

export interface Recording {
  readonly game: GameDefinition;
  readonly replay: Replay;
}

/** In pieces. */
export function* formatReplay(replay: Replay): Generator<string> {
  yield* replayJson(replayDocument(replay), printableJson);
  yield "\n";
}

/** A game from outside is taken as it was when the replay was played. */
export async function checkReplay(json: unknown, name: string, games: readonly GameDefinition[]): Promise<Recording> {
  const head = z.safeParse(z.object({ rules: z.string(), version: z.int(), ...ORIGIN }), json).data;
  const newest = games.find(({ id, revise }) => revise && id === head?.rules);
  if (!head || !newest) return finishInTimeSlices(checking(json, name, games));
  const game = await asPlayed(newest, head);
  return finishInTimeSlices(checking({ ...(json as object), version: game.version }, name, [game]));
}

const NAME = z.string().check(z.maxLength(200));

const ORIGIN = { source: z.optional(NAME), date: z.optional(z.int()) };

function setupShapeOf(game: GameDefinition): z.ZodMiniType<object> {
  const own = (game.setupShape ?? optionsShape(game)) as z.ZodMiniType<object>;
  if (mostSeats(game) === 1) return own;
  const names = z.array(NAME).check(z.minLength(game.join ? 0 : leastSeats(game)), z.maxLength(mostSeats(game)));
  const clock = z.optional(z.int().check(z.gte(0)));
  return z.intersection(
    own,
    z.object({ clock, names: leastSeats(game) === 1 && !game.botsOnly ? z.optional(names) : names }),
  );
}

/** The forms that `readEntry` takes. */
function entryShapeOf(game: GameDefinition, seated: boolean): z.ZodMiniType {
  const move = game.moveShape ?? z.custom((given) => given !== null && given !== undefined);
  if (!seated) return move;
  const seat = z.int().check(z.gte(0), z.lt(mostSeats(game)));
  return z.union([
    game.bareMoves ? move : z.tuple([seat, move]),
    z.object({ ending: z.enum(FORFEITS), seat }),
    z.object({ seat, name: NAME }),
    z.object({ after: z.int(), move }),
  ]);
}

function* checking(json: unknown, name: string, games: readonly GameDefinition[]): Steps<Recording> {
  const newer = new Failure(`${name} was made by a newer release of ttycade; upgrade ttycade to play it.`);
  if (!z.safeParse(z.object({ format: z.literal(FORMAT) }), json).success) {
    throw new Failure(`${name} is not a ttycade replay: it lacks "format": "${FORMAT}".`);
  }
  if (checkShape(z.object({ formatVersion: z.int().check(z.gte(1)) }), json, name).formatVersion > FORMAT_VERSION)
    throw newer;
  const { rules, version } = checkShape(z.object({ rules: z.string(), version: z.int().check(z.gte(1)) }), json, name);
  const known = games.filter((candidate) => candidate.id === rules);
  if (known.length === 0)
    throw new Failure(
      `${name} is a replay of ${quote(rules)}, which this release does not have; it needs --plugin with version ${version} of that game.`,
    );
  const game = known.find((candidate) => candidate.version === version);
  const plugin = known.find((candidate) => candidate.source);
  if (!game && plugin)
    throw new Failure(
      `${name} needs version ${version} of the game ${quote(rules)}, and this arcade has version ${plugin.version}.`,
    );
  if (!game) throw newer;

  const time = z.int().check(z.gte(0), z.lte(MAX_DURATION));
  const seed = z.int().check(z.gte(0), z.lte(maxSeedOf(game)));
  const list = z.custom<unknown[]>(Array.isArray, "expected an array").check(z.maxLength(MAX_MOVES));
  const revisions = z.optional(z.array(z.nullable(z.int().check(z.gte(1)))).check(z.maxLength(mostSeats(game))));
  const body = checkShape(
    z.object({ setup: setupShapeOf(game), revisions, seed, ...ORIGIN, duration: time, moves: list }),
    json,
    name,
  );
  const timedMove = z.tuple([time, entryShapeOf(game, "names" in body.setup)]);
  const moves: TimedEntry[] = [];
  for (const [index, entry] of body.moves.entries()) {
    const move = checkShape(timedMove, entry, name, ["moves", String(index)]);
    if (move[0] < (moves.at(-1)?.[0] ?? 0) || move[0] > body.duration)
      throw new Failure(`In ${name}, "moves.${index}" is out of time order.`);
    moves.push(move);
    if (index % 100 === 0) yield;
  }
  return { game, replay: { ...body, rules, version, moves } };
}

/** Plays a replay from elsewhere to its end, and refuses it if the rules would not have let that game happen. */
export async function verifyReplay({ game, replay }: Recording, name: string, signal: AbortSignal): Promise<void> {
  let playback: Playback;
  try {
    playback = new Playback(game, replay);
  } catch (error) {
    throw error instanceof Failure && !(error instanceof GameFault)
      ? new Failure(`In ${name}, "setup" is wrong: ${error.message}`)
      : error;
  }
  onAbort(signal, () => playback.match.instance.close?.());
  // Unlike seeking, this throws a fault of the game.
  await playback.seek(replay.duration).match.advance(replay.duration);
  if (playback.refused !== undefined) throw new Failure(`In ${name}, "moves.${playback.refused}" breaks the rules.`);
}
