// The command line's part in games from outside: `--plugin` and `create-game`.

import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { readAsset } from "../../../base/assets.ts";
import { causeOf, errorCode, Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { ID_RULE, isId } from "../../../runtime/shape.ts";
import type { ArcadeSession } from "../../catalog/arcade-session.ts";
import { takenNames } from "../../catalog/taken-names.ts";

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
      const file = await createGame(name, takenNames(games));
      console.print(
        `Wrote ${file}.\nPlay it:  arcade --plugin ${file} ${name}\nHost it:  arcade --plugin ${file} serve`,
      );
    });
}
