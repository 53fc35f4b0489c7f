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

/** `strangers` lack some of the columns, since they were added by hand or came from another list. */
export async function gradebookOf(
  store: Store,
  assignment: Assignment,
  marks: readonly Mark[],
): Promise<{ csv: string; strangers: string[] }> {
  const members = new Map((await store.read(readMembers)).map((member) => [member.id, member]));
  const students = marks.flatMap((mark) => {
    const member = members.get(mark.playerId);
    return member ? { mark, cells: cellsOf(member) } : [];
  });
  // Canvas knows its columns by their places, which the fullest row has right.
  const fullest = students.toSorted((a, b) => b.cells.size - a.cells.size);
  const keys = [...new Set(fullest.flatMap(({ cells }) => [...cells.keys()]))];
  const headings = keys.length > 0 ? keys.map((key): string => JSON.parse(key)[0]) : ["Name"];
  // Moodle can give a row without an ID to the student of the row before. At the top, such a row stops the import instead.
  const strangers = students.filter(({ cells }) => cells.size < (fullest[0]?.cells.size ?? 0));
  const rows = [...new Set([...strangers, ...students])].map(({ mark, cells }) => {
    const own = cells.size > 0 ? keys.map((key) => cells.get(key)) : [mark.fullName];
    return [...headings.map((_, column) => own[column]), mark.points];
  });
  return {
    csv: formatCsv([[...headings, assignment.name], ...rows]),
    strangers: strangers.map(({ mark }) => mark.fullName),
  };
}
