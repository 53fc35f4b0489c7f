// Which columns of a class list hold names and IDs. A few common headings save a question; no file depends on them.
import { nameLike } from "../../base/person-names.ts";
import { isSmallNumber, SMALL_NUMBER } from "./store/resemblance.ts";

type ColumnKind = "whole" | "first" | "last" | "email" | "number";

/** Headings in lower case, without accents, spaces or punctuation. */
const HEADINGS: Readonly<Record<ColumnKind, RegExp>> = {
  whole:
    /^((student|pupil|learner|participant|member|attendee|player)?s?(full|display|sortable)?(names?)?(lastfirst|firstlast)?|lastnamefirstname|(name)?vorname(name|nachname)|n(ach|)namevorname|namevorname|schuler(in)?|teilnehmer(in)?|nom(complet|prenom)?|eleve|etudiant|nombre(completo)?|alumno|estudiante|nome(completo)?|aluno|naam|leerling|namn|navn|фио|姓名|氏名|名前)$/,
  first:
    /^(student|legal)?(first(names?)?|fname|givennames?|forenames?|vorname|prenoms?|voornaam|fornamn|fornavn|imie|имя)$/,
  last: /^(student|legal)?(last(names?)?|lname|familyname|surname|nachname|familienname|nomdefamille|apellidos?|cognome|sobrenome|achternaam|efternamn|etternavn|nazwisko|фамилия)$/,
  email: /^(student|school)?(e?mail(address|adresse)?|adresse(e?mail|decourriel)|courriel|correo(electronico)?)$/,
  number:
    /^((student|pupil|user|sisuser|orgdefined)?id(number)?|(student|pupil)(number|no)|username|login|matrikel(nummer|nr))$/,
};

/** IDs are looked for only in this many columns from the left. */
const MAX_ID_COLUMN = 50;

export function foldHeading(cell: string): string {
  return cell
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function headingOf(cell: string): ColumnKind | undefined {
  const folded = foldHeading(cell);
  return folded ? (Object.keys(HEADINGS) as ColumnKind[]).find((heading) => HEADINGS[heading].test(folded)) : undefined;
}

export function isNameHeading(cell: string): boolean {
  const heading = headingOf(cell);
  return heading === "whole" || heading === "first" || heading === "last";
}

type Rows = readonly (readonly string[])[];

function valuesOf(rows: Rows, column: number): string[] {
  return rows.map((row) => row[column] ?? "").filter((cell) => cell !== "");
}

function most<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length > items.length / 2;
}

function isOneWord(cell: string): boolean {
  return !/[ ,]/.test(cell);
}

/** Such as "SIS User ID" or "github_id". */
function isIdHeading(cell: string): boolean {
  return headingOf(cell) === "email" || headingOf(cell) === "number" || /[ _]id$/i.test(cell);
}

/** Whether another column could hold the rest of the names in this one, or the real names. */
function hasRival(header: readonly string[], rows: Rows, chosen: number): boolean {
  const names = valuesOf(rows, chosen);
  const mayBeHalves = most(names, isOneWord);
  const capitalised = (cells: string[]): boolean => most(cells, (cell) => !/^\p{Ll}/u.test(cell));
  return header.some((heading, column) => {
    const cells = valuesOf(rows, column);
    if (column === chosen || isIdHeading(heading) || !most(cells, (cell) => nameLike(cell) && !/\d/.test(cell)))
      return false;
    if (cells.every((cell) => names.some((name) => name.includes(cell)))) return false;
    // A class or a team repeats, and a login is in lower case.
    const varied = new Set(cells).size > Math.max(1, rows.length / 2);
    return mayBeHalves || (varied && (capitalised(cells) || !capitalised(names)));
  });
}

/** The columns that make up a name, the given name first, or nothing if there is more than one reading. */
export function nameColumns(header: readonly string[], rows: Rows): number[] | undefined {
  // "Student" may head a column of numbers.
  const find = (heading: ColumnKind): number[] =>
    [...header.keys()].filter((column) => {
      const cells = valuesOf(rows, column);
      const names = cells.filter(nameLike).length;
      const numbers = cells.filter((cell) => !/\p{L}/u.test(cell)).length;
      return headingOf(header[column] ?? "") === heading && names > 0 && names >= numbers;
    });
  const alone = (column: number | undefined): number[] | undefined =>
    column === undefined || hasRival(header, rows, column) ? undefined : [column];
  const firsts = find("first");
  const lasts = find("last");
  if (firsts.length > 1 || lasts.length > 1) return undefined;
  const [part, otherPart] = [...firsts, ...lasts];
  if (part !== undefined && otherPart !== undefined) return [part, otherPart];
  const [whole, otherWhole] = find("whole");
  if (otherWhole !== undefined) return undefined;
  if (whole === undefined && firsts.length === 0) return undefined;
  if (part === undefined || whole === undefined) return alone(whole ?? part);
  if (most(rows, (row) => (row[whole] ?? "").includes(row[part] ?? ""))) return alone(whole);
  // Beside one part, as in "Name;Vorname" or "Nombre;Apellidos", the plain word may mean the other part.
  if (!most(valuesOf(rows, whole), isOneWord)) return undefined;
  return firsts.length > 0 ? [part, whole] : [whole, part];
}

export interface IdColumn {
  readonly column: number;
  readonly kind: string;
  /** Whether its heading or its e-mail addresses show what it is. */
  readonly certain: boolean;
}

/** The columns that tell people apart: e-mail addresses first, and plain numbers, which people seldom know, last. */
export function idColumns(header: readonly string[], rows: Rows, names: readonly number[]): IdColumn[] {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const found = Array.from({ length: Math.min(width, MAX_ID_COLUMN) }, (_, column) => {
    const heading = header[column] ?? "";
    const cells = valuesOf(rows, column);
    const email = most(cells, (cell) => cell.includes("@"));
    const certain = email || isIdHeading(heading);
    const holders = new Set(
      rows
        .filter((row) => row[column])
        .map((row) => [column, ...names].map((index) => row[index]?.toLowerCase()).join()),
    );
    // A row may be there twice, but two names never share an ID.
    const unique = new Set(cells.map((cell) => cell.toLowerCase())).size === holders.size;
    const repeats = holders.size <= cells.length / 2 && !email;
    const small = cells.every((cell) => /^\d{1,3}$/.test(cell)) && cells.some((cell) => Number(cell) < 100);
    const looks = cells.length > 1 && most(cells, (cell) => /^[\p{L} -]*\d{3,}\p{L}?$/u.test(cell));
    // Small numbers after the names are marks, unless their heading says otherwise.
    const isId = certain || (small ? column < Math.min(...names) : looks);
    const fits = !names.includes(column) && unique && !repeats && isId;
    return {
      column,
      kind: (small ? SMALL_NUMBER : "") + foldHeading(heading),
      certain,
      fits,
      rank: email ? 0 : most(cells, (cell) => /\p{L}/u.test(cell)) ? 1 : small ? 3 : 2,
    };
  }).filter(({ fits }) => fits);
  // Columns to the right of the known IDs and names hold grades.
  const known = found.filter(({ kind, certain }) => certain && !isSmallNumber(kind)).map(({ column }) => column);
  const end = known.length > 0 ? Math.max(...known, ...names) : width;
  return found.filter(({ column }) => column <= end).sort((one, other) => one.rank - other.rank);
}

/** The columns by which the system that made the list knows a person, in the file's order. */
export function identifyingColumns(header: readonly string[], rows: Rows, used: readonly number[]): number[] {
  // Canvas refuses to import grades without its "Section" column.
  const headed = [...header.keys()].filter((column) => {
    const heading = header[column] ?? "";
    return isIdHeading(heading) || isNameHeading(heading) || foldHeading(heading) === "section";
  });
  const wanted = [...used, ...headed];
  // Empty columns in between are kept: they preserve the other columns' positions, and hold no personal data.
  return Array.from({ length: Math.max(...wanted) + 1 }, (_, column) => column).filter(
    (column) => wanted.includes(column) || valuesOf(rows, column).length === 0,
  );
}
