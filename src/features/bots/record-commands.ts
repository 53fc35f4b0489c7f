// The commands that read what is stored of one bot.

import type { Command } from "commander";
import { Failure, Missing } from "../../base/failure.ts";
import { listUpTo } from "../../base/listing.ts";
import { quote } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import { wholeNumber } from "../commands/options.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import { describeFault, type Fault, headingOf } from "./store/client.ts";
import { gamesOf } from "./store/games.ts";
import { KEPT, loadLog } from "./store/logs.ts";
import { type BotRecord, findBot, mayRead } from "./store/records.ts";
import { loadProgram } from "./store/revisions.ts";

async function findReadable({ principal, services }: Session, name: string): Promise<BotRecord> {
  const bot = await findBot(services.store, name);
  if (!mayRead(principal, bot))
    throw new Failure(`The code of ${quote(bot.name)}, and what it prints, are only for its owner and the moderators.`);
  return bot;
}

export function faultLine(fault: Fault): string {
  return `${fault.kind} on move ${fault.move}: ${describeFault(fault)}`;
}

async function printLog(session: Session, name: string, id: number, json: boolean): Promise<void> {
  const { console, principal, services } = session;
  const bot = await findReadable(session, name);
  const [game] = await gamesOf(services.store, bot, principal, { id });
  if (!game) throw new Missing(`${quote(bot.name)} has no game ${id}.`, `"arcade bot games" lists their numbers`);
  const log = await loadLog(services.store, id, game.seat);
  if (!log)
    throw new Missing(
      `The log of that game is not kept; a bot keeps ${KEPT.ladder} of the ladder, and ${KEPT.other} of other games.`,
    );
  if (json) return console.printJson({ ...game, ...log });
  console.print(`Game ${id}, against ${game.opponents.join(", ")}: a ${game.result}.`);
  for (const printed of log.output) console.writeCode(`\n${headingOf(printed)}\n${printed.text.trimEnd()}\n`);
  if (log.output.length === 0) console.print("It printed nothing.");
  if (log.traceback) console.writeCode(`\n${log.traceback.trimEnd()}\n`);
  if (game.fault) console.print(`\nFault: ${faultLine(game.fault)}.`);
}

export function defineRecordCommands(parent: Command, session: Session): void {
  const { console, principal, services } = session;
  parent
    .command("source")
    .description("print the code of one of your bots")
    .argument("<name>", "the bot")
    .option("--revision <n>", "an earlier one", wholeNumber(1, 1_000_000))
    .action(async (name: string, { revision }: { revision?: number }) => {
      const bot = await findReadable(session, name);
      if (bot.revision === 0) throw new Failure(`${quote(bot.name)} runs on its owner's machine, which has its code.`);
      const { source } = await loadProgram(services.store, { ...bot, revision: revision ?? bot.revision });
      // Its owner gets back every byte. In anybody else's terminal, the code stays text.
      if (bot.ownerId === principal.id && !console.canAsk) await console.printFile([source]);
      else console.writeCode(source);
    });
  const games = parent
    .command("games")
    .description("list a bot's games, the newest first")
    .argument("<name>", "the bot");
  defineLimitedCommand(games, console, {
    limit: { usual: 50, most: 1000 },
    async list(limit) {
      const bot = await findBot(services.store, games.args[0] ?? "");
      return listUpTo(limit, (count) => gamesOf(services.store, bot, principal, { limit: count }));
    },
    columns: {
      ID: ({ id }) => id,
      REVISION: ({ revision }) => revision ?? "",
      AGAINST: ({ opponents }) => opponents.join(", "),
      RESULT: ({ result }) => result,
      REPLAY: ({ replay }) => replay ?? "",
      FAULT: ({ fault }) => (fault ? faultLine(fault) : ""),
    },
    empty: "It has not played yet.",
  });
  parent
    .command("log")
    .description("print what one of your bots printed in a game, by move, and its traceback")
    .argument("<name>", "the bot")
    .argument("<id>", 'a number from "bot games"', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option("--json", "print JSON")
    .action((name: string, id: number, { json = false }: { json?: boolean }) => printLog(session, name, id, json));
}
