// `admin roster import` and `admin roster add`.
import { type Command, InvalidArgumentError, Option } from "commander";
import { Failure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { type ListedPerson, tidyName } from "../../base/person-names.ts";
import { Question } from "../../base/question.ts";
import { quote } from "../../base/text.ts";
import { formatTable } from "../../formats/table.ts";
import type { Console } from "../../session/console.ts";
import { openInput, type Session } from "../../session/session.ts";
import { checkName, spellingOf } from "../accounts/store/names.ts";
import { logAbout } from "../commands/command-line.ts";
import { encodingOf, encodingOption, wholeNumber } from "../commands/options.ts";
import type { ClassList, ListAnswers } from "./class-list.ts";
import { addHandOutOptions, type HandOutOptions, prepareHandOut } from "./code-delivery.ts";
import type { SameLines } from "./store/identity-match.ts";
import { type ImportPlan, importPeople, planImport } from "./store/import.ts";
import { listMembers, readLeavers } from "./store/roster.ts";

interface Answers extends ListAnswers {
  readonly same?: SameLines;
}

interface ImportOptions extends HandOutOptions, Answers {
  readonly dryRun?: boolean;
}

function parseLines(text: string): SameLines {
  const words = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.join() === "none") return [];
  if (words.length === 0 || !words.every((word) => /^(all|\d+(=id:\d+)?)$/.test(word)))
    throw new InvalidArgumentError("It must be all, none, or line numbers with commas.");
  return words.map((word) => {
    const [line, playerId] = word.split("=id:").map(Number);
    return word === "all" ? word : { line: Number(line), playerId };
  });
}

/** Each reads both an option's value and the answer to its question. */
const PARSERS = {
  column: (text: string): string[] => (/^\d+([\s,]+\d+)+$/.test(text) ? text.split(/[\s,]+/) : [text]),
  fromLine: wholeNumber(1, 1_000_000),
  keep: (text: string) => parseLines(text).map((item) => (item === "all" ? item : item.line)),
  same: parseLines,
} satisfies { [Key in keyof Answers]-?: (text: string) => Answers[Key] };

function listCases(title: string, cases: readonly string[]): string {
  return [`${title}:`, ...cases].join("\n  ");
}

/** Asks until the answer parses. An empty answer cancels the import. */
async function ask(console: Console, { asking }: Question<keyof Answers>): Promise<Answers> {
  const { doubt, cases, prompt, option } = asking;
  console.print(listCases(doubt, cases));
  for (;;) {
    console.write(`${console.fitted(prompt)} `);
    const typed = (await console.readLine())?.trim();
    if (!typed) throw new Failure("Nothing was imported.");
    try {
      return { [option]: PARSERS[option](typed) };
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      console.print(error.message);
    }
  }
}

/** All that an import does besides adding people, and all that it leaves out. */
function describeChanges({ skipped }: ClassList, { renamed, returning, unlisted }: ImportPlan): string[] {
  const section = (title: string, cases: readonly string[]): string[] =>
    cases.length > 0 ? [listCases(title, cases)] : [];
  const ids = unlisted.map(({ id }) => `id:${id}`);
  return [
    ...section(
      "Skipped",
      skipped.map(({ line, reason, text }) => `line ${line} ${reason}: ${text}`),
    ),
    ...section(
      "Renamed",
      renamed.map(({ member, person, name }) => `${member.fullName} is now ${person.fullName}, and plays as ${name}`),
    ),
    ...section(
      "Back on the roster, with their work and a new code",
      returning.map(({ member, person }) => `${person.fullName} (id:${member.id})`),
    ),
    ...section(
      "On the roster, but not in this list",
      unlisted.map(({ id, fullName }) => `${fullName} (id:${id})`),
    ),
    ...(ids.length > 0
      ? [`Their codes still work. If they have left: arcade admin roster remove ${ids.join(" ")}`]
      : []),
  ];
}

async function importList(session: Session, path: string, options: ImportOptions, command: Command): Promise<void> {
  const { console, services } = session;
  const { readListFile } = await import("./class-sheet.ts");
  const { parseClassList } = await import("./class-list.ts");
  const file = await readListFile({ ...(await openInput(session, path)), encoding: encodingOf(command) });
  const handOut = await prepareHandOut(session, options);
  const attempt = async (answers: Answers): Promise<string[]> => {
    const list = parseClassList(file, answers);
    const importing = { same: answers.same, byOwner: session.principal.role === "owner" };
    const newcomers = ({ added, returning }: ImportPlan): number => added.length + returning.length;
    const share = (plan: ImportPlan): string =>
      `${formatNumber(newcomers(plan))} of the ${formatNumber(list.people.length)} in the list`;
    if (options.dryRun) {
      const plan = await services.store.read((database) => planImport(database, list.people, importing));
      const added = plan.added.map(({ name, person }) => ({ name, fullName: person.fullName }));
      const table = added.length > 0 ? `${formatTable(["NAME", "FULL NAME"], added.map(Object.values))}\n\n` : "";
      if (options.json) console.printJson(added);
      else console.print(`${table}This would add ${share(plan)}. Nothing was changed.`);
      return describeChanges(list, plan);
    }
    const result = await importPeople(services.store, list.people, importing);
    const owed = result.cards.length - newcomers(result);
    const summary = [
      newcomers(result) > 0 ? `Added ${share(result)}.` : "Everybody in the list is on the roster already.",
      ...(owed > 0 ? [`An import was cut short, so ${formatNumber(owed)} get new codes.`] : []),
      ...(result.cards.length > 0 ? ["The codes are shown only now."] : []),
    ];
    await handOut(result.cards, summary.join(" "));
    return describeChanges(list, result);
  };
  const withAnswers = async (answers: Answers): Promise<string[]> => {
    try {
      return await attempt(answers);
    } catch (error) {
      // A list read from standard input leaves no input for answers.
      if (!(error instanceof Question) || !console.canAsk || path === "-") throw error;
      return withAnswers({ ...answers, ...(await ask(console, error)) });
    }
  };
  const notes = await withAnswers(options);
  for (const note of notes) {
    if (!options.json) console.print(note);
    // A terminal merges standard output and error, so notes there would corrupt the JSON.
    else if (!console.terminal.interactive) console.printError(note);
  }
}

async function addPerson(
  session: Session,
  words: readonly string[],
  options: HandOutOptions & { namesake?: boolean },
  command: Command,
): Promise<void> {
  const { store } = session.services;
  const fullName = checkName(tidyName(words.join(" ")), "person's", 200);
  const handOut = await prepareHandOut(session, options);
  const person: ListedPerson = { line: 1, fullName, identifiers: [], columns: [] };
  const isNamed = (one: { fullName: string }): boolean => spellingOf(one.fullName) === spellingOf(fullName);
  const [leaver, other] = (await store.read(readLeavers)).filter(isNamed);
  const member = (await listMembers(store)).find(isNamed) ?? leaver;
  if (member === leaver && other && !options.namesake)
    throw new Failure(`Several who have left are named ${quote(fullName)}; import a list that has their IDs.`);
  const same = member ? [{ line: 1, playerId: member.id }] : [];
  const { cards, returning } = await importPeople(store, [person], {
    same: options.namesake ? "nobody" : same,
    byOwner: false,
  });
  logAbout(command, (cards[0] ?? member)?.id);
  await handOut(
    cards,
    cards.length > 0
      ? `${returning.length > 0 ? "They are back, with their work. " : ""}The code is shown only now.`
      : `${quote(fullName)} is on the roster already; --namesake adds another person of that name.`,
  );
}

export function defineImportCommands(roster: Command, session: Session): void {
  const importing = roster
    .command("import")
    .description("add the people of a class list who are new, print their codes, and say who is renamed or gone")
    .argument("<file>", "CSV or text, or - for standard input")
    .option("--dry-run", "only say what it would do")
    .option(
      "--column <column>",
      "the heading or number of the names' column; twice for first and last name",
      (text: string, earlier: string[] = []) => [...earlier, ...PARSERS.column(text)],
    )
    .addOption(new Option("--from-line <line>", "the line of the first person").argParser(PARSERS.fromLine))
    .option("--keep <lines>", "which doubtful lines are people: all, none, or line numbers", PARSERS.keep)
    .option(
      "--same <lines>",
      "which doubtful lines are on the roster already: all, none, or line numbers",
      PARSERS.same,
    )
    .addOption(encodingOption());
  addHandOutOptions(importing).action((path, options, command) => importList(session, path, options, command));
  const adding = roster
    .command("add")
    .description("add one latecomer, and print their code")
    .argument("<name...>", "their whole name")
    .option("--namesake", "add them although somebody on the roster has that name");
  addHandOutOptions(adding).action((words, options, command) => addPerson(session, words, options, command));
}
