// Handing in a bot: its code is tried first, and stored only if it makes a move.

import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { closedGame } from "../catalog/closed-games.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { requireCodeAllowed } from "../code/store/sources.ts";
import { tryOut } from "./bot-match.ts";
import type { BotSupport } from "./bot-support.ts";
import { openProgram } from "./open-bot.ts";
import { describeFault } from "./store/client.ts";
import { checkBotName, handInBot, requireName, type WithRevision } from "./store/ownership.ts";
import type { BotRecord } from "./store/records.ts";

export type BotEntry = GameEntry & { readonly bots: BotSupport };

export function takesBots(game: GameEntry): game is BotEntry {
  return game.bots !== undefined;
}

/** Makes the next revision of the player's bot of that name. */
export async function handIn(
  session: ArcadeSession,
  game: BotEntry,
  typed: string,
  program: Program,
  also?: WithRevision,
): Promise<BotRecord> {
  const { principal, services, signal } = session;
  const name = checkBotName(typed, game.bots.builtIn);
  await services.settings.start();
  const closed = principal.limited && closedGame(services, game);
  if (closed) throw closed;
  const { id: ownerId } = await principal.player();
  const known = await services.store.read(async (database) => {
    await requireCodeAllowed(database);
    return requireName(database, ownerId, name, game.id);
  });
  const bot = openProgram(session, game.bots, name, program);
  await tryOut(game.bots, bot, signal);
  const { fault } = bot.game;
  if (fault) {
    const stays = known?.revision ? ` Revision ${known.revision} stays in use.` : "";
    throw new Failure(
      `${quote(name)} was not handed in, since it failed a trial move: ${describeFault(fault)}.${stays}`,
    );
  }
  return handInBot(services.store, { ownerId, name, game: game.id }, program, also);
}
