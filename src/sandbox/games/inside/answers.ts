// A game can forge any answer of its harness, so each is checked here before the arcade sees it.

import * as z from "zod/mini";
import { clamp } from "../../../base/numbers.ts";
import { printable, truncate } from "../../../base/text.ts";
import { MAX_SEATS } from "../../../runtime/definition.ts";
import type { Applied } from "../messages.ts";

const MAX_MOVE = 4096;
const MAX_SCORE = 2_000_000_000;
/** The arcade's thread reads a message by recursion. */
const MAX_DEPTH = 200;

function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((part) => isTooDeep(part, room - 1));
}

export function parseAnswer(json: string): unknown {
  const answer = JSON.parse(json);
  if (json.length > 2 * MAX_DEPTH && isTooDeep(answer))
    throw new Error(`its answer is nested more than ${MAX_DEPTH} deep`);
  return answer;
}

const words = z.pipe(
  z.string(),
  z.transform((text) => truncate(printable(text.slice(0, 1000)), 200)),
);
export const MOVE = z
  .unknown()
  .check(z.refine((move) => (JSON.stringify(move) ?? "").length <= MAX_MOVE, "a move can have 4 KB"));

const MOVE_OR_NONE = z.pipe(
  MOVE,
  z.transform((move) => move ?? undefined),
);

export const ANSWERS = {
  view: z.unknown(),
  legal: z.array(MOVE),
  think: MOVE_OR_NONE,
  key: z.object({ move: z.optional(MOVE_OR_NONE), cursor: z.optional(z.string().check(z.maxLength(65_536))) }),
  verdict: z.tuple([words, words]),
};

const seat = z.int().check(z.gte(0), z.lt(MAX_SEATS));
const APPLIED = z.object({
  refusal: z.optional(words),
  status: z.object({
    turn: z.array(seat),
    since: z.int(),
    nextTick: z.nullable(z.number()),
    scores: z.optional(z.array(z.int().check(z.gte(0), z.lte(MAX_SCORE))).check(z.maxLength(MAX_SEATS))),
    result: z.optional(z.object({ winner: z.optional(seat), reason: z.optional(words) })),
  }),
});

/** The answer to a step at that time, in a match with that many seats. */
export function readApplied(answer: unknown, time: number, seats: number): Applied {
  const { status, refusal } = z.parse(APPLIED, answer);
  const { scores, result } = status;
  if ((result?.winner ?? 0) >= seats) throw new Error(`the winner must be one of the ${seats} seats`);
  if (scores && scores.length !== seats) throw new Error(`there must be a score for each of the ${seats} seats`);
  const turn = result ? [] : [...new Set(status.turn)].filter((one) => one < seats);
  const nextTick = result ? Infinity : Math.max(time + 1, Math.round(status.nextTick ?? Infinity));
  return { refusal, status: { turn, since: clamp(status.since, 0, time), nextTick, scores, result } };
}

export const DESCRIBED = z.object({ facts: z.record(z.string(), z.unknown()), functions: z.array(z.string()) });
