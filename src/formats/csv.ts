import { stringify } from "csv-stringify/sync";
import { printable } from "../base/text.ts";

/**
 * Writes a BOM, by which spreadsheets detect UTF-8, and an apostrophe before text that they would read as a formula.
 */
export function formatCsv(rows: readonly (readonly (string | number | null | undefined)[])[]): string {
  return stringify(rows as unknown[][], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    cast: { string: (text) => printable(text) },
  });
}
