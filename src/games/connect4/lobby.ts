import { onlineBots, requireAvailable } from "../../features/bots/store/records.ts";
import type { LobbyHeading } from "../../features/lobby/lobby.ts";
import { type Choices, matchLobby } from "../../features/matches/lobby.ts";
import type { Opponent } from "../../features/matches/play.ts";
import type { Session } from "../../session/session.ts";
import { optionItem } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { LEAST_SIDE, MOST_SIDE } from "./board.ts";
import { connect4Mode } from "./mode.ts";
import { playPuzzle } from "./puzzle/play.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

const SIDES = Array.from({ length: MOST_SIDE - LEAST_SIDE + 1 }, (_, index) => LEAST_SIDE + index);

export type BoardChoices = Choices & { rows: number; columns: number };

async function challengeBot(
  { principal, screens, services: { store } }: Session,
  play: (opponent: Opponent) => Promise<void>,
): Promise<void> {
  const bot = await screens.show(
    pickDialog(
      "Challenge a bot",
      await onlineBots(store, connect4Mode.game),
      ({ name, owner }) => ({ label: name, detail: `by ${owner}` }),
      `No player's bot is connected just now.${screens.terminal.page ? "" : ' "bot enter --help" says how to enter yours.'}`,
      56,
    ),
  );
  if (!bot) return;
  await requireAvailable(store, bot, principal.id);
  await play({ bot: "", bot_id: bot.id });
}

export function connect4Lobby(session: Session, heading: LobbyHeading, choices: BoardChoices): Promise<void> {
  let wanted: Level = "medium";
  return matchLobby(session, connect4Mode, heading, choices, {
    opponents(play) {
      const level = levelOn(choices, wanted);
      const levels = LEVELS.filter((one) => levelOn(choices, one) === one);
      return [
        { ...optionItem("Computer", levels, level, (value) => (wanted = value)), run: () => play({ bot: level }) },
        { label: "Daily puzzle", run: () => playPuzzle(session) },
      ];
    },
    others: (play) =>
      session.services.hosting ? [{ label: "Challenge a bot", run: () => challengeBot(session, play) }] : [],
    options: () => [
      optionItem("Columns", SIDES, choices.columns, (columns) => (choices.columns = columns)),
      optionItem("Rows", SIDES, choices.rows, (rows) => (choices.rows = rows)),
    ],
  });
}
