// What the headings of a class list say about its columns.
import { nameLike } from "../base/person-names.ts";

type Heading = "whole" | "first" | "last" | "email" | "number";

/** Headings in lower case, without accents, spaces or punctuation. */
const HEADINGS: Readonly<Record<Heading, RegExp>> = {
  whole:
    /^((student|pupil|learner|participant|member|attendee|player)?s?(full|display|sortable)?(names?)?(lastfirst|firstlast)?|lastnamefirstname|(name)?vorname(name|nachname)|n(ach|)namevorname|namevorname|schuler(in)?|teilnehmer(in)?|nom(complet|prenom)?|eleve|etudiant|nombre(completo)?|alumno|estudiante|nome(completo)?|aluno|naam|leerling|namn|navn|фио|姓名|氏名|名前)$/,
  first:
    /^(student|legal)?(first(names?)?|fname|givennames?|forenames?|vorname|prenoms?|voornaam|fornamn|fornavn|imie|имя)$/,
  last: /^(student|legal)?(last(names?)?|lname|familyname|surname|nachname|familienname|nomdefamille|apellidos?|cognome|sobrenome|achternaam|efternamn|etternavn|nazwisko|фамилия)$/,
  email: /^(student|school)?(e?mail(address|adresse)?|adresse(e?mail|decourriel)|courriel|correo(electronico)?)$/,
  number:
    /^((student|pupil|user|sisuser|orgdefined)?id(number)?|(student|pupil)(number|no)|username|login|matrikel(nummer|nr))$/,
};

export function foldHeading(cell: string): string {
  return cell
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function headingOf(cell: string): Heading | undefined {
  const folded = foldHeading(cell);
  return folded ? (Object.keys(HEADINGS) as Heading[]).find((heading) => HEADINGS[heading].test(folded)) : undefined;
}

export function isNameHeading(cell: string): boolean {
  const heading = headingOf(cell);
  return heading === "whole" || heading === "first" || heading === "last";
}

function columnsHeaded(header: readonly string[], heading: Heading): number[] {
  return header.flatMap((cell, column) => (headingOf(cell) === heading ? [column] : []));
}

function mostlyNames(cells: readonly string[]): boolean {
  const count = cells.filter(nameLike).length;
  return count > 0 && count >= cells.filter((cell) => cell !== "" && !/\p{L}/u.test(cell)).length;
}

/** The columns that make up a name, in the order in which it is said, or nothing if there is more than one reading. */
export function nameColumns(header: readonly string[], rows: readonly (readonly string[])[]): number[] | undefined {
  // "Student" may head a column of numbers.
  const find = (heading: Heading): number[] =>
    columnsHeaded(header, heading).filter((column) => mostlyNames(rows.map((row) => row[column] ?? "")));
  const firsts = find("first");
  const lasts = find("last");
  const wholes = find("whole");
  if (firsts.length > 1 || lasts.length > 1) return undefined;
  const [part, otherPart] = [...firsts, ...lasts];
  if (part !== undefined && otherPart !== undefined) return [part, otherPart];
  const [whole, otherWhole] = wholes;
  if (otherWhole !== undefined) return undefined;
  if (part === undefined) return whole === undefined ? undefined : [whole];
  if (whole === undefined) return [part];
  // Beside one part, as in "Name;Vorname" or "Nombre;Apellidos", the plain word may mean the other part.
  if (rows.every((row) => (row[whole] ?? "").includes(row[part] ?? ""))) return [whole];
  return firsts.length > 0 ? [part, whole] : [whole, part];
}

/** A column that tells people of one name apart. Short numbers may only count the rows, and change with their order. */
export function referenceColumn(header: readonly string[], rows: readonly (readonly string[])[]): number | undefined {
  return [...columnsHeaded(header, "email"), ...columnsHeaded(header, "number")].find((column) =>
    rows.some((row) => !/^\d{0,3}$/.test(row[column] ?? "")),
  );
}
