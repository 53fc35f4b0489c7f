// The command line's part in games from outside: `--plugin` and `create-game`.

import { writeFile } from "node:fs/promises";
import { delimiter } from "node:path";
import { parseArgs } from "node:util";
import type { Command } from "commander";
import { readAsset } from "../../../base/assets.ts";
import { causeOf, errorCode, Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { ID_RULE, isId } from "../../../runtime/shape.ts";
import { type ArcadeSession, definitionsOf } from "../../catalog/arcade-session.ts";
import type { GameEntry } from "../../catalog/game-entry.ts";
import { navigationOf } from "../../catalog/navigation.ts";

/** A game's page would hide a web path of its name. These are the ones that the navigation does not lead to. */
const UNLISTED_PAGES = ["play", "healthz", "screen", "bots"];

/** The games must be known before the command line can be parsed, so this looks ahead. */
export function pluginFiles(args: string[]): string[] {
  const named = args.some((arg) => arg.startsWith("--plugin"))
    ? parseArgs({ args, strict: false, options: { plugin: { type: "string", multiple: true } } }).values.plugin
    : [];
  return [...(process.env.ARCADE_PLUGINS?.split(delimiter) ?? []), ...(named ?? [])].filter(
    (file): file is string => typeof file === "string" && file !== "",
  );
}

export function takenNames(program: Command, games: readonly GameEntry[]): Set<string> {
  const commands = program.commands.flatMap((command) => [command.name(), ...command.aliases()]);
  const pages = [...UNLISTED_PAGES, ...navigationOf(games).map(({ path }) => path)];
  return new Set(["help", ...pages, ...commands, ...definitionsOf(games).map(({ id }) => id)]);
}

async function createGame(name: string, taken: ReadonlySet<string>): Promise<string> {
  if (!isId(name)) throw new UsageFailure(`${quote(name)} cannot name a game: use ${ID_RULE}.`);
  if (taken.has(name))
    throw new UsageFailure(`The name "${name}" is taken by a command, page or game of the arcade; choose another.`);
  const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
  const template = readAsset("api/template.mjs").toString();
  const file = `${name}.mjs`;
  try {
    await writeFile(file, template.replace('"template"', `"${name}"`).replace('"Template"', `"${title}"`), {
      flag: "wx",
    });
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new Failure(`${file} already exists; choose another name.`);
    throw new Failure(`Cannot write ${file}: ${causeOf(error)}.`);
  }
  return file;
}

export function defineOutsideGames(program: Command, { console, games }: ArcadeSession): void {
  program.option("--plugin <file>", "add the game in this file; repeatable (env: ARCADE_PLUGINS)");
  program
    .command("create-game")
    .description("write a small finished game to change, as NAME.mjs")
    .argument("<name>", "its command and web address")
    .action(async (name: string) => {
      const file = await createGame(name, takenNames(program, games));
      console.print(
        `Wrote ${file}.\nPlay it:  arcade --plugin ${file} ${name}\nHost it:  arcade --plugin ${file} serve`,
      );
    });
}
