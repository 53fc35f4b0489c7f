// The marks as the file that a gradebook takes back: the class list's own columns, and then the points.

import type { Store } from "../../db/store.ts";
import { formatCsv } from "../../formats/csv.ts";
import { readMembers, type StoredMember } from "../roster/store/roster.ts";
import type { Assignment } from "./store/assignments.ts";
import type { Mark } from "./store/marks.ts";

/** A heading may be empty or stand twice, so a column is known by its heading and its count. */
function cellsOf({ columns }: StoredMember): Map<string, string> {
  return new Map(
    columns.map(({ heading, value }, index) => {
      const count = columns.slice(0, index).filter((other) => other.heading === heading).length;
      return [JSON.stringify([heading, count]), value];
    }),
  );
}

/** `strangers` were added by hand, so the gradebook may not know them. */
export async function gradebookOf(
  store: Store,
  assignment: Assignment,
  marks: readonly Mark[],
): Promise<{ csv: string; strangers: string[] }> {
  const members = new Map((await store.read(readMembers)).map((member) => [member.id, cellsOf(member)]));
  // Canvas knows its columns by their places, which the fullest row has right.
  const fullest = [...members.values()].sort((a, b) => b.size - a.size);
  const keys = [...new Set(fullest.flatMap((cells) => [...cells.keys()]))];
  const headings = keys.length > 0 ? keys.map((key): string => JSON.parse(key)[0]) : ["Name"];
  const isListed = ({ playerId }: Mark): boolean => !!members.get(playerId)?.size;
  const rows = marks.map((mark) => {
    const cells = isListed(mark) ? keys.map((key) => members.get(mark.playerId)?.get(key)) : [mark.fullName];
    return [...headings.map((_, column) => cells[column]), mark.points];
  });
  return {
    csv: formatCsv([[...headings, assignment.name], ...rows]),
    strangers: keys.length > 0 ? marks.flatMap((mark) => (isListed(mark) ? [] : mark.fullName)) : [],
  };
}
