// A race is a built-in game's mode for a whole room. These are its lines in that game's lobby, its slide and its commands.

import { type Command, Option } from "commander";
import { MAX_SEATS } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import { WIDE } from "../big-screen/boards.ts";
import { AutoCrop } from "../big-screen/pictures.ts";
import type { Showcase } from "../big-screen/showcase.ts";
import { askForCode } from "../lobby/invitation.ts";
import type { Mode } from "../solo/solo-lobby.ts";
import type { RoomsGame } from "./board.ts";
import { defineJoinCommand, defineRatingsCommand } from "./commands.ts";
import { joinRoom, playPrivate, playPublic } from "./rooms.ts";

const SETTING = "race";

/** What the definitions of all races share. Others' moves show at the next tick, so a full room draws no more often than a small one. */
export const RACE = {
  seats: [2, MAX_SEATS],
  standIns: 5,
  movesWaitForTick: true,
  publicRoom: "race",
  setting: () => SETTING,
} satisfies Partial<RoomsGame>;

/** Without a server there is nobody to wait for. */
function playRace(session: Session, game: RoomsGame): Promise<void> {
  return session.services.hosting ? playPublic(session, game, 1) : playPrivate(session, game, 1, {});
}

export function raceMode(session: Session, game: RoomsGame, about: string): Mode {
  const table = (): { game: string; setting: string } => ({ game: game.game, setting: SETTING });
  return { label: "Race", about, table, run: () => playRace(session, game) };
}

export function privateRaceModes(session: Session, game: RoomsGame): Mode[] {
  if (!session.services.hosting) return [];
  return [
    {
      label: "Private race",
      apart: true,
      about: `A room of your own for up to ${MAX_SEATS}, who join by its code or link. You choose the bots, and when to start.`,
      run: () => playPrivate(session, game, 1),
    },
    {
      label: "Join with a code",
      about: "Go to a friend's private race.",
      run: () => askForCode(session.screens, (code) => joinRoom(session, game, code)),
    },
  ];
}

/** The big screen shows a public race while one is on. */
export function raceShowcase(game: RoomsGame, entry: string): Showcase {
  return {
    title: game.title,
    invitation: `Choose ${entry} to be in the next`,
    async open({ matches }) {
      const room = matches.rooms.busiest(game);
      const first = room?.match;
      const crop = new AutoCrop(WIDE);
      return first && (() => crop.draw(room.match ?? first));
    },
  };
}

export function defineRaceCommands(command: Command, session: Session, game: RoomsGame): void {
  command
    .command("race")
    .description("race whoever comes, and bots")
    .option("--private", "open a waiting room that is joined by a code or link")
    .addOption(new Option("--computer", "race only bots, at once").conflicts("private"))
    .action((options: { private?: boolean; computer?: boolean }) => {
      if (options.private) return playPrivate(session, game, 1);
      return options.computer ? playPrivate(session, game, 1, {}) : playRace(session, game);
    });
  defineJoinCommand(command, session, game);
  defineRatingsCommand(command, session, game);
}
