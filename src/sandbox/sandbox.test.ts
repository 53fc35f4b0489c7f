import { afterAll, expect, onTestFinished, test } from "vitest";
import { Clock } from "../../test/support/clock.ts";
import { Sandbox } from "./sandbox.ts";

const closed = new AbortController();
const sandbox = new Sandbox(closed.signal);
afterAll(() => closed.abort());

function open(source, { language = "javascript", seed = 1, owner = "ann" } = {}) {
  const game = new AbortController();
  onTestFinished(() => game.abort());
  return sandbox.open({ language, source }, { seed, owner }, game.signal);
}

const move = (bot, cpuLimit = 2000) => bot.call("move", '{"turn":3}', cpuLimit);

test("a bot keeps its variables, prints, and may leave out start and end", async () => {
  const bot = open(`
    console.log("loaded");
    let count = 0;
    export async function move(state) { console.log("é", state, [1]); return { count: ++count }; }`);
  expect(await bot.call("start", "{}", 2000)).toMatchObject({ json: "null", output: "loaded\n" });
  expect(await move(bot)).toMatchObject({ json: '{"count":1}', output: 'é {"turn":3} [1]\n' });
  expect(await move(bot)).toMatchObject({ json: '{"count":2}' });
});

test("chance follows from the seed", async () => {
  const draw = async (seed) => (await move(open("export const move = Math.random", { seed }))).json;
  expect(await draw(7)).toBe(await draw(7));
  expect(await draw(7)).not.toBe(await draw(8));
});

test.each([
  ["javascript", "\nexport function move( {", /SyntaxError/, 2],
  ["javascript", '\nimport { readFileSync } from "node:fs";', /no module "node:fs"/, 2],
  ["javascript", "function move() {}", /exports no function move/, null],
  ["javascript", "export function move() {\n  return fetch();\n}", /'fetch' is not defined/, 2],
  ["javascript", "export const move = () => move() + 1;", /stack overflow/, 1],
  ["javascript", "export const move = () => new Promise(() => {});", /waits for a promise/, null],
  ["javascript", 'export const move = () => "x".repeat(1e6);', /longer than 64 KB/, null],
  ["typescript", "type A = {\n  b: { c: 1 };\n};\nexport const move = (a: A): 1 => a.b.c;", /TypeError/, 4],
  ["typescript", "\nlet a: = 1;", /SyntaxError/, 2],
])("%s that fails is told why and where: %j", async (language, source, message, line) => {
  const { fault } = await move(open(source, { language }));
  expect(fault).toMatchObject({ kind: "error", message: expect.stringMatching(message), line });
});

test("a test's clock waits for a call, and a loop in a built-in ends only its own bot", async () => {
  const clock = new Clock();
  clock.start();
  onTestFinished(() => clock.stop());
  const other = open("let count = 0; export const move = () => ++count;");
  await move(other);
  const stuck = open("export const move = () => [].includes.call({ length: 2 ** 50 }, 1);");
  let answer = null;
  move(stuck, 50).then((one) => (answer = one));
  await clock.advance(3_600_000);
  expect(answer.fault).toMatchObject({ kind: "timeout", message: "It used more than 50 ms of CPU time." });
  expect((await move(stuck)).fault).toEqual(answer.fault);
  expect((await move(other)).json).toBe("2");
});

test("an owner with many calls waiting does not hold up another", async () => {
  const slow = "export function move() { for (const end = Date.now() + 20; Date.now() < end; ); }";
  const order = [];
  const owners = ["ann", "ann", "ann", "ann", "bob"];
  await Promise.all(owners.map((owner) => move(open(slow, { owner: `busy ${owner}` })).then(() => order.push(owner))));
  expect(order).toEqual(["ann", "bob", "ann", "ann", "ann"]);
});

test("a call rejects when its game ends, and the sandbox goes on", async () => {
  const game = new AbortController();
  const program = { language: "javascript", source: "export function move() { for (;;); }" };
  const call = move(sandbox.open(program, { seed: 1, owner: "ann" }, game.signal), 50);
  const next = move(open("export const move = () => 4;"));
  game.abort(new Error("over"));
  await expect(call).rejects.toThrow("over");
  expect((await next).json).toBe("4");
});
