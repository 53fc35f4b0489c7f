import { Readable } from "node:stream";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { shortName } from "../../base/person-names.ts";
import { parseClassList } from "./class-list.ts";
import { readListFile } from "./class-sheet.ts";

const read = async (content, answers = {}) =>
  parseClassList(await readListFile({ name: "list.csv", chunks: Readable.from([Buffer.from(content)]) }), answers);
const names = async (content, answers) => (await read(content, answers)).people.map(({ fullName }) => fullName);
const BOTH = ["Ada Lovelace", "Zoë Müller"];

test.each([
  ["commas", "Name,Email\nAda Lovelace,a@example.org\nZoë Müller,z@example.org\n"],
  ["a title and blank rows", "Class 7b;;\n;;\nNr;Nachname;Vorname\n1;Lovelace;Ada\n;;\n\n2;Müller;Zoë\r\n"],
  ["a title that says Name", "Name:,Algebra\nFirst name,Last name\nAda,Lovelace\nZoë,Müller\nTotal,2\n"],
  ["tabs in UTF-16", iconv.encode("\ufeffSurname\tGiven name\r\nLovelace\tAda\r\nMüller\tZoë\r\n", "utf-16le")],
  ["Excel's hint", "sep=;\nName;Vorname\nLovelace;Ada\nMüller;Zoë\n"],
  ["a byte order mark", '\ufeff"Nombre","Apellidos"\n"Ada","Lovelace"\n"Zoe\u0308","Müller"\n'],
  ["Last, First", 'Student,ID\n    Points Possible,\n"Lovelace, Ada",1001\n"Müller, Zoë",1002\n'],
  ["Last, First without quotes", "Name\nLovelace, Ada\nMüller, Zoë\n"],
  ["a whole name beside a part", "Name,First name\nAda Lovelace,Ada\nZoë Müller,Zoë\n"],
  ["numbers under Student", "Student,Name\n1001,Ada Lovelace\n1002,Zoë Müller\n"],
  ["a row of totals", "ID,Name\n1,Ada Lovelace\n2,Zoë Müller\nTotal,2 students\nSumme,2\n"],
  ["direction marks", "Name\n\u200fAda Lovelace\u200e\n\n \u202bZoë  Müller\u202c \n"],
  ["a class beside the names", "Name,Class\nAda Lovelace,Blue\nZoë Müller,Blue\n"],
])("reads a list with %s", async (_kind, content) => {
  expect(await names(content)).toEqual(BOTH);
});

test.each([
  ["Who,Team\nAda Lovelace,red\nZoë Müller,blue\n", "--from-line", { column: ["who"] }],
  ["Who,Team\nAda Lovelace,red\nZoë Müller,blue\n", "--column", { column: ["1"] }, { fromLine: 2 }],
  ["Name of student\nAda Lovelace\nZoë Müller\n", "--from-line", { fromLine: 2 }],
  ["Ada Lovelace\n\n Zoë  Müller \n", "--from-line", { fromLine: 1 }],
  ["Chess Club\n\nAda Lovelace\nZoë Müller\n", "--from-line", { fromLine: 3 }],
  ["Ada Lovelace,Student\nZoë Müller,Student\n", "--from-line", { fromLine: 1, column: ["1"] }],
  ["Lovelace;Ada\nMüller;Zoë\n", "--from-line", { fromLine: 1 }, { column: ["2", "1"] }],
  ["Name,Student\nAlgebra,Ada Lovelace\nAlgebra,Zoë Müller\n", "--column", { column: ["2"] }],
  ["Nome,Apelido\nAda,Lovelace\nZoë,Müller\n", "--column", { column: ["1", "2"] }],
  ["First name,Sukunimi\nAda,Lovelace\nZoë,Müller\n", "--column", { column: ["1", "2"] }],
  ["Last name,Email\nAda Lovelace,a@example.org\nZoë Müller,z@example.org\n", "--column", { column: ["1"] }],
  ['Name\n"Ada\nLovelace"\nZoë Müller\n', "--keep", { keep: ["all"] }],
  ["who,name\nAda Lovelace,Space Cat\nZoë Müller,Zo M\n", "--column", { column: ["who"] }],
  ["Last Name,First Name\nDatum,\nLovelace,Ada\nMüller,Zoë\n", "--keep", { keep: [] }],
  ["Student,Name\n1001,Ada Lovelace\n1002,Zoë Müller\n,Durchschnitt\n", "--keep", { keep: [] }],
  ["Name,Email\nAda Lovelace,a@example.org\nZoë Müller,\nMittelwert,\n", "--keep", { keep: [3] }],
  ["Name\nAda Lovelace\nZoë Müller\nExported on 1 May\n", "--keep", { keep: [] }],
])("asks about %j, naming %s, and then reads it", async (content, option, answer, before = {}) => {
  await expect(read(content, before)).rejects.toThrow(`give ${option} with the answer`);
  expect(await names(content, { ...before, ...answer })).toEqual(BOTH);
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
  await expect(read("Name,Team\nAda,red\n", { column: ["Pupil"] })).rejects.toThrow(
    'no column "Pupil"; it has 1 "Name", 2 "Team".',
  );
  expect((await read("Name,Team\nAda King,red\n,blue\n")).skipped).toEqual([
    { line: 3, text: '"blue"', reason: "names nobody" },
  ]);
  expect(await names("```\nName\nAda Lovelace\n=====\nZoë Müller\n```\n")).toEqual(BOTH);
});

test("turns names round, with a suffix at the end", async () => {
  expect(
    await names(
      'Name\n"King, Jr., Martin"\n"Sam Lee, III"\n"Rahman, Md"\n"O’Brien, Siobhan"\n"Abdur Rahman, Md"\n"김, 민수"\n',
    ),
  ).toEqual(["Martin King Jr.", "Sam Lee, III", "Md Rahman", "Siobhan O'Brien", "Md Abdur Rahman", "김민수"]);
});

test.each([
  ["María José García Márquez", "María José García M."],
  ["Maria del Carmen Ruiz", "Maria del Carmen R."],
  ["Md Abdur Rahman Chowdhury", "Md Abdur Rahman C."],
  ["Wilhelmina Anna van Dijk", "Wilhelmina Anna D."],
  ["Alexandra Featherstonehaugh", "Alexandra F."],
  ["Venkatanarasimharajuvaripeta", "Venkatanarasimharaj…"],
])("%s is shortened from the end", (name, short) => {
  expect(shortName(name, 20)).toBe(short);
});

test("an ID is a column that tells people apart, and not a mark; a small number comes last", async () => {
  const { people } = await read("ID,Name,Allergy,Kennung,Test\n1,Ada King,nuts,00123,90\n2,Bo Late,nuts,00456,100\n");
  expect(people[0].identifiers).toEqual([
    { kind: "kennung", value: "00123", certain: false },
    { kind: "#id", value: "1", certain: true },
  ]);
  expect(people[0].columns.map(({ value }) => value)).toEqual(["1", "Ada King", "00123"]);
});
