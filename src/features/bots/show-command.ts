import type { Command } from "commander";
import { formatTable } from "../../formats/table.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { describeBot, describePlace, describeResults, gameOfBot, loadOverview, type Overview } from "./overview.ts";
import { faultLine } from "./record-commands.ts";
import { botRoute } from "./route.ts";
import { findBot } from "./store/records.ts";

const PRINTED_GAMES = 10;

function formatOverview(overview: Overview): string {
  const table = (headings: string[], rows: (string | number)[][]): string[] =>
    rows.length > 0 ? [formatTable(headings, rows)] : [];
  return [
    [overview.bot.name, describeBot(overview), describePlace(overview), describeResults(overview)].join("\n"),
    ...table(
      ["REVISION", "LANGUAGE", "DATE", "RATING"],
      overview.revisions.map(({ revision, language, time, rating }) => [
        revision,
        language,
        new Date(time).toISOString().slice(0, 10),
        rating ?? "",
      ]),
    ),
    ...table(
      ["GAME", "AGAINST", "RESULT", "REPLAY", "FAULT"],
      overview.games
        .slice(0, PRINTED_GAMES)
        .map(({ id, opponents, result, replay, fault }) => [
          id,
          opponents.join(", "),
          result,
          replay ?? "",
          fault ? faultLine(fault) : "",
        ]),
    ),
  ].join("\n\n");
}

export function defineShowCommand(parent: Command, session: ArcadeSession): void {
  const { console, principal, services } = session;
  parent
    .command("show")
    .description("open a bot's screen or, without a terminal, print its place, revisions and latest games")
    .argument("<name>", "the bot")
    .option("--json", "print JSON")
    .action(async (name: string, { json }: { json?: boolean }) => {
      const bot = await findBot(services.store, name);
      if (console.canAsk && !json) return session.openRoute(session, botRoute(bot.id));
      const overview = await loadOverview(services.store, gameOfBot(openGames(session), bot), bot, principal);
      if (!json) return console.print(formatOverview(overview));
      const { standing = null, history, games } = overview;
      const revisions = overview.revisions.map((one) => ({ ...one, time: new Date(one.time).toISOString() }));
      console.printJson({ name: bot.name, owner: bot.owner, game: bot.game, standing, history, revisions, games });
    });
}
