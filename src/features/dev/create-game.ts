import { type Command, Option } from "commander";
import { readAsset } from "../../base/assets.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { ID_RULE, isId } from "../../runtime/shape.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { sshLine } from "../bots/ssh-lines.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { takenNames } from "../catalog/taken-names.ts";
import { isAuthor } from "../gallery/live-catalog.ts";

export const STARTERS = {
  solo: { label: "Solo: catch stars for a high score", asset: "template", flags: "" },
  "two-player": { label: "Two players: take turns with a die", asset: "template-two-player", flags: "" },
  party: { label: "Party: up to 8 run for coins", asset: "template-party", flags: " --bots 2" },
};

export type StarterKind = keyof typeof STARTERS;

const KINDS = Object.keys(STARTERS) as StarterKind[];

/** The file of a new game with this ID. */
export function starterOf(kind: StarterKind, id: string): string {
  const title = id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");
  return readAsset(`api/${STARTERS[kind].asset}.mjs`)
    .toString()
    .replace("template.mjs", `${id}.mjs`)
    .replace('id: "template"', `id: "${id}"`)
    .replace('"Template"', `"${title}"`);
}

async function askForKind({ console, screens }: ArcadeSession, name: string): Promise<StarterKind | undefined> {
  if (!console.canAsk || screens.terminal.dumb) return "solo";
  const answers = KINDS.map((kind) => [STARTERS[kind].label, kind] as const);
  return screens.show(answerDialog(name, ["Which kind of game do you want to start from?"], answers));
}

async function createGame(session: ArcadeSession, name: string, given: StarterKind | undefined): Promise<void> {
  const { console, principal, services } = session;
  const file = `${name}.mjs`;
  if (!isId(name)) throw new UsageFailure(`${quote(name)} cannot name a game: use ${ID_RULE}.`);
  if (takenNames(session.games).has(name))
    throw new UsageFailure(`The name "${name}" is taken by a command, page or game of the arcade; choose another.`);
  const known = session.games.find(({ id }) => id === name)?.handedIn;
  if (known && !isAuthor(principal, known))
    throw new UsageFailure(`The name "${name}" is taken by a game of ${quote(known.author)}; choose another.`);
  const files = principal.limited ? undefined : principal.requireFiles();
  if ((await files?.stampOf(file)) !== undefined) throw new Failure(`${file} already exists; choose another name.`);
  const kind = given ?? (await askForKind(session, name));
  if (!kind) return;
  const source = starterOf(kind, name);
  const work = `arcade dev ${file}${STARTERS[kind].flags}`;
  if (files) {
    await files.save(file, [source], false);
    return console.print(`Wrote ${file}.\nWork on it:  ${work}\nHand it in:  arcade games submit ${file}`);
  }
  const ssh = sshLine(services);
  console.writeCode(source);
  console.printError(
    [
      ...(console.canAsk ? [`Save it:     ${ssh} create-game ${name} --kind ${kind} > ${file}`] : []),
      `Work on it:  ${work}   (where the arcade is installed)`,
      `Hand it in:  ${ssh} games submit - < ${file}`,
    ].join("\n"),
  );
}

export function defineCreateGameCommand(program: Command, session: ArcadeSession): void {
  program
    .command("create-game")
    .description(`${session.principal.limited ? "print" : "write"} a small finished game to change, as NAME.mjs`)
    .argument("<name>", "its command and web address")
    .addOption(new Option("--kind <kind>", "without it, a terminal asks and a pipe gets solo").choices(KINDS))
    .action((name: string, { kind }: { kind?: StarterKind }) => createGame(session, name, kind));
}
