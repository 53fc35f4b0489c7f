// A game from outside as an entry in the list of games.

import type * as Api from "../../game/api.ts";
import type { Session } from "../../session/session.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { Mode } from "../catalog/mode.ts";
import type { Preview } from "../catalog/preview.ts";
import { parseSeed } from "../commands/options.ts";
import { eventClockOption, plainEvent } from "../events/event-game.ts";
import type { LobbyHeading } from "../lobby/lobby.ts";
import { defineMatchCommands } from "../matches/commands.ts";
import { type Choices, matchLobby } from "../matches/lobby.ts";
import { joinByCode } from "../matches/play.ts";
import { playRounds } from "../solo/play.ts";
import { requireSaved } from "../solo/solo-games.ts";
import { soloLobby } from "../solo/solo-lobby.ts";
import type { Guard } from "./calls.ts";
import { COLORS } from "./canvas.ts";
import { previewOf } from "./preview.ts";
import { roundOf, soloModeOf } from "./solo-mode.ts";
import { turnModeOf } from "./turn-mode.ts";

type KindParts = Omit<GameEntry, "id" | "preview" | keyof LobbyHeading>;

/** Its replays depend on a file, and not on the release. */
function fromPlugin(mode: Mode): Mode & { readonly plugin: true } {
  return { ...mode, plugin: true };
}

function soloParts(game: Api.SoloGame, guard: Guard, heading: LobbyHeading): KindParts {
  const mode = soloModeOf(game, guard);
  return {
    modes: [fromPlugin(mode)],
    events: [plainEvent(game, mode, () => [], { version: game.version })],
    mainSetting: roundOf(game).table.setting,
    open: (session) => soloLobby(session, heading, mode, () => roundOf(game)),
    define(command, session) {
      command
        .option("--seed <n>", "the same seed gives the same game", parseSeed)
        .action(async ({ seed }: { seed?: number }) =>
          requireSaved(await playRounds(session, mode, roundOf(game, seed))),
        );
    },
  };
}

function turnParts(game: Api.TurnGame, guard: Guard, heading: LobbyHeading): KindParts {
  const mode = turnModeOf(game, guard);
  // The version is among the terms of each match, so that a stored match is never played by other rules.
  const { version } = game;
  const lobby = (session: Session, choices: Choices): Promise<void> => {
    const terms = { ...choices, version };
    return matchLobby(session, mode, heading, terms);
  };
  return {
    modes: [fromPlugin(mode)],
    events: [plainEvent(game, mode, () => [eventClockOption()], { version })],
    unscored: `${game.title} has ratings instead of scores; see "arcade ${game.id} ratings".`,
    open: (session) => lobby(session, {}),
    join: (session, room, watch) => joinByCode(session, mode, room, watch),
    define(command, session) {
      command.setOptionValue("version", version).action((choices: Choices) => lobby(session, choices));
      defineMatchCommands(command, session, mode);
    },
  };
}

export function entryOf(game: Api.Game, guard: Guard): GameEntry {
  const preview = (): Preview => previewOf(game, guard);
  const heading = { title: game.title, tagline: game.tagline, color: COLORS[game.color ?? "accent"], preview };
  const ways = game.kind === "solo" ? soloParts(game, guard, heading) : turnParts(game, guard, heading);
  return { id: game.id, ...heading, ...ways };
}
