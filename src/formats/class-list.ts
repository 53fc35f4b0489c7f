// Reads a class list as a spreadsheet or a course system saves it.
import { CsvError, parse } from "csv-parse/sync";
import { Failure, UsageFailure } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";
import { type ListedPerson, nameLike, spokenOrder } from "../base/person-names.ts";
import { printable, quote } from "../base/text.ts";
import { decoderFor } from "./encoding.ts";
import { foldHeading, headingOf, isNameHeading, nameColumns, referenceColumn } from "./name-columns.ts";
import { MEGABYTE, readBytes, type Source } from "./text-file.ts";

const MAX_BYTES = 2 * MEGABYTE;
const MAX_PEOPLE = 2000;
const MAX_NAME = 200;
/** How many rows of titles and notes may come before the header. */
const MAX_PREAMBLE = 30;
/** Where two read equally well, the earlier wins, so that a lone column of "Last, First" stays whole. */
const DELIMITERS = ["\t", ";", "|", ","];
const SUMMARY = /^(totals?|average|points possible)\b[\s:\d]*(students?|pupils?)?$/i;
const OTHER_FORMATS = [
  { start: "PK\x03\x04", kind: "a workbook or document, such as .xlsx or .ods" },
  { start: "\xd0\xcf\x11\xe0", kind: "an old Excel or Word file" },
  { start: "%PDF", kind: "a PDF" },
];

interface ClassList {
  readonly people: readonly ListedPerson[];
  /** Rows below the header that have text, and are not a person. */
  readonly skipped: readonly Row[];
}

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

interface Sheet {
  readonly header: readonly string[] | undefined;
  readonly body: readonly Row[];
}

function filled(cells: readonly string[] | undefined): string[] {
  return cells?.filter((cell) => cell !== "") ?? [];
}

function cleanCell(cell: string): string {
  return printable(cell.replace(/[\u200b\ufeff]/g, "").replace(/\s+/g, " "))
    .normalize("NFC")
    .trim();
}

/** The rows that are not blank. It stops once there are surely too many. */
function rowsOf(text: string, delimiter: string, to: number): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_empty_values: true,
    to,
    on_record(cells: string[], { lines }) {
      rows.push({ line: lines, cells: cells.map(cleanCell) });
      return cells;
    },
  });
  return rows;
}

/** A lone cell that a blank line sets apart from rows that follow each other is a title. */
function withoutTitle(rows: readonly Row[]): readonly Row[] {
  const [first, second, third] = rows;
  if (!first || !second || !third || filled(first.cells).length > 1) return rows;
  return second.line > first.line + 1 && third.line === second.line + 1 ? rows.slice(1) : rows;
}

/** Of the rows that could be the header, it is the one with the most known headings: a title may say "Name" too. */
function splitHeader(rows: readonly Row[], wanted: readonly string[]): Sheet {
  const named = wanted.filter((column) => !/^\d+$/.test(column)).map(foldHeading);
  const fits = (cells: readonly string[]): boolean =>
    named.length > 0 ? named.every((name) => cells.map(foldHeading).includes(name)) : cells.some(isNameHeading);
  const weights = rows
    .slice(0, MAX_PREAMBLE)
    .map(({ cells }) => (fits(cells) ? 1 + cells.filter(headingOf).length - Number(cells[0]?.endsWith(":")) / 2 : 0));
  const best = Math.max(0, ...weights);
  const index = best > 0 ? weights.indexOf(best) : -1;
  return index < 0
    ? { header: undefined, body: withoutTitle(rows) }
    : { header: rows[index]?.cells, body: rows.slice(index + 1) };
}

function readSheet(text: string, name: string, wanted: readonly string[]): Sheet {
  const merits = DELIMITERS.map((delimiter) => {
    try {
      const { header, body } = splitHeader(rowsOf(text, delimiter, 2 * MAX_PREAMBLE), wanted);
      // Any header beats none. Without one, the delimiter is the one that splits the most rows.
      return header ? 1000 + filled(header).length : body.filter(({ cells }) => cells.length > 1).length;
    } catch {
      return -1;
    }
  });
  const delimiter = DELIMITERS[merits.indexOf(Math.max(...merits))] ?? ",";
  try {
    return splitHeader(rowsOf(text, delimiter, MAX_PEOPLE + 2 * MAX_PREAMBLE), wanted);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Failure(`${name} has a quotation mark that is not closed.`);
  }
}

/** Nothing but names, one to a line. A first line of one word above full names is more likely a heading. */
function isBareList(rows: readonly (readonly string[])[]): boolean {
  const [first = "", ...others] = rows.map(([cell = ""]) => cell);
  const onlyNames = rows.every((cells) => filled(cells).length === 1 && nameLike(cells[0] ?? ""));
  return onlyNames && !/\d/.test(first) && (first.includes(" ") || !others.some((cell) => cell.includes(" ")));
}

function chooseColumns({ header, body }: Sheet, name: string, wanted: readonly string[]): number[] {
  const rows = body.map(({ cells }) => cells);
  const widest = rows
    .slice(0, MAX_PREAMBLE)
    .reduce((one, other) => (filled(other).length > filled(one).length ? other : one), []);
  const sample = header ?? widest;
  const listed = sample
    .flatMap((cell, column) => (cell ? `${column + 1} ${quote(cell)}` : []))
    .slice(0, 12)
    .join(", ");
  if (wanted.length > 0) {
    return wanted.map((given) => {
      const column = /^\d+$/.test(given)
        ? Number(given) - 1
        : (header ?? []).map(foldHeading).indexOf(foldHeading(given));
      if (column >= 0 && column < sample.length) return column;
      throw new UsageFailure(`${name} has no column ${quote(given)}; it has ${listed}.`);
    });
  }
  const columns = header ? nameColumns(header, rows) : isBareList(rows) ? [0] : undefined;
  if (columns) return columns;
  throw new Failure(
    `${name} does not make clear which column has the names; give --column with its heading or, if it has none, its number, and twice for first and last name: ${listed}.`,
  );
}

function peopleOf(sheet: Sheet, name: string, columns: readonly number[]): ClassList {
  const { header = [], body } = sheet;
  const reference = referenceColumn(
    header,
    body.map(({ cells }) => cells),
  );
  const kind = reference === undefined ? "" : foldHeading(header[reference] ?? "");
  const isTable = body.filter(({ cells }) => filled(cells).length > 1).length > body.length / 2;
  const people: ListedPerson[] = [];
  const skipped: Row[] = [];
  for (const row of body) {
    const { cells, line } = row;
    const parts = filled(columns.map((column) => cells[column] ?? ""));
    const fullName = columns.length === 1 ? spokenOrder(parts.join("")) : parts.join(" ");
    const isNote = filled(cells).length === 1 && (isTable ? /^#|[\d:]/ : /^#|: /).test(fullName);
    const isHeader = header.length > 0 && columns.every((column) => cells[column] === header[column]);
    const isSummary = [filled(cells)[0] ?? "", ...parts].some((cell) => SUMMARY.test(cell));
    if (/^[\d\s\p{P}\p{Sk}\p{Sm}]*$/u.test(fullName) || isNote || isHeader || isSummary) {
      skipped.push(row);
      continue;
    }
    if (fullName.length > MAX_NAME)
      throw new Failure(`${name} has a name of more than ${MAX_NAME} characters in line ${line}.`);
    if (fullName.includes("\ufffd"))
      throw new Failure(`${name} has a character that cannot be read in line ${line}; correct it, or give --encoding.`);
    const value = reference === undefined ? undefined : cells[reference]?.toLowerCase();
    people.push({ fullName, reference: value ? { kind, value } : undefined });
  }
  return { people, skipped };
}

/** `wanted` has the headings or numbers of the columns that make up a name. Without any, they are found. */
export async function readClassList(source: Source, wanted: readonly string[]): Promise<ClassList> {
  const { name } = source;
  const bytes = await readBytes(source, MAX_BYTES);
  const other = OTHER_FORMATS.find(({ start }) => bytes.toString("latin1", 0, 4) === start);
  if (other) throw new Failure(`${name} is ${other.kind}; save the class list as CSV, and import that.`);
  const decoder = decoderFor(bytes, source.encoding);
  // Excel's own hint at the delimiter is no row. Its line stays, so that the others keep their numbers.
  const text = (decoder.write(bytes) + decoder.end()).replace(/^"?sep=."?(?=[\r\n])/, "");
  const sheet = readSheet(text, name, wanted);
  const empty = new Failure(`${name} has no names in it.`);
  if (sheet.body.length === 0) throw empty;
  if (sheet.body.length > MAX_PEOPLE)
    throw new Failure(`${name} has more than ${formatNumber(MAX_PEOPLE)} rows; import it in parts.`);
  const list = peopleOf(sheet, name, chooseColumns(sheet, name, wanted));
  if (list.people.length === 0) throw empty;
  return list;
}
