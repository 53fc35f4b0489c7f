import { ladderItem } from "../../features/bots/route.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { askForCode } from "../../features/lobby/invitation.ts";
import type { LobbyHeading, LobbyItem } from "../../features/lobby/lobby.ts";
import { joinRoom, playPrivate, playPublic } from "../../features/matches/rooms.ts";
import { type Mode, modesLobby, soloLobby, soloMode } from "../../features/solo/solo-lobby.ts";
import type { Session } from "../../session/session.ts";
import { steeringLabel } from "../../ui/key-map.ts";
import { optionItem } from "../../ui/menu.ts";
import { arenaGame } from "./arena/definition.ts";
import { watchBot } from "./bots/commands.ts";
import { parseSize } from "./choice.ts";
import { BOARDS } from "./classic/boards.ts";
import { classicGame, classicRound } from "./classic/definition.ts";
import { dailyRound } from "./levels/campaign.ts";
import { playCampaign } from "./levels/campaign-screen.ts";
import { levelGame } from "./levels/definition.ts";
import { playCustom } from "./levels/lobby.ts";

function playClassic(session: Session, heading: LobbyHeading): Promise<void> {
  let [board] = BOARDS;
  let grows = true;
  const options = (): LobbyItem[] => [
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
  ];
  return soloLobby(session, heading, classicGame, () => classicRound(grows, board?.board), options);
}

export function snakeLobby(session: ArcadeSession, heading: LobbyHeading): Promise<void> {
  const { screens, services } = session;
  const hosted: Mode[] = [
    {
      label: "Private arena",
      about:
        "A room of your own, which friends join by its code or link. You choose the length and the bots, and when to start.",
      run: () => playPrivate(session, arenaGame, 1),
    },
    {
      label: "Join with a code",
      about: "Go to a friend's private arena.",
      run: () => askForCode(screens, (code) => joinRoom(session, arenaGame, code)),
    },
  ];
  const entries: Mode[] = [
    {
      label: "Arena",
      about: "Eight snakes, two minutes. Drop in at once.",
      table: () => ({ game: "snake", setting: "arena" }),
      run: () => playPublic(session, arenaGame, 1),
    },
    {
      label: "Classic",
      about: "One snake, one fruit, and no tricks.",
      table: () => ({ game: "snake", setting: "classic" }),
      run: () => playClassic(session, heading),
    },
    {
      label: "Campaign",
      about: "Level by level, through ice, mud, pick-ups and enemies. Your progress is kept.",
      run: () => playCampaign(session),
    },
    {
      label: "Daily challenge",
      about: "The same level and fruit for everybody, today only.",
      ...soloMode(session, levelGame, dailyRound),
    },
    {
      label: "Levels and options",
      about: "Any published level, at your own speed, with more fruit, enemies or pick-ups.",
      run: () => playCustom(session, heading),
    },
    {
      label: "Arena for two",
      apart: true,
      about: `Two at this keyboard: one has the arrows, and one ${steeringLabel(screens.keys)}.`,
      run: () => playPublic(session, arenaGame, 2),
    },
    ...(services.hosting ? hosted : []),
    {
      label: "Watch the autopilot",
      apart: true,
      about: "A bot that fills the board and cannot lose. You can write your own, in any language.",
      run: () => watchBot(session, { size: parseSize("16x18") }),
    },
    { ...ladderItem(session, "snake"), about: "Players' bots battle here all day. Hand in your own, as one file." },
  ];
  return modesLobby(session, heading, classicGame.help ?? [], entries);
}
