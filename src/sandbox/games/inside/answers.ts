// A game can forge any answer of its harness, so each is checked here before the arcade sees it.

import * as z from "zod/mini";
import { truncate } from "../../../base/text.ts";
import { MAX_SEATS } from "../../../runtime/definition.ts";
import type { Applied } from "../messages.ts";

const MAX_MOVE = 4096;
const MAX_SCORE = 2_000_000_000;

const words = z.pipe(
  z.string(),
  z.transform((text) => truncate(text.slice(0, 1000), 200)),
);
export const MOVE = z
  .unknown()
  .check(z.refine((move) => (JSON.stringify(move) ?? "").length <= MAX_MOVE, "a move can have 4 KB"));

export const ANSWERS = {
  view: z.unknown(),
  legal: z.array(MOVE),
  think: z.pipe(
    MOVE,
    z.transform((move) => move ?? undefined),
  ),
  key: z.object({ move: z.optional(MOVE), cursor: z.optional(z.string().check(z.maxLength(65_536))) }),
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
  const turn = result ? [] : [...new Set(status.turn)].filter((one) => one < seats);
  const nextTick = result ? Infinity : Math.max(time + 1, Math.round(status.nextTick ?? Infinity));
  return { refusal, status: { turn, since: Math.min(status.since, time), nextTick, scores, result } };
}

export const DESCRIBED = z.object({ facts: z.record(z.string(), z.unknown()), functions: z.array(z.string()) });
