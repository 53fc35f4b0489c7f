import { Readable } from "node:stream";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { shortName } from "../base/person-names.ts";
import { readClassList } from "./class-list.ts";

const read = (content, columns = []) =>
  readClassList({ name: "list.csv", chunks: Readable.from([Buffer.from(content)]) }, columns);
const names = async (content, columns) => (await read(content, columns)).people.map(({ fullName }) => fullName);
const BOTH = ["Ada Lovelace", "Zoë Müller"];

test.each([
  ["commas", "Name,Email\nAda Lovelace,a@example.org\nZoë Müller,z@example.org\n"],
  ["a title and blank rows", "Class 7b;;\n;;\nNr;Nachname;Vorname\n1;Lovelace;Ada\n;;\n\n2;Müller;Zoë\r\n"],
  ["a title that says Name", "Name:,Algebra\nFirst name,Last name\nAda,Lovelace\nZoë,Müller\nTotal,2\n"],
  ["tabs in UTF-16", iconv.encode("\ufeffSurname\tGiven name\r\nLovelace\tAda\r\nMüller\tZoë\r\n", "utf-16le")],
  ["Windows-1252", iconv.encode("sep=;\nName;Vorname\nLovelace;Ada\nMüller;Zoë\n", "windows-1252")],
  ["a byte order mark", '\ufeff"Nombre","Apellidos"\n"Ada","Lovelace"\n"Zoe\u0308","Müller"\n'],
  ["Last, First", 'Student,ID\n    Points Possible,\n"Lovelace, Ada",1001\n"Müller, Zoë",1002\n'],
  ["Last, First without quotes", "Name\nLovelace, Ada\nMüller, Zoë\n"],
  ["a whole name beside a part", "Name,First name\nAda Lovelace,Ada\nZoë Müller,Zoë\n"],
  ["numbers under Student", "Student,Name\n1001,Ada Lovelace\n1002,Zoë Müller\nExported on 1 May\n"],
  ["a row of totals", "ID,Name\n1,Ada Lovelace\n2,Zoë Müller\nTotal,2 students\nSumme,2\n"],
  ["nothing but names", "Ada Lovelace\n\n Zoë  Müller \n"],
])("reads a list with %s", async (_kind, content) => {
  expect(await names(content)).toEqual(BOTH);
});

test.each([
  ["Who,Team\nAda Lovelace,red\nZoë Müller,blue\n", ["who"]],
  ["Who\nAda Lovelace\nZoë Müller\n", ["Who"]],
  ["Name,Student\nAlgebra,Ada Lovelace\nAlgebra,Zoë Müller\n", ["2"]],
  ["Lovelace;Ada\nMüller;Zoë\n", ["2", "1"]],
])("asks for the column of %j, and then reads it", async (content, columns) => {
  await expect(read(content)).rejects.toThrow(/which column has the names; give --column/);
  expect(await names(content, columns)).toEqual(BOTH);
});

test.each([
  ["PK\x03\x04\x14\x00", /such as \.xlsx.*save the class list as CSV/],
  ["%PDF-1.7\n", /is a PDF/],
  ["", /has no names/],
  ["Name,Email\n", /has no names/],
  ['Name\n"Ada\nZoë\n', /quotation mark/],
  ['Name,Team\n"Ada,red\nZoë,blue\n', /quotation mark/],
  [`Name\n${"Ada\n".repeat(2001)}`, /more than 2,000 rows/],
])("says what is wrong with file %#", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("names the columns that there are, and the rows that it skipped", async () => {
  await expect(read("Name,Team\nAda,red\n", ["Pupil"])).rejects.toThrow(
    'no column "Pupil"; it has 1 "Name", 2 "Team".',
  );
  expect((await read("Name,Team\nAda,red\n,blue\n")).skipped).toEqual([{ line: 3, cells: ["", "blue"] }]);
  expect(await names("```\nName\nAda Lovelace\n=====\nZoë Müller\n```\n")).toEqual(BOTH);
});

test("without a header, a title is no person, and neither are marks", async () => {
  expect(await names("Chess Club\n\nAda Lovelace\nZoë Müller\n")).toEqual(BOTH);
  await expect(read("Section\nA\nB\n")).rejects.toThrow("--column");
});

test("keeps a suffix at the end, and shortens a name by whole words first", async () => {
  expect(await names('Name\n"King, Jr., Martin"\n"Sam Lee, III"\n')).toEqual(["Martin King Jr.", "Sam Lee, III"]);
  const long = ["Maria del Carmen Ruiz", "Alexandra Featherstonehaugh", "Venkatanarasimharajuvaripeta"];
  expect(long.map((name) => shortName(name, 20))).toEqual(["Maria Ruiz", "Alexandra F.", "Venkatanarasimharaj…"]);
});
