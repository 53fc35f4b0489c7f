import type { Heading } from "../../play/lobby.ts";
import { type Choices, matchLobby } from "../../play/match/lobby.ts";
import type { Session } from "../../session/session.ts";
import { optionItem } from "../../ui/menu.ts";
import { LEAST_SIDE, MOST_SIDE } from "./board.ts";
import { connect4Mode } from "./mode.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

const SIDES = Array.from({ length: MOST_SIDE - LEAST_SIDE + 1 }, (_, index) => LEAST_SIDE + index);

export type BoardChoices = Choices & { rows: number; columns: number };

export function connect4Lobby(session: Session, heading: Heading, choices: BoardChoices): Promise<void> {
  let wanted: Level = "medium";
  return matchLobby(session, connect4Mode, heading, choices, {
    opponents(play) {
      const level = levelOn(choices, wanted);
      const levels = LEVELS.filter((one) => levelOn(choices, one) === one);
      return [
        { ...optionItem("Computer", levels, level, (value) => (wanted = value)), run: () => play({ bot: level }) },
      ];
    },
    options: () => [
      optionItem("Columns", SIDES, choices.columns, (columns) => (choices.columns = columns)),
      optionItem("Rows", SIDES, choices.rows, (rows) => (choices.rows = rows)),
    ],
  });
}
