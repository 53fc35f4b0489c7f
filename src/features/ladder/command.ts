import type { Command } from "commander";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { keepToOpen } from "../catalog/closed-games.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { findLadderGame, ladderOf } from "./ladders.ts";
import { standingsOf } from "./store/standings.ts";

export function defineLadderCommand(program: Command, session: ArcadeSession): void {
  const command = program
    .command("ladder")
    .description("rank the bots of a game, the best first")
    .argument("<game>", "such as connect4 or snake");
  defineTableCommand(command, session.console, {
    items() {
      const game = findLadderGame(session.games, command.args[0] ?? "");
      keepToOpen(session, game, session.end, session.signal);
      return session.services.store.read((database) => standingsOf(database, ladderOf(game)));
    },
    columns: {
      RANK: ({ rank }) => rank,
      BOT: ({ name }) => name,
      OWNER: ({ owner }) => owner ?? "(built in)",
      RATING: ({ owner, rating, games, uncertainty }) =>
        owner === null ? rating : games === 0 ? "" : `${rating} ±${uncertainty}`,
      GAMES: ({ games }) => games,
    },
    empty: "",
  });
}
