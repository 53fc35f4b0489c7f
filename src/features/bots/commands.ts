import { type Command, Option } from "commander";
import { readExample } from "../../base/assets.ts";
import { Failure } from "../../base/failure.ts";
import { listUpTo } from "../../base/listing.ts";
import { quote } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import type { BotSupport } from "./bot-support.ts";
import { enterBot } from "./enter-command.ts";
import { enterLine } from "./ssh-lines.ts";
import { removeBot } from "./store/ownership.ts";
import { findBot, listBots } from "./store/records.ts";

export function defineBotCommands(program: Command, session: ArcadeSession): void {
  const { console, principal, services } = session;
  const games = session.games.filter(({ bots }) => bots);
  const gameOption = (): Option =>
    new Option("--game <game>", "what it plays").choices(games.map(({ id }) => id)).makeOptionMandatory();
  const gameOf = (wanted: string): GameEntry => games.find(({ id }) => id === wanted) as GameEntry;
  const bot = program
    .command("bot")
    .description("enter a bot that runs on your own machine, and list the entered ones");
  bot
    .command("starter")
    .description('print a small whole bot, to save as bot.mjs and start with "node bot.mjs"')
    .addOption(gameOption())
    .action(({ game }: { game: string }) => console.write(readExample((gameOf(game).bots as BotSupport).starter)));
  bot
    .command("enter")
    .description("let the arcade reach your bot through this ssh connection, and show its results")
    .argument("<name>", "its name, which stays yours")
    .addOption(gameOption())
    .option("--event <event>", "a contest for it to join")
    .addHelpText(
      "after",
      () => `\nWith your bot on port 8000:\n  ${enterLine(services, { name: "NAME", game: "GAME" })}`,
    )
    .action((name: string, { game, event }: { game: string; event?: string }) =>
      enterBot(session, name, gameOf(game), event),
    );
  const list = bot
    .command("list")
    .description("list the entered bots: yours, then those that are online, then the rest");
  defineLimitedCommand(list, console, {
    limit: { usual: 100, most: 1000 },
    list(limit) {
      const open = openGames(session).map(({ id }) => id);
      return listUpTo(limit, (count) => listBots(services.store, open, principal.id, count));
    },
    toJson: ({ name, owner, game, online }) => ({ name, owner, game, online }),
    columns: {
      NAME: ({ name }) => name,
      OWNER: ({ owner }) => owner,
      GAME: ({ game }) => game,
      STATUS: ({ online }) => (online ? "online" : "offline"),
    },
    empty: "No bots have been entered.",
  });
  bot
    .command("remove")
    .description("give up one of your bots and its name; its results stay")
    .argument("<name>", "the bot")
    .action(async (name: string) => {
      const found = await findBot(services.store, name);
      if (principal.limited && found.ownerId !== principal.id)
        throw new Failure(`${quote(found.name)} belongs to ${quote(found.owner)}.`);
      await removeBot(services.store, found);
      console.print(`Removed ${quote(found.name)}.`);
    });
}
