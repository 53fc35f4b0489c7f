import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { fileWith, scratch } from "./support/commands.ts";
import { useArcade } from "./support/kit.ts";

const { open } = useArcade();

const sample = (name) => `test/samples/${name}`;
const arcade = async (command, input) => (await open()).run(command, { input });
const SOLVE = ["connect4", "solve"];

test("solve reads positions as people paste them", async () => {
  const input = `${readFileSync(sample("c4-pasted.txt"))}44 53\n"4453"\n4453\t-2\n4,4,5,3,-2\n`;
  expect(await arcade(SOLVE, input)).toEqual({ status: 0, stdout: "4453 -2\n".repeat(9), stderr: "" });
});

test("solve takes a number for a score only where it can be nothing else, or is the right one", async () => {
  expect(await arcade(SOLVE, "4433 1\n44 58\n121212 18\n443322 18\n")).toEqual({
    status: 1,
    stdout: "121212 18\n443322 18\n",
    stderr:
      'Line 1: 1 is not the score of 4433; if it is more moves, write 44331.\nLine 2: move 4, "8", is not a column.\n',
  });
});

test("traces that name no board are played on --board", async () => {
  const check = ["snake", "check", sample("trace-no-grass.json")];
  const rows = ["W20", "W1E18W1", "W1E1S1E16W1", ...new Array(6).fill("W1E18W1"), "W20"];
  expect(await arcade(check)).toMatchObject({ status: 1, stderr: expect.stringContaining("--board") });
  expect(await arcade([...check, "--board", `B10x20|${rows.join("|")}`])).toEqual({
    status: 0,
    stdout: "1 passed, 0 failed\n",
    stderr: "",
  });
});

test("any number of a trace may be a string", async () => {
  const output = { game_over: "1", score: "1", width: "4", height: "1", cells: "XSsX" };
  const traces = { t: { board: "B1x4|W1S1G1W1", seed: "1", snake_grows: "1", key_input: "N", output } };
  expect((await arcade(["snake", "check", "-"], JSON.stringify(traces))).stdout).toBe("1 passed, 0 failed\n");
});

test.each([
  ['{\r\n"a": [1,\r\n oops]}', 'is not valid JSON: "o" is unexpected on line 3.'],
  ['{\n"a": [1,\n}', 'is not valid JSON: "}" is unexpected on line 3.'],
  ['{\n"a": [', "is not valid JSON: it ends too early on line 2."],
  ["\n[]", 'is not a JSON object: line 2 begins with "[]".'],
  [" \n", "is empty."],
  ["{}", "has no traces in it."],
])("the traces %j are refused with the cause", async (input, cause) => {
  expect(await arcade(["snake", "check", "-"], input)).toMatchObject({
    status: 1,
    stderr: `Standard input ${cause}\n`,
  });
});

async function storedMap(content, ...options) {
  const node = await open();
  const upload = await node.run(["coinfall", "upload", fileWith("mine.ans", content), ...options]);
  return upload.stderr + (await node.run(["coinfall", "export", "mine"])).stdout;
}

test.each([
  ["colours", "\x1b[32m##\x1b[33mo\x1b[0m\n", "##o\n"],
  ["cursor movements", "\x1b[5Co\x1b[2;2Ho\x1b[2b\n", "     o\n ooo\n"],
  ["DOS's blocks and wrapping", Buffer.from(`\x1b[0m${"\xdb".repeat(81)}o\x1a`, "latin1"), `${"█".repeat(80)}\n█o\n`],
])("art with %s has its coins where a terminal shows them", async (_name, content, map) => {
  expect(await storedMap(content)).toBe(map);
});

test("--encoding states what a file cannot", async () => {
  expect(await storedMap(iconv.encode("Мир o\n", "cp1251"), "--encoding", "Windows-1251")).toBe("Мир o\n");
  expect((await arcade([...SOLVE, "--encoding", "utf-32le"], iconv.encode("121212\n", "utf32le"))).stdout).toBe(
    "121212 18\n",
  );
  const replay = readFileSync("test/fixtures/0.1.0/digits.replay", "utf8");
  const copy = await arcade(["replay", "export", "-", "--encoding", "utf-32le"], iconv.encode(replay, "utf32le"));
  expect(JSON.parse(copy.stdout)).toEqual(JSON.parse(replay));
  const empty = fileWith("empty.txt", iconv.encode("WEW\n", "utf32le"));
  expect((await arcade(["snake", "--level", empty, "--encoding", "utf-32le"])).stderr).toContain("no row has a snake");
  const level = ["snake", "level", "upload", "-", "--name", "mine", "--encoding"];
  expect((await arcade([...level, "utf-32be"], iconv.encode("WSEW\n", "utf32be"))).stdout).toContain("4 columns");
  expect(await arcade([...level, "klingon"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a known encoding"),
  });
});

async function exported(name) {
  const output = join(scratch(), "out.png");
  const { stderr } = await arcade(["paint", "export", sample(name), "-o", output]);
  const { data, width } = decode(readFileSync(output));
  const pixel = (x, y) => Buffer.from(data.subarray(3 * (y * width + x), 3 * (y * width + x + 1))).toString("hex");
  return { stderr, pixel };
}

test("DOS art is exported in VGA's colours, with one black", async () => {
  const [palette, black] = await Promise.all([exported("palette.ans"), exported("black.ans")]);
  const colors = ["00aaaa", "55ffff", "00aa00", "55ff55", "aa5500"];
  expect([0, 2, 4, 6, 8].map((cell) => palette.pixel(8 * cell, 8))).toEqual(colors);
  expect([1, 2, 4, 6].map((cell) => black.pixel(8 * cell, 8))).toEqual(new Array(4).fill("000000"));
  const { stdout } = await arcade(["paint", "export", sample("palette.ans"), "--format", "svg"]);
  expect(stdout.match(/(?<=#)\w{6}/g)).toEqual(["000000", ...colors]);
});

test("a PNG draws sextants, and names what it cannot draw", async () => {
  const { pixel, stderr } = await exported("sextant.txt");
  expect(stderr).toBe('A PNG or GIF cannot draw 2 characters here ("😀🍎"); an SVG keeps every one.\n');
  // U+1FB17 fills the blocks 1, 4 and 5.
  const blocks = [2, 8, 13].flatMap((y) => [pixel(1, y), pixel(6, y)]).map((color) => Number(color === "e4e4e4"));
  expect(blocks).toEqual([1, 0, 0, 1, 1, 0]);
});

const STYLES_LOST = "A drawing cannot keep the file's strikethrough, overlines and hidden text.\n";

test.each([
  [["upload", sample("styles.ans")], STYLES_LOST],
  [["export", sample("styles.ans")], STYLES_LOST],
  [["export", sample("styles.ans"), "--format", "svg"], `${STYLES_LOST}An image does not blink.\n`],
  [
    ["export", sample("rep.ans"), "--format", "txt"],
    "A .txt file has no colours or styles; an .ans file keeps them.\n",
  ],
  [["export", sample("rep.ans")], ""],
])("paint %j says what is lost", async (command, stderr) => {
  expect(await arcade(["paint", ...command])).toMatchObject({ status: 0, stderr });
});

test("Paint asks before a save loses styles, and only once", async () => {
  const original = readFileSync(sample("styles.ans"));
  const file = fileWith("styles.ans", original);
  const tty = (await open()).local(["paint", file]);
  await tty.sees("Menu");
  tty.send("x\x13");
  await tty.sees("strikethrough");
  expect(readFileSync(file)).toEqual(original);
  await tty.choose("Save anyway");
  await tty.sees("Saved styles.ans");
  tty.send("y");
  await tty.sees("(unsaved)");
  tty.send("\x13");
  await tty.sees("Saved styles.ans");
  expect(readFileSync(file, "utf8")).toContain("y");
});

test("Paint opens, saves and exports a file in the stated encoding", async () => {
  const file = fileWith("greeting.txt", iconv.encode("  Мир\n", "koi8-r"));
  const tty = (await open()).local(["paint", file, "--encoding", "koi8-r"]);
  await tty.sees("Мир");
  tty.send("Я\x13");
  await tty.sees("--encoding koi8-r");
  await tty.choose("Save anyway");
  await tty.sees("Saved greeting.txt");
  expect(readFileSync(file)).toEqual(iconv.encode("Я Мир\n", "koi8-r"));
  expect((await arcade(["paint", "export", file, "--encoding", "koi8-r", "--format", "svg"])).stdout).toContain("Мир");
});
