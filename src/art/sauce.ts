import type { Size } from "../terminal/grid.ts";

// SAUCE is the 128-byte record at the end of a piece of DOS art, after an end-of-file mark and any comments.
const RECORD = 128;
const COMMENT = 64;
const AT = { fileSize: 90, dataType: 94, fileType: 95, width: 96, height: 98, comments: 104, flags: 105, font: 106 };
const CHARACTER_DATA = 1;
const ANSI_FILE = 1;
export const END_OF_FILE = 0x1a;

export interface Sauce {
  /** The record with its comments, to be written back. */
  readonly bytes: Buffer;
  /** Zero if the record gives no width. */
  readonly width: number;
  readonly height: number;
  readonly ice: boolean;
  readonly font: string;
  /** Whether the record describes text or ANSI, and not a bitmap or another format. */
  readonly isText: boolean;
}

export function readSauce(file: Buffer): Sauce | undefined {
  const record = file.subarray(-RECORD);
  if (record.length < RECORD || record.toString("latin1", 0, 5) !== "SAUCE") return undefined;
  const commented = file.subarray(-(RECORD + 5 + COMMENT * record.readUInt8(AT.comments)));
  const type = record.readUInt8(AT.dataType);
  return {
    bytes: commented.toString("latin1", 0, 5) === "COMNT" ? commented : record,
    width: type === CHARACTER_DATA ? record.readUInt16LE(AT.width) : 0,
    height: type === CHARACTER_DATA ? record.readUInt16LE(AT.height) : 0,
    ice: (record.readUInt8(AT.flags) & 1) === 1,
    font: record.toString("latin1", AT.font).replace(/\0.*/s, "").trim(),
    isText: type === 0 || (type === CHARACTER_DATA && record.readUInt8(AT.fileType) <= 2),
  };
}

/** The title, author, group, date and comments of a record, a line each. */
export function wordsOfSauce(bytes: Buffer): string[] {
  const text = bytes.toString("latin1").replace(/\p{Cc}/gu, " ");
  const fields = /^.{7}(.{35})(.{20})(.{20})(.{8})/s.exec(text.slice(-RECORD))?.slice(1) ?? [];
  const comments = text.slice("COMNT".length, -RECORD).match(new RegExp(`.{${COMMENT}}`, "gs")) ?? [];
  return [...fields, ...comments].map((line) => line.trim()).filter(Boolean);
}

/** The character set that a font's name stands for, if it is one of the specification's. */
export function encodingOfFont(font: string): string | undefined {
  if (/^Amiga /i.test(font)) return "cp819";
  if (/^(C64|Atari) /i.test(font)) return font;
  if (!/^IBM/i.test(font)) return undefined;
  const page = / (\d{3}|KAM|MAZ|MIK)$/i.exec(font)?.[1] ?? "437";
  return /\d/.test(page) ? `cp${page}` : page.toLowerCase();
}

export function fontOfCodePage(encoding: string): string {
  return encoding === "cp437" ? "IBM VGA" : `IBM VGA ${encoding.replace("cp", "").toUpperCase()}`;
}

function blankSauce(): Buffer {
  const record = Buffer.alloc(RECORD);
  record.write("SAUCE00".padEnd(AT.fileSize), "latin1");
  return record;
}

/** Appends a SAUCE record, keeping the title, author and comments of the `old` record. */
export function appendSauce(content: Buffer, old: Buffer | undefined, size: Size, ice: boolean, font: string): Buffer {
  const sauce = Buffer.from(old ?? blankSauce());
  const record = sauce.subarray(-RECORD);
  record.writeUInt32LE(content.length, AT.fileSize);
  if (record.readUInt8(AT.dataType) !== CHARACTER_DATA) record.writeUInt8(ANSI_FILE, AT.fileType);
  record.writeUInt8(CHARACTER_DATA, AT.dataType);
  record.writeUInt16LE(size.width, AT.width);
  record.writeUInt16LE(size.height, AT.height);
  record.writeUInt8((record.readUInt8(AT.flags) & ~1) | Number(ice), AT.flags);
  if (font !== readSauce(record)?.font) record.fill(0, AT.font).write(font, AT.font, "latin1");
  return Buffer.concat([content, Buffer.of(END_OF_FILE), sauce]);
}
