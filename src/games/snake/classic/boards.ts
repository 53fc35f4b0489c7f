import { DEFAULT_BOARD } from "./rules.ts";

function rows(row: string, count: number): string {
  return `|${row}`.repeat(count);
}

/** The boards in the menu, each in the form that `formatBoard` gives. */
export const BOARDS: readonly { readonly name: string; readonly board: string }[] = [
  { name: "classic", board: DEFAULT_BOARD },
  {
    name: "meadow",
    board: `B19x36|W36${rows("W1G5E24G5W1", 2)}|W1G2E30G2W1|W1E3S1E30W1${rows("W1E34W1", 2)}|W1E14G6E14W1${rows("W1E12G10E12W1", 3)}|W1E14G6E14W1${rows("W1E34W1", 3)}|W1G2E30G2W1${rows("W1G5E24G5W1", 2)}|W36`,
  },
  {
    name: "portals",
    board: `B15x28|W11E6W11${rows("W1E26W1", 3)}|W1E6W3E8W3E6W1|E28|E12G4E12|E2S1E9G4E12|E12G4E12|E28|W1E6W3E8W3E6W1${rows("W1E26W1", 3)}|W11E6W11`,
  },
];
