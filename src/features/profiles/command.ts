import type { Command } from "commander";
import { formatTable } from "../../formats/table.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { describeStreak, formatRank, loadProfile, MEDAL_NAMES, type Profile } from "./profile.ts";

function formatProfile({ name, streak, bests, ratings, medals, replays }: Profile): string {
  const table = (headings: string[], rows: (string | number)[][]): string[] =>
    rows.length > 0 ? [formatTable(headings, rows)] : [];
  return [
    `${name}\n${describeStreak(streak)}`,
    ...table(
      ["BEST IN", "SCORE", "RANK", "REPLAY"],
      bests.map(({ title, score, rank, replay }) => [title, score, formatRank(rank), replay]),
    ),
    ...table(
      ["RATED IN", "RATING", "RANK", "WINS", "DRAWS", "LOSSES"],
      ratings.map(({ title, rating, rank, wins, draws, losses }) => [
        title,
        rating,
        formatRank(rank),
        wins,
        draws,
        losses,
      ]),
    ),
    ...table(
      ["EVENT", "MEDAL"],
      medals.map(({ event, rank }) => [event, MEDAL_NAMES[rank - 1] ?? ""]),
    ),
    ...table(
      ["PLAYED", "RESULT", "DATE", "REPLAY"],
      replays.map(({ title, result, time, replay }) => [title, result, time.slice(0, 10), replay]),
    ),
  ].join("\n\n");
}

export function defineProfileCommand(program: Command, session: ArcadeSession): void {
  program
    .command("profile")
    .description("print a player's bests, ratings, daily streak, medals and latest games")
    .argument("[name]", "the player (default: you)")
    .option("--json", "print JSON")
    .action(async (name: string | undefined, { json }: { json?: boolean }) => {
      const who = name ?? (await session.principal.player()).id;
      const profile = await loadProfile(session.services.store, who, openGames(session));
      if (json) session.console.printJson(profile);
      else session.console.print(formatProfile(profile));
    });
}
