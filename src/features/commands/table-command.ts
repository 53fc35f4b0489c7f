import type { Command } from "commander";
import type { Listing } from "../../base/listing.ts";
import { formatTable } from "../../formats/table.ts";
import type { Console } from "../../session/console.ts";
import { wholeNumber } from "./options.ts";

interface TableFormat<Item> {
  /** By default, `--json` prints the items as they are. */
  toJson?(item: Item): unknown;
  /** The table's columns, by their headings. */
  readonly columns: Readonly<Record<string, (item: Item) => string | number>>;
  /** Printed instead of a table without rows. */
  readonly empty: string;
}

interface TableCommand<Item, Options> extends TableFormat<Item> {
  items(options: Options): Promise<readonly Item[]>;
}

interface LimitedCommand<Item, Options> extends TableFormat<Item> {
  /** The default of `--limit`, and the most that it can be. */
  readonly limit: { readonly usual: number; readonly most: number };
  list(limit: number, options: Options): Promise<Listing<Item>>;
}

function printTable<Item>(console: Console, table: TableFormat<Item>, items: readonly Item[], json = false): void {
  const cellsOf = (item: Item): (string | number)[] => Object.values(table.columns).map((cell) => cell(item));
  if (json) console.printJson(items.map((item) => table.toJson?.(item) ?? item));
  else console.print(items.length === 0 ? table.empty : formatTable(Object.keys(table.columns), items.map(cellsOf)));
}

/** Makes a command print a table, or JSON. */
export function defineTableCommand<Item, Options>(
  command: Command,
  console: Console,
  table: TableCommand<Item, Options>,
): void {
  command.option("--json", "print JSON").action(async () => {
    const options = command.opts<Options & { json?: boolean }>();
    printTable(console, table, await table.items(options), options.json);
  });
}

/** Reports that `--limit` has truncated a list, on standard error so that a script can still parse the output. */
export function tellOfMore(console: Console, limit: number, most: number): void {
  const advice = limit < most ? "give a higher --limit to see them" : "that is the highest --limit";
  console.printError(`There are more than ${limit}; ${advice}.`);
}

/** Like `defineTableCommand`, for a list that stops at `--limit`. */
export function defineLimitedCommand<Item, Options>(
  command: Command,
  console: Console,
  table: LimitedCommand<Item, Options>,
): void {
  const { usual, most } = table.limit;
  command
    .option("--limit <n>", "how many", wholeNumber(1, most), usual)
    .option("--json", "print JSON")
    .action(async () => {
      const options = command.opts<Options & { limit: number; json?: boolean }>();
      const { items, more } = await table.list(options.limit, options);
      printTable(console, table, items, options.json);
      if (more) tellOfMore(console, options.limit, most);
    });
}
