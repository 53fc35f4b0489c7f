// Each parser gets good input with random damage. It must give a result that is sound, or a clear refusal. This runs a
// seeded sample; `npm run fuzz` gives each parser some minutes with a new seed.

import { EventEmitter } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { formatArt, parseArt } from "../src/art/art-file.ts";
import { rowsOf } from "../src/art/cell.ts";
import { UTF8 } from "../src/art/file-format.ts";
import { lossesOf } from "../src/art/losses.ts";
import { Failure } from "../src/base/failure.ts";
import { printable } from "../src/base/text.ts";
import { definitionsOf } from "../src/features/catalog/arcade-session.ts";
import { verifyReplay } from "../src/features/replays/replay-file.ts";
import { parseJson } from "../src/formats/json.ts";
import { readMembers } from "../src/formats/json-stream.ts";
import { readCoinMap } from "../src/games/coinfall/map-file.ts";
import { receive, TO_SERVER } from "../src/games/connect4/local/protocol.ts";
import { formatBoard, LEVEL_LETTERS, parseBoard } from "../src/games/snake/formats/board.ts";
import { parseLevel } from "../src/games/snake/formats/level.ts";
import { drawSpectated } from "../src/runtime/duel-frame.ts";
import { Playback } from "../src/runtime/playback.ts";
import { Decoder } from "../src/terminal/decoder.ts";
import { Grid } from "../src/terminal/grid.ts";
import { Pane } from "../src/terminal/pane.ts";
import { Tab } from "../src/transports/web/tab.ts";
import { themeFor } from "../src/ui/theme.ts";
import { parseReplay } from "./support/replay-text.ts";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUN = SECONDS ? { seed: Date.now(), numRuns: 1e9, interruptAfterTimeLimit: 1000 * SECONDS } : { numRuns: 300 };
const WORDS = [
  ...'\0\t\n\r\b\x1a\x1b\x9b\x7f |;oSW019-{}[],:"\\é漢😊\u0301\u200d\u202e\ufeff\u3000\ufe0f🇩',
  ...[
    "\x1b[",
    "\x1b[200~",
    "\x1b[201~",
    "\x1b]0;",
    "\x1b[M",
    "\x1b[<",
    "\x1b[999C",
    "\x1b[2J",
    "\x1b[48;5;",
    "SAUCE00",
  ],
  ...["999999999999", "1e999", "-1", "0.5", "null", "true", '"__proto__"', "[]", "{}"],
];

function damaged(samples) {
  const insertion = fc.oneof(fc.constantFrom(...WORDS), fc.uint8Array({ maxLength: 3 }), fc.nat(300).map(String));
  // Half of the edits fall near the start, where headers are.
  const place = fc.oneof(fc.nat(200), fc.noBias(fc.nat(1e6)));
  const edits = fc.array(fc.tuple(place, fc.nat(3), insertion), { maxLength: 6 });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) =>
    changes.reduce((bytes, [place, removed, added]) => {
      const at = place % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
    }, Buffer.from(sample)),
  );
}

const inChunks = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size));

async function unlessRefused(parse) {
  try {
    return await parse();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    expect(error.message).toBe(printable(error.message));
    expect(error.message.length).toBeLessThan(400);
  }
}

function fuzz(name, samples, check) {
  const property = fc.asyncProperty(damaged(samples), fc.integer({ min: 1, max: 9 }), async (bytes, size) => {
    await check(bytes, size);
    // Lets the time limit's timer run.
    if (SECONDS && size === 1) await new Promise(setImmediate);
  });
  test(name, () => fc.assert(property, RUN), 1000 * SECONDS + 120_000);
}

fuzz("keys", ["a\x1b[A\x1bOq\x1b[<0;25;10M\x1b[M !!é\r\n\x1b[200~a\nb\x1b[201~\x1b[1;5C\x1b[0n"], (bytes, size) => {
  const decode = (chunks, decoder = new Decoder()) => [
    ...chunks.flatMap((one) => decoder.feed(one)),
    ...decoder.flush(),
  ];
  expect(decode(inChunks(bytes, size))).toEqual(decode([bytes]));
});

fuzz("board strings and levels", ["B3x5|W5|W1S1G1I1W1|W5", "WWWW\nWSEP\nWGNT\n"], async (bytes) => {
  for (const parse of [() => parseBoard(String(bytes)), () => parseLevel(String(bytes), "file")]) {
    const board = await unlessRefused(parse);
    if (board) expect(parseBoard(formatBoard(board), LEVEL_LETTERS)).toEqual(board);
  }
});

const MAP = "\n  o é\tO\r\n漢 o\n";
fuzz("maps", [MAP, Buffer.from(`\ufeff${MAP}`, "utf16le"), MAP.repeat(30)], async (bytes, size) => {
  const read = (chunks) => unlessRefused(() => readCoinMap({ name: "file", chunks: Readable.from(chunks) }));
  const map = await read([bytes]);
  expect(await read(inChunks(bytes, size))).toEqual(map);
  if (!map) return;
  expect(map.lines.map(printable)).toEqual(map.lines);
  expect(await read([Buffer.from(`${map.lines.join("\n")}\n`)])).toEqual(map);
});

const ART = "\x1b[1;31mab\x1b[44m█▀\x1b[0m\r\n\x1b[3Cc\x1b[s\x1b[2;2Hd\x1b[u\x1b[38;2;1;2;3me\x1b[K\n";
const DOS_ART = formatArt({ ...parseArt(Buffer.from(ART), "file"), fileFormat: { ...UTF8, encoding: "cp437" } }, "ans");
fuzz("ANSI art", [ART, DOS_ART, "a\t漢\nb😊\n"], async (bytes) => {
  const art = await unlessRefused(() => parseArt(bytes, "file", 40_000));
  if (!art) return;
  const rows = rowsOf(art.grid);
  expect(rows.map(printable)).toEqual(rows);
  const stated = /--encoding (\S+)\./.exec((await lossesOf(art, "ans")).join(" "))?.[1];
  expect(rowsOf(parseArt(formatArt(art, "ans"), "copy", undefined, stated).grid)).toEqual(rows);
});

fuzz("JSON that is read member by member", ['{"a": {"b": [1, "é\\n"]},\r\n"c": null}\n'], async (bytes, size) => {
  // The streaming parser takes this character for a byte-order mark wherever a string begins with it.
  const text = String(bytes).replaceAll("\ufeff", "");
  const pieces = text.match(new RegExp(`.{1,${size}}`, "gsu")) ?? [];
  const read = await unlessRefused(async () => {
    const members = [];
    for await (const { key, value } of readMembers(pieces, "file")) members.push([key, value]);
    return Object.fromEntries(members);
  });
  const whole = await unlessRefused(() => parseJson(text, "file"));
  if (whole?.constructor === Object) expect(JSON.stringify(read)).toBe(JSON.stringify(whole));
});

const REPLAYS = readdirSync("test/fixtures/0.1.0")
  .filter((name) => name.endsWith(".replay"))
  .map((name) => readFileSync(`test/fixtures/0.1.0/${name}`));
fuzz("replays", REPLAYS, (bytes) =>
  unlessRefused(async () => {
    const { game, replay } = await parseReplay(String(bytes), "file", definitionsOf(GAMES));
    await verifyReplay({ game, replay }, "file", AbortSignal.any([]));
    const playback = new Playback(game, replay);
    playback.seek(replay.duration);
    const grid = new Grid(80, 24);
    drawSpectated(new Pane(grid), themeFor("dark", 8, false), playback.match);
    expect(rowsOf(grid).map(printable)).toEqual(rowsOf(grid));
  }),
);

const HELLO = '{"type":"hello","name":"a","computer":"easy"}\n{"type":"answer","question":1,"text":"4"}\n';
fuzz("socket messages", [HELLO, '{"type":"resize","width":80,"height":24}', '{"type":"ping"}'], async (bytes, size) => {
  const local = new PassThrough();
  const messages = [];
  receive(local, TO_SERVER, (message) => messages.push(message));
  for (const chunk of inChunks(bytes, size)) local.write(chunk);
  await new Promise(setImmediate);
  for (const { name, text } of messages) expect(name ?? text).toBeTypeOf("string");

  const tab = new Tab();
  const socket = Object.assign(new EventEmitter(), { send() {}, bufferedAmount: 0 });
  tab.attach(socket, new PassThrough(), 80, 24);
  socket.emit("message", bytes, false);
  for (const side of Object.values(tab.terminal.size))
    expect(Number.isInteger(side) && side > 0 && side <= 400).toBe(true);
});
