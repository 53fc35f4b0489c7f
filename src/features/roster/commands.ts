import type { Command } from "commander";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import type { Session } from "../../session/session.ts";
import { findPlayer } from "../accounts/store/player-directory.ts";
import { confirm } from "../commands/command-line.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { addHandOutOptions, type HandOutOptions, prepareHandOut } from "./code-delivery.ts";
import { defineImportCommands } from "./import-command.ts";
import { listMembers, removeMembers, replaceCodes } from "./store/roster.ts";

const PLAYERS = ["[players...]", "names, whole names, or IDs such as id:7"] as const;

async function chosenIds({ services: { store } }: Session, names: readonly string[], all = false): Promise<number[]> {
  if (names.length > 0 === all) throw new UsageFailure("Give either players or --all.");
  const players = await (all ? listMembers(store) : Promise.all(names.map((name) => findPlayer(store, name))));
  if (players.length === 0) throw new Failure("The roster is empty.");
  return [...new Set(players.map(({ id }) => id))];
}

async function newCodes(
  session: Session,
  names: readonly string[],
  options: HandOutOptions & { all?: boolean; signOut?: boolean },
): Promise<void> {
  const ids = await chosenIds(session, names, options.all);
  const replacing = { signOut: options.signOut ?? false, byOwner: session.principal.role === "owner" };
  const handOut = await prepareHandOut(session, options);
  const cards = await replaceCodes(session.services.store, ids, replacing);
  await handOut(cards, `The old ${cards.length === 1 ? "code works" : "codes work"} no more.`);
}

async function remove(
  session: Session,
  names: readonly string[],
  { all, yes }: { all?: boolean; yes?: boolean },
): Promise<void> {
  const { console, principal, services } = session;
  const ids = await chosenIds(session, names, all);
  const warning = `That takes ${countOf(ids.length, "person", "people")} off the roster and ends their codes for good`;
  if (all && !yes) await confirm(session, warning);
  const removed = await removeMembers(services.store, ids, principal.role === "owner");
  console.print(`Removed ${removed.map(({ fullName }) => fullName).join(", ")}. Their codes work no more.`);
  if (removed.some(({ seen }) => seen))
    console.print('Those who have played keep their names, results and homework; "arcade admin erase" removes those.');
}

export function defineRosterCommands(admin: Command, session: Session): void {
  const roster = admin.command("roster").description("make players from a class list, each with a personal code");
  defineImportCommands(roster, session);
  roster
    .command("remove")
    .description("take people off the roster, and end their codes")
    .argument(...PLAYERS)
    .option("--all", "everybody, as after a wrong import")
    .option("--yes", "do not ask")
    .action((names, options) => remove(session, names, options));
  defineTableCommand(roster.command("list").description("list the people on the roster"), session.console, {
    items: () => listMembers(session.services.store),
    columns: {
      ID: ({ id }) => `id:${id}`,
      NAME: ({ name }) => name,
      "FULL NAME": ({ fullName }) => fullName,
      SEEN: ({ seen }) => (seen ? "yes" : "no"),
    },
    empty: 'The roster is empty; "arcade admin roster import FILE" fills it.',
  });
  const replacing = roster
    .command("new-code")
    .description("replace lost personal codes")
    .argument(...PLAYERS)
    .option("--all", "for everybody on the roster")
    .option("--sign-out", "also forget their keys and browsers and end their sessions, if somebody else had the code");
  addHandOutOptions(replacing).action((names, options) => newCodes(session, names, options));
}
