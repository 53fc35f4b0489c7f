import type { Command } from "commander";
import { formatTable } from "../formats/table.ts";
import type { Console } from "../session/console.ts";

interface TableCommand<Item, Options> {
  items(options: Options): Promise<readonly Item[]>;
  /** Without it, `--json` prints the items as they are. */
  toJson?(item: Item): unknown;
  /** The table's columns, by their headings. */
  readonly columns: Readonly<Record<string, (item: Item) => string | number>>;
  /** Printed instead of a table without rows. */
  readonly empty: string;
}

/** Makes a command print a table, or JSON. */
export function defineTableCommand<Item, Options>(
  command: Command,
  console: Console,
  table: TableCommand<Item, Options>,
): void {
  command.option("--json", "print JSON").action(async (options: Options & { json?: boolean }) => {
    const items = await table.items(options);
    if (options.json) return console.printJson(items.map((item) => table.toJson?.(item) ?? item));
    const rows = items.map((item) => Object.values(table.columns).map((cell) => cell(item)));
    console.print(rows.length === 0 ? table.empty : formatTable(Object.keys(table.columns), rows));
  });
}
