// A class list's rows and its header, as a spreadsheet or a course system saves them.
import { CsvError, parse } from "csv-parse/sync";
import { Failure } from "../../base/failure.ts";
import { tidyName } from "../../base/person-names.ts";
import { printable } from "../../base/text.ts";
import { MEGABYTE, readBytes, readText, type Source } from "../../formats/text-file.ts";
import { foldHeading, headingOf, isNameHeading } from "./list-columns.ts";

export const MAX_PEOPLE = 2000;
const MAX_BYTES = 2 * MEGABYTE;
/** How many rows of titles and notes may come before the header. */
const MAX_PREAMBLE = 30;
/** On a tie the earlier delimiter wins, so that a single column of "Last, First" is not split. */
const DELIMITERS = ["\t", ";", "|", ","];
const OTHER_FORMATS = [
  { start: "PK\x03\x04", kind: "a workbook or document, such as .xlsx or .ods" },
  { start: "\xd0\xcf\x11\xe0", kind: "an old Excel or Word file" },
  { start: "%PDF", kind: "a PDF" },
];

export interface ListFile {
  readonly name: string;
  readonly text: string;
}

export interface Row {
  readonly line: number;
  /** Tidied and printable. */
  readonly cells: readonly string[];
  readonly raw: readonly string[];
}

export function filled(cells: readonly string[]): string[] {
  return cells.filter((cell) => cell !== "");
}

export async function readListFile(source: Source): Promise<ListFile> {
  const { name, encoding } = source;
  const bytes = await readBytes(source, MAX_BYTES);
  const other = OTHER_FORMATS.find(({ start }) => bytes.toString("latin1", 0, 4) === start);
  if (other) throw new Failure(`${name} is ${other.kind}; save the class list as CSV, and import that.`);
  async function* chunks(): AsyncGenerator<Buffer> {
    yield bytes;
  }
  const text = await readText({ name, encoding, chunks: chunks() }, MAX_BYTES);
  // Excel's `sep=` line is not a row. It is blanked and not removed, so that line numbers stay right.
  return { name, text: text.replace(/^"?sep=."?(?=[\r\n])/, "") };
}

/** The first `to` rows that are not blank. */
function parseRows(text: string, delimiter: string, to: number): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_empty_values: true,
    to,
    on_record(raw: string[], { lines }) {
      rows.push({ line: lines, cells: raw.map((cell) => printable(tidyName(cell))), raw });
      return raw;
    },
  });
  return rows;
}

/**
 * The row with the wanted headings or, if none are wanted, with a known name heading. A title may say "Name" too, so
 * the row with the most headings wins.
 */
export function findHeader(rows: readonly Row[], wanted: readonly string[]): Row | undefined {
  const named = wanted.filter((column) => !/^\d+$/.test(column)).map(foldHeading);
  const fits = (cells: readonly string[]): boolean =>
    named.length > 0
      ? named.every((name) => cells.map(foldHeading).includes(name))
      : // In "Ada,Student" above "Alan,Student", the word is a value.
        cells.some(
          (cell, column) =>
            isNameHeading(cell) && !rows.some((row) => row.cells[column] === cell && row.cells[0] !== cells[0]),
        );
  const weights = rows
    .slice(0, MAX_PREAMBLE)
    .map(({ cells }) => (fits(cells) ? 1 + cells.filter(headingOf).length - Number(cells[0]?.endsWith(":")) / 2 : 0));
  const best = Math.max(0, ...weights);
  return best > 0 ? rows[weights.indexOf(best)] : undefined;
}

/** Splits the file by the delimiter that fits best. Parsing stops once there are certainly too many rows. */
export function rowsOf({ name, text }: ListFile, wanted: readonly string[]): Row[] {
  const merits = DELIMITERS.map((delimiter) => {
    try {
      const rows = parseRows(text, delimiter, 2 * MAX_PREAMBLE);
      const header = findHeader(rows, wanted);
      // Any header beats none. Without one, the delimiter is the one that splits the most rows.
      return header ? 1000 + filled(header.cells).length : rows.filter(({ cells }) => cells.length > 1).length;
    } catch {
      return -1;
    }
  });
  try {
    return parseRows(text, DELIMITERS[merits.indexOf(Math.max(...merits))] ?? ",", MAX_PEOPLE + 2 * MAX_PREAMBLE);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Failure(`${name} has a quotation mark that is not closed.`);
  }
}
