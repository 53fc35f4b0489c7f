import type { Command } from "commander";
import { Failure, UsageFailure } from "../../../base/failure.ts";
import { ANSWER_TIME } from "../../../features/bots/store/client.ts";
import { wholeNumber } from "../../../features/commands/options.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Session } from "../../../session/session.ts";
import { ROUND_SECONDS } from "../arena/definition.ts";
import { SEATS } from "../arena/rules.ts";
import { rulesOption } from "../battle/support.ts";
import { chooseRound, parseSize, refuseSoloOptions } from "../choice.ts";
import { arenaPractice } from "./arena-match.ts";
import type { BotOptions } from "./bot.ts";
import { type Bot, openSnakeBots } from "./bot.ts";
import { BUILT_IN } from "./built-in.ts";
import { SoloPractice } from "./practice.ts";
import { watchPractice } from "./practice-screen.ts";
import type { Course } from "./run.ts";

export const parseGames = wholeNumber(1, 1_000_000);

async function soloOf(session: Session, options: BotOptions): Promise<[Bot, Course]> {
  const { bot: wanted = ["smart"], timeout, games: _games, json: _json, ...solo } = options;
  if (wanted.length > 1)
    throw new UsageFailure('Several bots can only play in "arcade snake battle" or "arcade snake arena".');
  const choice = await chooseRound(session, solo);
  const course = ("classic" in choice ? choice.classic : choice.level).setup;
  const [bot] = await openSnakeBots(session, wanted, timeout);
  return [bot as Bot, course];
}

export async function watchBot(session: Session, options: BotOptions): Promise<void> {
  const [bot, course] = await soloOf(session, options);
  await watchPractice(session, () => new SoloPractice(bot, course, options.seed ?? freshSeed()));
}

/** With `games`, a tournament without a screen. */
export async function botArena(session: Session, options: BotOptions & { readonly seconds?: number }): Promise<void> {
  const { bot: wanted = [], timeout, seconds = ROUND_SECONDS, games, seed, json } = options;
  if (wanted.length === 0 || wanted.length > SEATS) throw new UsageFailure(`Give --bot from 1 to ${SEATS} times.`);
  if (session.principal.limited)
    throw new Failure("Only somebody at the host's own command line can put bots in an arena.");
  const bots = await openSnakeBots(session, wanted, timeout);
  if (games === undefined && !json)
    return watchPractice(session, () => arenaPractice(session.services.store, bots, seconds, seed ?? freshSeed()));
  await (await import("./measure.ts")).runTournament(session, bots, seconds, {
    games: games ?? 10,
    seed: seed ?? 1,
    json,
  });
}

export function defineBotCommands(snake: Command, session: Session): void {
  snake
    .option(
      "--bot <name|url>",
      `let a bot play: ${BUILT_IN.join(", ")}, a player's, a file, or a Battlesnake server`,
      (bot, bots: string[] = []) => [...bots, bot],
    )
    .option("--timeout <ms>", `a bot's time to answer (usually ${ANSWER_TIME})`, wholeNumber(1, 600_000));
  snake
    .command("battle")
    .description("let one to eight bots play by Battlesnake's rules; --size is 11x11 by default")
    .addOption(rulesOption())
    .option("--games <n>", "play this many without a screen, with seeds from --seed on", parseGames)
    .option("--json", "print their results as JSON")
    .action(async (_options, command: Command) => {
      refuseSoloOptions(command, "size");
      await (await import("../battle/command.ts")).runBattle(session, command.optsWithGlobals());
    });
  if (session.principal.limited) return;
  snake
    .command("bot")
    .description("measure a bot without a screen; by default smart, on 30x30")
    .option("--games <n>", "how many, with seeds from --seed on", parseGames, 10)
    .option("--json", "print JSON")
    .option("--traces <file>", 'write the games for "arcade snake check"')
    .option("--replace", "replace that file if it exists")
    .action(async (_options, command: Command) => {
      const {
        traces,
        replace = false,
        ...options
      } = command.optsWithGlobals<BotOptions & { traces?: string; replace?: boolean }>();
      const placed = options.board ?? options.level ?? options.size;
      const [bot, course] = await soloOf(session, placed ? options : { ...options, size: parseSize("30x30") });
      const series = { games: options.games ?? 1, seed: options.seed ?? 1, json: options.json };
      await (await import("./measure.ts")).measure(
        session,
        bot,
        course,
        series,
        traces === undefined ? undefined : { path: traces, replace },
      );
    });
}
