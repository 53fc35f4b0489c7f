// Turns what a teacher types into an assignment.

import { parseTime } from "../../base/dates.ts";
import { UsageFailure } from "../../base/failure.ts";
import { printableLines, quote } from "../../base/text.ts";
import { checkName } from "../accounts/store/names.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { botNamed } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { listedGames } from "../catalog/game-entry.ts";
import type { GoalRow, NewAssignment } from "./store/assignments.ts";

const MOST = { name: 60, goals: 10, games: 100, points: 1000, instructions: 1000 };

export interface CreateOptions {
  readonly game: string;
  readonly due: string;
  readonly goal: readonly string[];
  readonly instructions?: string;
}

/** A day alone is due at its end. */
export function parseDeadline(text: string): number {
  return parseTime(text, "23:59:59.999");
}

export async function parseGoal({ services }: ArcadeSession, game: BotEntry, text: string): Promise<GoalRow> {
  const [, against, ...numbers] = /^(.+):(\d{1,9})\/(\d{1,9})=(\d{1,9}(?:\.\d\d?)?)$/.exec(text.trim()) ?? [];
  const [wins = 0, games = 0, points = 0] = numbers.map(Number);
  const refuse = (why: string): UsageFailure => new UsageFailure(`The goal ${quote(text)} ${why}.`);
  if (!against) throw refuse("is not BOT:WINS/GAMES=POINTS, such as random:9/10=4");
  if (wins > games) throw refuse("asks for more wins than games");
  if (wins === 0) throw refuse("asks for no win");
  if (games > MOST.games) throw refuse(`has more than ${MOST.games} games`);
  if (points > MOST.points) throw refuse(`has more than ${MOST.points} points`);
  if (game.bots.builtIn.includes(against)) return { level: against, bot_id: null, revision: 0, wins, games, points };
  const bot = await botNamed(services.store, against);
  if (bot?.game !== game.id)
    throw refuse(
      `has an unknown opponent; ${game.title} has ${game.bots.builtIn.join(", ")}, and the bots on its ladder`,
    );
  if (bot.revision === 0)
    throw refuse("has an opponent that runs on its owner's machine; only a handed-in bot is always the same");
  return { level: null, bot_id: bot.id, revision: bot.revision, wins, games, points };
}

export function checkAssignmentName(text: string): string {
  return checkName(text, "homework", MOST.name);
}

export async function newAssignment(
  session: ArcadeSession,
  name: string,
  options: CreateOptions,
): Promise<NewAssignment> {
  const games = session.catalog.public.filter(takesBots);
  const game = games.find(({ id }) => id === options.game);
  const ids = listedGames(games).map(({ id }) => id);
  if (!game)
    throw new UsageFailure(
      `The game ${quote(options.game)} is not a public one that takes bots, such as ${ids.join(" or ")}.`,
    );
  const instructions = printableLines(options.instructions ?? "")
    .replace(/\s+/g, " ")
    .trim();
  if (instructions.length > MOST.instructions)
    throw new UsageFailure(`The instructions can be at most ${MOST.instructions} characters long.`);
  if (options.goal.length > MOST.goals) throw new UsageFailure(`An assignment can have at most ${MOST.goals} goals.`);
  const goals: GoalRow[] = [];
  for (const text of options.goal) goals.push(await parseGoal(session, game, text));
  const { version, source = null } = game.bots.definition;
  return {
    name: checkAssignmentName(name),
    game: game.id,
    version,
    source,
    terms: JSON.stringify(game.bots.terms),
    instructions,
    due: parseDeadline(options.due),
    goals,
  };
}
