import type { Game } from "../../play/game.ts";
import { parseSeed } from "../../play/options.ts";
import { playRounds, requireSaved } from "../../play/solo.ts";
import { soloLobby } from "../../play/solo-lobby.ts";
import { optionItem } from "../../ui/menu.ts";
import { BOARDS } from "./boards.ts";
import { classicMode, classicRound } from "./mode.ts";
import { snakePreview } from "./preview.ts";

export const snake: Game = {
  id: "snake",
  title: "Snake",
  tagline: "Eat, grow, and never bite yourself.",
  color: "green",
  modes: [classicMode],
  preview: snakePreview,

  open(session) {
    let [board] = BOARDS;
    let grows = true;
    return soloLobby(
      session,
      snake,
      classicMode,
      () => classicRound(grows, board?.board),
      () => [
        {
          ...optionItem(
            "Board",
            BOARDS,
            board,
            (next) => (board = next),
            (value) => value?.name ?? "",
          ),
          apart: true,
        },
        optionItem(
          "Snake grows",
          [true, false],
          grows,
          (next) => (grows = next),
          (value) => (value ? "yes" : "no"),
        ),
      ],
    );
  },

  define(command, session) {
    command
      .option("--board <string>", "play on this board, such as 'B3x9|W9|W1S1E6W1|W9'")
      .option("--seed <n>", "the same seed gives the same food", parseSeed)
      .action(async ({ board, seed }: { board?: string; seed?: number }) => {
        const result = await playRounds(session, classicMode, classicRound(true, board, seed));
        if (result) session.print(`Score: ${result.score}`);
        requireSaved(result);
      });
    // A trace can ask for any amount of work, so only the host may bring one.
    if (!session.host) return;
    command
      .command("check")
      .description("play recorded games without a screen, and compare how they end")
      .argument("<file>", "a JSON file of traces, or - for standard input")
      .argument("[range]", "only this trace (7), or these (5-12)")
      .option("--verbose", "print the board after every step")
      .action(async (file: string, range: string | undefined, { verbose = false }: { verbose?: boolean }) => {
        const { checkCommand } = await import("./check.ts");
        await checkCommand(session, file, range, verbose);
      });
  },
};
