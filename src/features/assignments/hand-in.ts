import type { Program } from "../../sandbox/sandbox.ts";
import { type BotEntry, handIn } from "../bots/hand-in.ts";
import type { BotRecord } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { insertHandIn, requireOpen } from "./store/hand-ins.ts";
import { duringTrial, trialKey } from "./store/trials.ts";

/** Makes the bot's next revision and, with an assignment's name, also the student's hand-in. A refusal stores neither. */
export async function handInFor(
  session: ArcadeSession,
  game: BotEntry,
  botName: string,
  program: Program,
  name: string | undefined,
): Promise<BotRecord> {
  if (name === undefined) return handIn(session, game, botName, program);
  const { principal, screens, services } = session;
  const handing = {
    name,
    time: Date.now(),
    playerId: (await principal.player()).id,
    game: game.id,
    timeZone: screens.terminal.timeZone,
  };
  const { id } = await services.store.read((database) => requireOpen(database, handing));
  const fingerprint = fingerprintOf(program);
  return duringTrial(services.store, trialKey(id, handing.playerId), () =>
    handIn(session, game, botName, program, (transaction, bot) => insertHandIn(transaction, handing, bot, fingerprint)),
  );
}
