// Plays one game of a hand-in. All that either bot sees follows from the assignment and the game's number, so the same code
// gets the same games, whoever has handed it in and whenever it is played.

import { createHmac } from "node:crypto";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { StoreFailure } from "../../db/backend.ts";
import { asPlayed, leastSeats } from "../../runtime/definition.ts";
import { pointsFor } from "../../runtime/outcome.ts";
import { maxSeedOf } from "../../runtime/seed.ts";
import type { Services } from "../../session/services.ts";
import { type Contender, clientOf, finishedBotMatch, playBotMatch } from "../bots/bot-match.ts";
import { takesBots } from "../bots/hand-in.ts";
import { BotClient, describeFault } from "../bots/store/client.ts";
import { protocolOf } from "../bots/store/protocol.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import { type SandboxUse, sandboxConnection } from "../bots/store/sandbox-connection.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { Assignment, Goal } from "./store/assignments.ts";
import type { PlayedSlot, Slot, Work } from "./store/goal-games.ts";

/** A game that goes wrong through no fault of the student's is played this often before it is void. */
const TRIES = 3;
const DAY = 86_400_000;

export interface Fixture {
  readonly game: GameEntry;
  readonly assignment: Assignment;
  readonly work: Work;
  readonly slot: Slot;
  readonly use: SandboxUse;
}

type Verdict = Pick<PlayedSlot, "result" | "trouble" | "match">;

function seedOf({ assignment, work, slot }: Fixture, most: number): number {
  const text = `${work.marking ? `marking ${work.seedSet}` : "practice"} ${slot.goal} ${slot.number}`;
  return Number(createHmac("sha256", assignment.secret).update(text).digest().readBigUInt64BE() % BigInt(most + 1));
}

async function playOnce(
  { store, bots }: Services,
  fixture: Fixture,
  goal: Goal,
  signal: AbortSignal,
): Promise<Verdict> {
  const { game, assignment, work, slot, use } = fixture;
  if (!takesBots(game)) throw new Failure(`${game.title} no longer takes bots.`);
  const definition = await asPlayed(game.bots.definition, { ...assignment, source: assignment.source ?? undefined });
  // Only the student's seat names its bot, so the opponent's owner cannot see the game.
  const open = (name: string, bot: number, revision: number, known = false): BotClient => {
    const line = sandboxConnection(bots.sandbox, () => loadProgram(store, { id: bot, name, revision }), use, signal);
    return new BotClient(
      name,
      { ...line, who: known ? { bot, revision } : undefined },
      protocolOf(definition).moveTime,
    );
  };
  const seats = Math.max(2, leastSeats(definition));
  const seat = slot.number % seats;
  const contenders = Array.from({ length: seats }, (_, index): Contender => {
    if (index === seat) return open("student", work.botId, work.revision, true);
    return goal.bot_id === null ? goal.against : open("opponent", goal.bot_id, goal.revision);
  });
  const lineup = {
    support: { ...game.bots, definition },
    terms: JSON.parse(assignment.terms),
    contenders,
    seed: seedOf(fixture, maxSeedOf(definition)),
    date: assignment.created_at - (assignment.created_at % DAY),
  };
  const played = await playBotMatch(lineup, signal);
  const match = await finishedBotMatch(played, contenders);
  const { outcome } = played;
  const [fault] = contenders.flatMap((one, index) => (index === seat ? [] : (clientOf(one)?.game.fault ?? [])));
  if (fault) return { result: "void", trouble: `The opponent ${quote(goal.against)} failed: ${describeFault(fault)}.` };
  if (!outcome || outcome.ending === "abandoned") return { result: "draw", match };
  const points = pointsFor(outcome, seat);
  return { result: points === 1 ? "win" : points === 0 ? "loss" : "draw", match };
}

/** Throws only if the database fails or the signal aborts. */
export async function playGoalGame(services: Services, fixture: Fixture, signal: AbortSignal): Promise<PlayedSlot> {
  const goal = fixture.assignment.goals[fixture.slot.goal] as Goal;
  for (let tries = 1; ; tries++) {
    const verdict = await playOnce(services, fixture, goal, signal).catch((error: unknown): Verdict => {
      if (signal.aborted || error instanceof StoreFailure) throw error;
      if (tries === TRIES) services.store.logFault(error);
      return {
        result: "void",
        trouble: error instanceof Failure ? error.message : "The arcade failed; its log says why.",
      };
    });
    if (verdict.result !== "void" || tries === TRIES) return { ...fixture.slot, revision: goal.revision, ...verdict };
  }
}
