import { parse } from "node:path";
import { UsageFailure } from "../../base/failure.ts";
import type { Round } from "../../play/solo-mode.ts";
import type { Session } from "../../session/session.ts";
import { classicRound } from "./classic/mode.ts";
import { type Setup as ClassicSetup, DEFAULT_BOARD } from "./classic/rules.ts";
import { CLASSIC_LETTERS, LEVEL_LETTERS, parseBoard } from "./formats/board.ts";
import { checkLevelSize, findLevel } from "./levels/map-type.ts";
import { levelRound, USUAL } from "./levels/mode.ts";
import type { Setup as LevelSetup, Options } from "./levels/state.ts";

export interface SoloOptions extends Partial<Options> {
  readonly board?: string;
  /** A board string too. */
  readonly size?: string;
  readonly level?: string;
  readonly encoding?: string;
  readonly seed?: number;
}

export type Choice = { readonly classic: Round<ClassicSetup> } | { readonly level: Round<LevelSetup> };

/** The classic game, unless an option or a tile asks for more. */
export async function chooseRound(session: Session, options: SoloOptions, grows = true): Promise<Choice> {
  const { size, board = size, level, encoding, seed, ...given } = options;
  if ([options.board, size, level].filter((one) => one !== undefined).length > 1)
    throw new UsageFailure("Give only one of --board, --size and --level.");
  const field =
    level === undefined ? parseBoard(board ?? DEFAULT_BOARD, LEVEL_LETTERS) : await findLevel(session, level, encoding);
  if (session.principal.limited) checkLevelSize(field);
  const plain = level === undefined && !Object.keys(USUAL).some((option) => option in given);
  if (plain && !new RegExp(`[^${CLASSIC_LETTERS}]`).test(field.tiles))
    return { classic: classicRound(grows, board, seed) };
  const name =
    level === undefined
      ? board === undefined
        ? "classic"
        : "board"
      : session.principal.files
        ? parse(level).name
        : level;
  return { level: levelRound(name, field, { ...USUAL, growth: Number(grows), ...given }, seed) };
}
