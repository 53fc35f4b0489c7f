import { onlineBots, requireAvailable } from "../../features/bots/store/records.ts";
import type { LobbyHeading } from "../../features/lobby/lobby.ts";
import type { Choices } from "../../features/matches/duel-lobby.ts";
import { duelLobby } from "../../features/matches/duel-lobby.ts";
import type { Opponent } from "../../features/matches/duels.ts";
import type { Session } from "../../session/session.ts";
import { optionItem } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { connect4Game, sizeOf } from "./definition.ts";
import { playPuzzle } from "./puzzle/play.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

async function challengeBot(
  { principal, screens, services: { store } }: Session,
  play: (opponent: Opponent) => Promise<void>,
): Promise<void> {
  const bot = await screens.show(
    pickDialog(
      "Challenge a bot",
      await onlineBots(store, connect4Game.game),
      ({ name, owner }) => ({ label: name, detail: `by ${owner}` }),
      `No player's bot is connected just now.${screens.terminal.page ? "" : ' "bot enter --help" says how to enter yours.'}`,
      56,
    ),
  );
  if (!bot) return;
  await requireAvailable(store, bot, principal.id);
  await play({ bot: "", bot_id: bot.id });
}

export function connect4Lobby(session: Session, heading: LobbyHeading, choices: Choices): Promise<void> {
  let wanted: Level = "medium";
  return duelLobby(session, connect4Game, heading, choices, {
    opponents(play) {
      const level = levelOn(sizeOf(choices), wanted);
      const levels = LEVELS.filter((one) => levelOn(sizeOf(choices), one) === one);
      return [
        { ...optionItem("Computer", levels, level, (value) => (wanted = value)), run: () => play({ bot: level }) },
        { label: "Daily puzzle", run: () => playPuzzle(session) },
      ];
    },
    others: (play) =>
      session.services.hosting ? [{ label: "Challenge a bot", run: () => challengeBot(session, play) }] : [],
  });
}
