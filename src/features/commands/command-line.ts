import { Command, CommanderError } from "commander";
import { split } from "shlex";
import manifest from "../../../package.json" with { type: "json" };
import { Failure, UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";

/** A command with the state of its run. Its subcommands are of this class too. */
class ArcadeCommand extends Command {
  failureHook: ((error: unknown) => Promise<void>) | undefined;
  logSubjectId: number | undefined;

  override createCommand(name?: string): Command {
    return new ArcadeCommand(name);
  }
}

/** A command that prints to the session and never ends the process, and whose subcommands inherit that. */
export function baseProgram(name: string, session: Session): Command {
  const width = (): number => session.screens.terminal.size.width;
  return new ArcadeCommand(name)
    .version(manifest.version, "--version", "print the version")
    .helpOption("-h, --help", "print this help")
    .option("--ascii", "draw with ASCII characters only")
    .on("option:ascii", () => {
      session.screens.forceAscii = true;
    })
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => session.console.write(text),
      writeErr: (text) => session.console.printError(text.trimEnd()),
      outputError: () => {},
      getOutHelpWidth: width,
      getErrHelpWidth: width,
    });
}

function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

/** Commander's complaint as one sentence that says where the help is. */
function usageFailure(error: CommanderError, command: Command): UsageFailure {
  const [stray = "-"] = command.args;
  // Commander blames the options of a command that does not exist before the command itself.
  const unknown =
    ["commander.excessArguments", "commander.unknownOption"].includes(error.code) &&
    !stray.startsWith("-") &&
    command.registeredArguments.length === 0 &&
    command.commands.length > 0;
  const complaint = (unknown ? `unknown command ${quote(stray)}` : error.message)
    .replace(/^error: /, "")
    .replace(/\n\(Did you mean (.*)\?\)/, " (perhaps $1)")
    .replace(/\.\s+([A-Z])/g, (_all, letter: string) => `: ${letter.toLowerCase()}`)
    .replace(/\s+/g, " ")
    .replace(/\.$/, "");
  return new UsageFailure(
    `${complaint.charAt(0).toUpperCase()}${complaint.slice(1)}; see "${fullName(command)} --help".`,
  );
}

export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  let reached = program;
  const follow = (command: Command): void => {
    command.hook("preSubcommand", (_parent, subcommand) => {
      reached = subcommand;
      follow(subcommand);
    });
  };
  follow(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    await asArcadeCommand(reached).failureHook?.(error);
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === "commander.help" && error.exitCode !== 0)
      throw new UsageFailure("Give one of the commands above.");
    if (error.exitCode !== 0) throw usageFailure(error, reached);
  }
}

/** Splits at spaces and honours quotes. No shell is involved, so nothing else has a meaning. */
export function splitWords(line: string): string[] {
  try {
    return split(line);
  } catch {
    throw new UsageFailure("The command has a quote or backslash that is not closed.");
  }
}

function asArcadeCommand(command: Command): ArcadeCommand {
  if (command instanceof ArcadeCommand) return command;
  throw new Error(`The command ${command.name()} does not descend from baseProgram.`);
}

/** Commander has no hook for an action that throws. The error is passed on after this hook. */
export function onFailure(command: Command, hook: (error: unknown) => Promise<void>): void {
  asArcadeCommand(command).failureHook = hook;
}

/**
 * Links an admin command's log entry to a player whom its arguments name only indirectly, through a submission or as a
 * new player. Erasing that player then reaches the entry.
 */
export function logAbout(command: Command, playerId: number | null | undefined): void {
  if (playerId) asArcadeCommand(command).logSubjectId = playerId;
}

export function logSubjectOf(command: Command): number | undefined {
  return asArcadeCommand(command).logSubjectId;
}

/** For a command that cannot be undone. It throws unless the answer is yes. `warning` has no full stop. */
export async function confirm({ console }: Pick<Session, "console">, warning: string): Promise<void> {
  if (!console.canAsk) throw new UsageFailure(`${warning}, so give --yes.`);
  console.write(`${warning}. Type yes to go on: `);
  if ((await console.readLine())?.trim().toLowerCase() !== "yes") throw new Failure("Nothing was changed.");
}
