import { delimiter } from "node:path";
import { parseArgs } from "node:util";
import { Argument, type Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { defineBackupCommands } from "../../features/backups/local/commands.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import type { ShortCommand } from "../../features/catalog/game-entry.ts";
import { baseProgram, runProgram } from "../../features/commands/command-line.ts";
import { defineAdminCommands, defineOwnerCommands } from "../admin.ts";
import { builtExamples } from "../arcade.ts";
import { arrive } from "../arrival.ts";
import { arcadeProgram } from "../program.ts";
import { defineServeOptions, type ServeOptions } from "../server/options.ts";
import { formatCompletion, SHELLS, type Shell } from "./completion.ts";
import { type CommandBody, launch } from "./launch.ts";

export { keepSpare } from "../../db/sqlite-thread.ts";

/** Adds `--database`, which remote players do not get. */
function withDatabase(program: Command, { services }: ArcadeSession): Command {
  return program
    .option("--database <url>", "postgres://USER@HOST/NAME or sqlite:FILE (env: ARCADE_DATABASE)")
    .on("option:database", (url: string) => {
      services.store.url = url;
    });
}

function shortCommands({ games }: ArcadeSession): [string, ShortCommand][] {
  return games.flatMap((game) => Object.entries(game.shortCommands ?? {}));
}

async function shortProgram(session: ArcadeSession, name: string, command: ShortCommand): Promise<Command | undefined> {
  if (!("define" in command)) return undefined;
  const program = withDatabase(baseProgram(name, session), session);
  await command.define(program, session);
  return program;
}

/** These commands are added only here, so no remote player can reach them. */
export function ownerProgram(session: ArcadeSession, words: readonly string[] = []): Command {
  const program = withDatabase(arcadeProgram(session, words), session);
  program.commandsGroup("Host:");
  const serve = program.command("serve").description("host the arcade for SSH and browsers");
  defineServeOptions(serve, session.games).action(async (options: ServeOptions) =>
    (await import("../server/serve.ts")).serve(session, options),
  );
  const admin = defineAdminCommands(program, session);
  defineOwnerCommands(admin, session);
  defineBackupCommands(admin, session);
  program.option("--plugin <file>", "add the game in this file; repeatable (env: ARCADE_PLUGINS)");
  program
    .commandsGroup("More:")
    .command("completion")
    .description("print a script for your shell that completes these commands")
    .addArgument(new Argument("<shell>", "the shell").choices(SHELLS))
    .action(async (shell: Shell) => {
      const others = await Promise.all(
        shortCommands(session).map(([name, command]) => shortProgram(session, name, command)),
      );
      session.console.write(formatCompletion(shell, [program, ...others.filter((other) => other !== undefined)]));
    });
  return program;
}

/** For a command that reads its own arguments: obeys the options that all commands have, and returns the rest. */
function takeCommonOptions({ screens, services }: ArcadeSession, args: readonly string[]): string[] {
  screens.forceAscii = args.includes("--ascii");
  const rest = args.flatMap((arg) =>
    arg === "--ascii" ? [] : arg.startsWith("--database=") ? ["--database", arg.slice(arg.indexOf("=") + 1)] : arg,
  );
  const at = rest.indexOf("--database");
  if (at >= 0 && at + 1 < rest.length) [, services.store.url] = rest.splice(at, 2);
  return rest;
}

/** These work without a database, or on one that nothing else may have open. */
const WITHOUT_GAMES = /^(help|completion|create-game|admin (backup|restore|copy))\b/;
/** The end of what the plugins have printed is shown when a local command ends. */
const KEPT_OUTPUT = 16 * 1024;

/** The games must be known before the command line can be parsed, so this looks ahead. */
async function runArcade(session: ArcadeSession, args: string[]): Promise<void> {
  const { catalog, console, services } = session;
  // The menu need not wait for the whole tree of commands to be built.
  const run = (): Promise<void> =>
    args.length === 0 ? arrive(session) : runProgram(ownerProgram(session, args), args);
  const options = { plugin: { type: "string", multiple: true }, database: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, strict: false, options });
  const files = [...(process.env.ARCADE_PLUGINS?.split(delimiter) ?? []), ...(values.plugin ?? [])].filter(
    (file): file is string => typeof file === "string" && file !== "",
  );
  const [word] = positionals;
  if (WITHOUT_GAMES.test(positionals.join(" ")) && !(word === "help" && files.length > 0)) return run();
  if (typeof values.database === "string") services.store.url = values.database;
  const plain = values.help || values.h || word === undefined || session.games.some(({ id }) => id === word);
  // Before there is a database, the examples are the only other games.
  const isExample = (arg: string): boolean =>
    builtExamples().some(({ manifest }) => manifest.facts.id === arg.split("=").at(-1));
  if (files.length === 0)
    return plain || !(services.store.exists || args.some(isExample)) ? run() : catalog.start().then(run);
  const refusals = await (await import("../../features/plugins/local/loader.ts")).loadPlugins(session, files);
  // One bad file must not keep a server from serving the rest.
  if (refusals[0] && word !== "serve") throw refusals[0];
  for (const { message } of refusals) console.printError(`${message} The arcade goes on without it.`);
  let output = "";
  services.printed.add(({ text }) => {
    if (word !== "serve") output = (output + text).slice(-KEPT_OUTPUT);
  });
  await run().finally(() => output && console.printError(output.trimEnd()));
}

/** `arcade`, or one of the games' short commands. */
export function commandNamed(name: string): CommandBody {
  return async (session, args) => {
    if (name === "arcade") return runArcade(session, args);
    const [, command] = shortCommands(session).find(([known]) => known === name) ?? [];
    if (!command) throw new Failure(`No game of this arcade has the command ${name}.`);
    if ("run" in command) return command.run(session, takeCommonOptions(session, args));
    const program = await shortProgram(session, name, command);
    if (program) await runProgram(program, args);
  };
}

export function main(name: string): Promise<never> {
  return launch(commandNamed(name));
}
