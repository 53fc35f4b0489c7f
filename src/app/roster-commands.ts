import { type Command, Option } from "commander";
import { causeOf, Failure, Unfinished, UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import { formatTable } from "../formats/table.ts";
import { logAbout } from "../play/log-subject.ts";
import { encodingOf, encodingOption, parseUrl } from "../play/options.ts";
import { defineTableCommand } from "../play/table-command.ts";
import { checkName } from "../services/names.ts";
import { findPlayer } from "../services/player-directory.ts";
import { DEFAULT_SSH_PORT, type PublicAddress, readPublicAddress } from "../services/public-address.ts";
import { addMembers, type Card, listMembers, replaceCodes } from "../services/roster.ts";
import { openInput, type Session } from "../session/session.ts";
import { cardsPage } from "./roster-cards.ts";

const MAX_SKIPPED_SHOWN = 10;
const REPRINT = '"arcade admin roster new-code --all --cards FILE" makes new codes and cards for all';

interface HandOutOptions {
  readonly json?: boolean;
  readonly cards?: string;
  readonly replace?: boolean;
  readonly url?: URL;
}

function addHandOutOptions(command: Command): Command {
  return command
    .option("--json", "print JSON")
    .option("--cards <file>", "write an HTML page to print, with a card for each code")
    .option("--replace", "overwrite that file")
    .addOption(
      new Option("--url <url>", "the arcade's web address for the cards (default: that of the last serve)").argParser(
        parseUrl,
      ),
    );
}

/** SSH keeps the port of the last serve, and its host name if that was not the page's. */
function movedTo({ href, hostname }: URL, { url, ssh }: PublicAddress): PublicAddress {
  if (!ssh) return { url: href, ssh: url ? undefined : { host: hostname, port: DEFAULT_SSH_PORT } };
  return { url: href, ssh: url && new URL(url).hostname === ssh.host ? { ...ssh, host: hostname } : ssh };
}

/** A code is shown only once, so whatever could stop the cards is checked before any is made. */
async function prepareCards(
  { console, principal, services }: Session,
  path: string,
  { url, json, replace = false }: HandOutOptions,
): Promise<(cards: readonly Card[]) => Promise<void>> {
  const files = principal.requireFiles();
  const served = await readPublicAddress(services.store);
  if (!url && !served.url && !served.ssh)
    throw new UsageFailure('Cards need the arcade\'s address; give --url, or run "arcade serve" once before.');
  if (!replace && (await files.stampOf(path)))
    throw new Failure(`${path} already exists; give --replace, or another name.`);
  if (!(await files.stampOf(files.absolute(`${path}/..`))))
    throw new Failure(`Cannot write ${path}: its folder does not exist.`);
  const address = url ? movedTo(url, served) : served;
  return async (cards) => {
    await files.save(path, cardsPage(cards, address), replace).catch((error) => {
      throw new Unfinished(`${causeOf(error)}; the codes above are in use all the same.`);
    });
    if (json) return;
    console.print(`Wrote ${path}; open it in a browser to print it.`);
    if (!url && /^https?:\/\/(127\.|localhost|\[::1\])/.test(served.url ?? ""))
      console.print(
        `The cards lead to ${served.url}, which only this machine can reach; --url gives them another address.`,
      );
  };
}

/** Makes codes, prints them, and writes their cards. */
async function handOut(
  session: Session,
  options: HandOutOptions,
  make: () => Promise<Card[]>,
  summarize: (count: number) => string,
): Promise<void> {
  const { console } = session;
  const save = options.cards === undefined ? undefined : await prepareCards(session, options.cards, options);
  const cards = await make();
  const rows = cards.map(({ name, code, fullName, reference }) => [
    name,
    code,
    reference ? `${fullName} (${reference})` : fullName,
  ]);
  if (options.json) console.printJson(cards);
  else if (rows.length > 0) console.print(`${formatTable(["NAME", "CODE", "FULL NAME"], rows)}\n`);
  if (!options.json) console.print(summarize(cards.length));
  if (!save) return;
  if (cards.length === 0) return console.printError(`There are no new cards to write; ${REPRINT}.`);
  await save(cards);
}

async function importList(
  session: Session,
  path: string,
  options: HandOutOptions & { column?: string[] },
  command: Command,
): Promise<void> {
  const { console, services } = session;
  const { readClassList } = await import("../formats/class-list.ts");
  const source = { ...(await openInput(session, path)), encoding: encodingOf(command) };
  const { people, skipped } = await readClassList(source, options.column ?? []);
  await handOut(
    session,
    options,
    () => addMembers(services.store, people),
    (count) =>
      count === 0
        ? "Everybody in the list is on the roster already."
        : `Added ${count} of the ${people.length} in the list. The codes are shown only now.`,
  );
  // A terminal has one stream for both, and JSON must stay JSON.
  if (options.json && console.terminal.interactive) return;
  for (const { line, cells } of skipped.slice(0, MAX_SKIPPED_SHOWN))
    console.printError(`Skipped line ${line}, which names nobody: ${quote(cells.filter(Boolean).join(", "))}.`);
  if (skipped.length > MAX_SKIPPED_SHOWN) console.printError(`Skipped ${skipped.length - MAX_SKIPPED_SHOWN} more.`);
}

async function newCodes(
  session: Session,
  names: readonly string[],
  options: HandOutOptions & { all?: boolean; signOut?: boolean },
): Promise<void> {
  const { store } = session.services;
  if (names.length > 0 === Boolean(options.all)) throw new UsageFailure("Give either players or --all.");
  const players = await (options.all ? listMembers(store) : Promise.all(names.map((name) => findPlayer(store, name))));
  const ids = players.map(({ id }) => id);
  if (ids.length === 0) throw new Failure("The roster is empty.");
  const replacing = { signOut: options.signOut ?? false, byOwner: session.principal.role === "owner" };
  await handOut(
    session,
    options,
    () => replaceCodes(store, ids, replacing),
    (count) => `The old ${count === 1 ? "code works" : "codes work"} no more.`,
  );
}

export function defineRosterCommands(admin: Command, session: Session): void {
  const roster = admin.command("roster").description("make players from a class list, each with a personal code");
  const importing = roster
    .command("import")
    .description("add the people of a class list who are new, and print their codes")
    .argument("<file>", "CSV or text, or - for standard input")
    .option(
      "--column <column>",
      "the heading or number of the names' column; twice for first and last name",
      (column: string, earlier: string[] = []) => [...earlier, column],
    )
    .addOption(encodingOption());
  addHandOutOptions(importing).action((path, options, command) => importList(session, path, options, command));
  const adding = roster
    .command("add")
    .description("add one latecomer, and print their code")
    .argument("<name...>", "their whole name");
  addHandOutOptions(adding).action((words: string[], options) => {
    const fullName = checkName(words.join(" "), "person's", 200);
    const summarize = (count: number): string =>
      count === 0 ? `${quote(fullName)} is on the roster already.` : "The code is shown only now.";
    const add = async (): Promise<Card[]> => {
      const { store } = session.services;
      const cards = await addMembers(store, [{ fullName }]);
      logAbout(adding, (cards[0] ?? (await listMembers(store)).find((member) => member.fullName === fullName))?.id);
      return cards;
    };
    return handOut(session, options, add, summarize);
  });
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
    .argument("[players...]", "names, or IDs such as id:7")
    .option("--all", "for everybody on the roster")
    .option("--sign-out", "also forget their keys and browsers and end their sessions, if somebody else had the code");
  addHandOutOptions(replacing).action((names, options) => newCodes(session, names, options));
}
