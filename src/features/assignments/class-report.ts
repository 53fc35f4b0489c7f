// What only the teacher is told of a class's marks.

import { readExample } from "../../base/assets.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { isTeacher, readMembers } from "../roster/store/roster.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { playedCount } from "./labels.ts";
import { type Assignment, gameCountOf } from "./store/assignments.ts";
import { classMarks, type Mark } from "./store/marks.ts";

/** The most names in one student's note. */
const NAMED = 3;

export interface StudentRow extends Mark {
  /** Whether the file is a starter that has not been changed. */
  readonly starter: boolean;
  /** Everybody who has handed in this file, comments and spacing aside, if that is more than one. */
  readonly alike: readonly Mark[];
}

/** A teacher's own card counts only once it has handed something in. */
export async function classReport({ catalog, services }: ArcadeSession, assignment: Assignment): Promise<StudentRow[]> {
  await services.settings.start();
  const teachers = new Set((await services.store.read(readMembers)).filter(isTeacher).map(({ id }) => id));
  const marks = (await classMarks(services.store, assignment)).filter(
    ({ handIn, playerId }) => handIn || !teachers.has(playerId),
  );
  const files = catalog.all.find(({ id }) => id === assignment.game)?.bots?.starters;
  const starters = (["python", "javascript"] as const).map(
    (language) => files && fingerprintOf({ language, source: readExample(files[language]) }),
  );
  const groups = new Map<string | undefined, Mark[]>();
  for (const mark of marks)
    if (mark.handIn) groups.set(mark.handIn.fingerprint, [...(groups.get(mark.handIn.fingerprint) ?? []), mark]);
  return marks.map((mark) => {
    const starter = !!mark.handIn && starters.includes(mark.handIn.fingerprint);
    const group = groups.get(mark.handIn?.fingerprint) ?? [];
    return { ...mark, starter, alike: !starter && group.length > 1 ? group : [] };
  });
}

export function sameAs({ alike, playerId }: StudentRow): string[] {
  return alike.flatMap((other) => (other.playerId === playerId ? [] : other.name));
}

export function describeLikeness(row: StudentRow): string | undefined {
  const others = sameAs(row);
  const more = others.length > NAMED ? ` and ${others.length - NAMED} more` : "";
  if (row.starter) return "the starter, unchanged";
  return others.length > 0 ? `same code as ${others.slice(0, NAMED).join(", ")}${more}` : undefined;
}

/** Of the games that can be played now. */
export function progressOf(assignment: Assignment, marks: readonly Mark[]): [played: number, total: number] {
  const handedIn = marks.filter(({ handIn }) => handIn);
  return [handedIn.reduce((sum, mark) => sum + playedCount(mark), 0), handedIn.length * gameCountOf(assignment)];
}

export function describeClass(assignment: Assignment, marks: readonly Mark[]): string {
  const [played, total] = progressOf(assignment, marks);
  const count = `${marks.filter(({ handIn }) => handIn).length} of ${marks.length} have handed in.`;
  return played < total ? `${count} ${played} of ${total} games are played.` : count;
}

/** What holds the handing in or the marking up, and what the teacher can do about it. */
export function troublesOf(
  { catalog, services }: ArcadeSession,
  { name, game }: Assignment,
  marks: readonly Mark[],
): string[] {
  const held = marks.filter(({ trouble }) => trouble);
  if (held.length > 0)
    return [
      `Games of ${countOf(held.length, "student")} count as neither won nor lost. ${held[0]?.trouble} When that is mended, "admin assignment remark" plays them again.`,
    ];
  const waiting = marks.some(({ status }) => status === "open" || status === "marking");
  if (waiting && !catalog.all.some(({ id }) => id === game))
    return [`${quote(name)} needs the game ${quote(game)}, and is marked only by a server that has it.`];
  const obstacles = [
    !catalog.public.some(({ id }) => id === game) && `the game ${quote(game)} is not public`,
    !services.settings.isOpen(game) && `the setting "games" closes ${quote(game)}`,
    services.settings.current.code === "off" && 'the setting "code" is off',
  ].filter(Boolean);
  return obstacles.length > 0 && marks.some(({ status }) => status === "open")
    ? [`Nobody can hand in, since ${obstacles.join(" and ")}.`]
    : [];
}
