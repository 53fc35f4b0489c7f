// Parses the people in a class list. Anything ambiguous throws a `Question` instead of being guessed.
import { Failure, UsageFailure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { joinName, type ListedPerson, spokenOrder } from "../../base/person-names.ts";
import { Question } from "../../base/question.ts";
import { quote } from "../../base/text.ts";
import { filled, findHeader, type ListFile, MAX_PEOPLE, type Row, rowsOf } from "./class-sheet.ts";
import { foldHeading, idColumns, identifyingColumns, nameColumns } from "./list-columns.ts";
import { isSmallNumber } from "./store/resemblance.ts";

const MAX_NAME = 200;
const SUMMARY = /^(totals?|average|points possible)\b[\s:\d]*(students?|pupils?)?$/i;
/** The logins that Canvas and Blackboard give the student as whom a teacher previews a course, in every language. */
const PREVIEW_LOGIN = /^[\da-f]{40}$|_previewuser$/;

export interface ListAnswers {
  /** The headings or numbers of the columns that make up a name, the given name first. */
  readonly column?: readonly string[];
  /** The line of the first person. */
  readonly fromLine?: number;
  /** The lines that are people, although they look otherwise. "all" stands for those that would be asked about. */
  readonly keep?: readonly (number | "all")[];
}

export interface SkippedRow {
  readonly line: number;
  readonly text: string;
  /** A clause such as "names nobody". */
  readonly reason: string;
}

export interface ClassList {
  readonly people: readonly ListedPerson[];
  readonly skipped: readonly SkippedRow[];
}

function textOf({ cells }: Row): string {
  return quote(filled(cells).join(", "));
}

function widest(rows: readonly Row[]): Row | undefined {
  const widths = rows.map(({ cells }) => filled(cells).length);
  return rows[widths.indexOf(Math.max(...widths))];
}

/** Asks unless a heading is known or given, since "Name of student" cannot otherwise be told from a student's name. */
function splitHeader(file: ListFile, { column = [], fromLine }: ListAnswers): { header?: Row; body: Row[] } {
  const rows = rowsOf(file, column);
  if (fromLine !== undefined) {
    const above = rows.filter(({ line }) => line < fromLine);
    return { header: findHeader(above, column) ?? widest(above.reverse()), body: rows.slice(above.length) };
  }
  const header = findHeader(rows, column);
  if (header) return { header, body: rows.slice(rows.indexOf(header) + 1) };
  if (rows.length === 0) return { body: [] };
  // A missing `--column` heading is reported before any question.
  for (const given of column) findColumn(file, widest(rows), rows, given);
  throw new Question({
    doubt: `${file.name} may begin with a heading or with a person`,
    cases: rows.slice(0, 5).map((row) => `line ${row.line} is ${textOf(row)}`),
    prompt: "In which line is the first person?",
    option: "fromLine",
  });
}

function describeColumns(header: Row | undefined, body: readonly Row[]): string[] {
  return ((header ?? widest(body))?.cells ?? [])
    .flatMap((cell, column) => (cell ? `${column + 1} ${quote(cell)}` : []))
    .slice(0, 12);
}

function findColumn({ name }: ListFile, header: Row | undefined, body: readonly Row[], given: string): number {
  const column = /^\d+$/.test(given)
    ? Number(given) - 1
    : (header?.cells ?? []).map(foldHeading).indexOf(foldHeading(given));
  if (column >= 0 && body.some(({ cells }) => column < cells.length)) return column;
  throw new UsageFailure(`${name} has no column ${quote(given)}; it has ${describeColumns(header, body).join(", ")}.`);
}

function chooseColumns(
  file: ListFile,
  header: Row | undefined,
  body: readonly Row[],
  wanted: readonly string[] = [],
): number[] {
  if (wanted.length > 0) return wanted.map((given) => findColumn(file, header, body, given));
  const rows = body.map(({ cells }) => cells);
  const columns = rows.every((cells) => filled(cells.slice(1)).length === 0)
    ? [0]
    : nameColumns(header?.cells ?? [], rows);
  if (columns) return columns;
  throw new Question({
    doubt: `${file.name} does not make clear which column has the names`,
    cases: describeColumns(header, body),
    prompt: "Which number is it? For two columns, put the given name's first, as in 2,1.",
    option: "column",
  });
}

function nameIn({ cells }: Row, columns: readonly number[]): string {
  const parts = columns.map((column) => cells[column] ?? "");
  if (parts.length === 1) return spokenOrder(parts.join(""));
  return joinName(filled(parts.slice(0, -1)).join(" "), parts.at(-1) ?? "");
}

/** Why a row is surely no person, if that is so. */
function reasonToSkip(row: Row, header: Row | undefined, columns: readonly number[]): string | undefined {
  const { cells } = row;
  const name = nameIn(row, columns);
  if (/^[\d\s\p{P}\p{Sk}\p{Sm}]*$/u.test(name)) return "names nobody";
  if (columns.every((column) => cells[column] === header?.cells[column])) return "repeats the headings";
  const texts = [filled(cells)[0] ?? "", ...columns.map((column) => cells[column] ?? "")];
  const isNote = filled(cells).length === 1 && /^#|: /.test(name);
  return isNote || texts.some((text) => SUMMARY.test(text)) ? "is a note or a total" : undefined;
}

/** Returns a function that says how a row differs from the typical person's row, if it does. */
function oddityAmong(
  rows: readonly Row[],
  header: Row | undefined,
  names: readonly number[],
  ids: readonly number[],
): (row: Row) => string | undefined {
  const share = (test: (row: Row) => unknown): number => rows.filter(test).length / rows.length;
  const hasDigit = (row: Row): boolean => /[\d:@]/.test(nameIn(row, names));
  const hasId = ({ cells }: Row): boolean => ids.some((column) => cells[column]);
  const isWide = ({ cells }: Row): boolean => filled(cells).length > 1;
  const lacks = (column: number): string =>
    `has nothing ${header?.cells[column] ? `under ${quote(header.cells[column])}` : `in column ${column + 1}`}`;
  const idsUsual = share(hasId) >= 1 / 3;
  const digitsUsual = share((row) => /\d/.test(nameIn(row, names))) > 1 / 2;
  const isTable = share(isWide) > 1 / 2;
  return (row) => {
    const missing = names.find((column) => !row.cells[column]) ?? (idsUsual && !hasId(row) ? ids[0] : undefined);
    if (missing !== undefined) return lacks(missing);
    if (names.some((column) => /[\r\n]/.test(row.raw[column]?.trim() ?? ""))) return "has several lines for a name";
    if (hasDigit(row) && !digitsUsual) return "does not look like a name";
    return isTable && !isWide(row) ? "has nothing in the other columns" : undefined;
  };
}

export function parseClassList(file: ListFile, answers: ListAnswers): ClassList {
  const { name } = file;
  const { header, body } = splitHeader(file, answers);
  const empty = new Failure(`${name} has no names in it.`);
  if (body.length === 0) throw empty;
  if (body.length > MAX_PEOPLE)
    throw new Failure(`${name} has more than ${formatNumber(MAX_PEOPLE)} rows; import it in parts.`);
  const names = chooseColumns(file, header, body, answers.column);
  const kept = (row: Row): boolean => !!answers.keep?.includes(row.line) && nameIn(row, names) !== "";
  const skipped: SkippedRow[] = [];
  const without = (rows: readonly Row[], reasonFor: (row: Row) => string | undefined): Row[] =>
    rows.filter((row) => {
      const reason = kept(row) ? undefined : reasonFor(row);
      if (reason) skipped.push({ line: row.line, text: textOf(row), reason });
      return !reason;
    });
  let rows = without(body, (row) => reasonToSkip(row, header, names));
  const cells = rows.map((row) => row.cells);
  const ids = idColumns(header?.cells ?? [], cells, names);
  const idNumbers = ids.map(({ column }) => column);
  const isPreview = (row: Row): boolean => row.cells.some((cell) => PREVIEW_LOGIN.test(cell));
  // Where everybody has such a login, it is only a hash.
  if (rows.filter(isPreview).length <= rows.length / 2)
    rows = without(rows, (row) => (isPreview(row) ? "is the course system's test student" : undefined));
  const oddity = oddityAmong(rows, header, names, idNumbers);
  const odd = rows.filter(oddity);
  if (odd.length > 0 && !answers.keep)
    throw new Question({
      doubt: `${name} has lines that may not be people`,
      cases: odd.map((row) => `line ${row.line} ${oddity(row)}: ${textOf(row)}`),
      prompt: "Which of them are people: all, none, or line numbers with commas?",
      option: "keep",
    });
  if (!answers.keep?.includes("all")) rows = without(rows, oddity);
  if (rows.length === 0) throw empty;
  const columns = identifyingColumns(header?.cells ?? [], cells, [...names, ...idNumbers]);
  const personIn = (row: Row): ListedPerson => {
    const fullName = nameIn(row, names);
    if (fullName.length > MAX_NAME)
      throw new Failure(`${name} has a name of more than ${MAX_NAME} characters in line ${row.line}.`);
    if (fullName.includes("\ufffd"))
      throw new Failure(`${name} has a character that cannot be read in line ${row.line}; correct it.`);
    return {
      line: row.line,
      fullName,
      identifiers: ids.flatMap(({ column, kind, certain }) => {
        const value = row.cells[column];
        return value ? { kind, value, certain } : [];
      }),
      columns: columns.map((column) => ({ heading: header?.raw[column] ?? "", value: row.raw[column] ?? "" })),
    };
  };
  const seen = new Set<string>();
  rows = without(rows, (row) => {
    const { fullName, identifiers } = personIn(row);
    // A line that is there twice may be numbered twice.
    const large = identifiers.filter(({ kind }) => !isSmallNumber(kind));
    const telling = large.some(({ certain }) => certain) ? large : identifiers;
    const key = JSON.stringify([fullName, telling]).toLowerCase();
    if (telling.some(({ certain }) => certain) && seen.has(key)) return "repeats an earlier line";
    seen.add(key);
    return undefined;
  });
  return { people: rows.map(personIn), skipped: skipped.sort((one, other) => one.line - other.line) };
}
