import { pad, printable, textWidth, truncate } from "../base/text.ts";

const MAX_COLUMN = 40;

/** Rows in aligned columns, under a line of headings. Numbers are aligned to the right. */
export function formatTable(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = [headings, ...rows].map((row) => row.map((cell) => truncate(printable(String(cell)), MAX_COLUMN)));
  const widths = headings.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, textWidth(row[column] ?? "")), 0),
  );
  const align = (column: number): "left" | "right" => (typeof rows[0]?.[column] === "number" ? "right" : "left");
  const lines = cells.map((row) => row.map((cell, column) => pad(cell, widths[column] ?? 0, align(column))).join("  "));
  return lines.map((line) => line.trimEnd()).join("\n");
}
