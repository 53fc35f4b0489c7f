import * as z from "zod/mini";
import { Failure } from "../../base/failure.ts";
import { printableJson, quote } from "../../base/text.ts";
import { finishAtOnce, finishInTimeSlices, type Steps } from "../../base/time-slices.ts";
import { checkShape, parseJson } from "../../formats/json.ts";
import { MEGABYTE } from "../../formats/text-file.ts";
import { MAX_SEED } from "../../game/random.ts";
import {
  FORMAT,
  FORMAT_VERSION,
  MAX_DURATION,
  MAX_MOVES,
  Playback,
  type Replay,
  replayDocument,
  type TimedMove,
} from "../../runtime/replay.ts";
import type { Mode } from "../catalog/mode.ts";
import { GameFault } from "../plugins/calls.ts";
import { replayJson } from "./store/replay-json.ts";

/** Enough for the largest map, which a replay carries with it. */
export const MAX_REPLAY_BYTES = 400 * MEGABYTE;

export interface Recording {
  readonly mode: Mode;
  readonly replay: Replay;
}

/** In pieces. */
export function* formatReplay(replay: Replay): Generator<string> {
  yield* replayJson(replayDocument(replay), printableJson);
  yield "\n";
}

export function parseReplay(text: string, name: string, modes: readonly Mode[]): Recording {
  return finishAtOnce(checking(parseJson(text, name), name, modes));
}

export function checkReplay(json: unknown, name: string, modes: readonly Mode[]): Promise<Recording> {
  return finishInTimeSlices(checking(json, name, modes));
}

function* checking(json: unknown, name: string, modes: readonly Mode[]): Steps<Recording> {
  const newer = new Failure(`${name} was made by a newer release of ttycade; upgrade ttycade to play it.`);
  if (!z.safeParse(z.object({ format: z.literal(FORMAT) }), json).success) {
    throw new Failure(`${name} is not a ttycade replay: it lacks "format": "${FORMAT}".`);
  }
  if (checkShape(z.object({ formatVersion: z.int().check(z.gte(1)) }), json, name).formatVersion > FORMAT_VERSION)
    throw newer;
  const { rules, version } = checkShape(z.object({ rules: z.string(), version: z.int().check(z.gte(1)) }), json, name);
  const known = modes.filter((candidate) => candidate.rules.id === rules);
  if (known.length === 0)
    throw new Failure(
      `${name} is a replay of ${quote(rules)}, which this release does not have; it needs --plugin with version ${version} of that game.`,
    );
  const mode = known.find((candidate) => candidate.rules.version === version);
  const plugin = known.find((candidate) => "plugin" in candidate);
  if (!mode && plugin)
    throw new Failure(
      `${name} needs version ${version} of the game ${quote(rules)}, and this arcade has version ${plugin.rules.version}.`,
    );
  if (!mode) throw newer;

  const time = z.int().check(z.gte(0), z.lte(MAX_DURATION));
  const seed = z.int().check(z.gte(0), z.lte(MAX_SEED));
  const list = z.custom<unknown[]>(Array.isArray, "expected an array").check(z.maxLength(MAX_MOVES));
  const body = checkShape(z.object({ setup: mode.setupShape, seed, duration: time, moves: list }), json, name);
  const timedMove = z.tuple([time, mode.moveShape]);
  const moves: TimedMove<unknown>[] = [];
  for (const [index, entry] of body.moves.entries()) {
    const move = checkShape(timedMove, entry, name, ["moves", String(index)]);
    if (move[0] < (moves.at(-1)?.[0] ?? 0) || move[0] > body.duration)
      throw new Failure(`In ${name}, "moves.${index}" is out of time order.`);
    moves.push(move);
    if (index % 100 === 0) yield;
  }
  return { mode, replay: { ...body, rules, version, moves } };
}

/** Plays a replay from elsewhere to its end, and refuses it if the rules would not have let that game happen. */
export function verifyReplay({ mode, replay }: Recording, name: string): void {
  let playback: Playback<unknown, unknown, unknown>;
  try {
    playback = new Playback(mode.rules, replay);
  } catch (error) {
    throw error instanceof Failure && !(error instanceof GameFault)
      ? new Failure(`In ${name}, "setup" is wrong: ${error.message}`)
      : error;
  }
  playback.seek(replay.duration);
  if (playback.refused !== undefined) throw new Failure(`In ${name}, "moves.${playback.refused}" breaks the rules.`);
}
