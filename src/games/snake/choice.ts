import { parse } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { encodingOption, wholeNumber } from "../../features/commands/options.ts";
import type { SoloConfig } from "../../features/solo/solo-config.ts";
import type { Session } from "../../session/session.ts";
import { classicRound } from "./classic/definition.ts";
import { type Setup as ClassicSetup, DEFAULT_BOARD } from "./classic/rules.ts";
import { CLASSIC_LETTERS, LEVEL_LETTERS, MAX_BOARD_SIDE, parseBoard } from "./formats/board.ts";
import { BOUNDS, levelRound, USUAL } from "./levels/definition.ts";
import { checkLevelSize, findLevel } from "./levels/map-type.ts";
import type { Setup as LevelSetup, Options } from "./levels/state.ts";

export interface SoloOptions extends Partial<Options> {
  readonly board?: string;
  /** A board string too. */
  readonly size?: string;
  readonly level?: string;
  readonly encoding?: string;
  readonly seed?: number;
}

/** The board string for that many rows and columns of free cells inside a wall. */
export function parseSize(text: string): string {
  const [, rows = 0, columns = 0] = /^(\d+)x(\d+)$/i.exec(text)?.map(Number) ?? [];
  if (Math.min(rows, columns) < 1 || Math.max(rows, columns) > MAX_BOARD_SIDE - 2) {
    throw new InvalidArgumentError(`It must be rows x columns, such as 30x30, each from 1 to ${MAX_BOARD_SIDE - 2}.`);
  }
  const wall = `|W${columns + 2}`;
  return `B${rows + 2}x${columns + 2}${wall}|W1S1E${columns - 1}W1${`|W1E${columns}W1`.repeat(rows - 1)}${wall}`;
}

export function soloOptions(): Option[] {
  const count = (flags: string, description: string, bounds: readonly [number, number]): Option =>
    new Option(flags, description).argParser(wholeNumber(...bounds));
  return [
    new Option("--board <string>", "play on this board, such as 'B3x9|W9|W1S1E6W1|W9'"),
    new Option("--size <RxC>", "play on that many rows and columns inside a wall").argParser(parseSize),
    new Option("--level <name|file>", "play this level"),
    encodingOption(),
    count("--speed <n>", "steps a second (usually 10)", BOUNDS.speed),
    count("--growth <n>", "cells for each food (usually 1)", BOUNDS.growth),
    count("--foods <n>", "foods at a time (usually 1)", BOUNDS.foods),
    count("--enemies <n>", "enemy snakes", BOUNDS.enemies),
    new Option("--pickups", "let pick-ups turn up"),
  ];
}

/** Commander lets a subcommand have its parent's options, so one that would do nothing there must be refused. */
export function refuseSoloOptions(command: Command, ...allowed: string[]): void {
  const given = soloOptions().find(
    (option) =>
      !allowed.includes(option.name()) && command.parent?.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (given) throw new UsageFailure(`"snake ${command.name()}" does not take ${given.long}.`);
}

type Choice = { readonly classic: SoloConfig<ClassicSetup> } | { readonly level: SoloConfig<LevelSetup> };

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
  return { level: levelRound(name, field, { ...USUAL, growth: Number(grows), ...given }, seed, level !== undefined) };
}
