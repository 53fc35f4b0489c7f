import { expect, test } from "vitest";
import { KEYS, useArcade } from "./support/kit.ts";

const { open } = useArcade();

/** The kit's key is its login name, so a name in another case is another key under the same name. */
async function arcadeWithAda() {
  const arcade = await open();
  expect(await arcade.run("name", { name: "ada" })).toEqual({ status: 0, stdout: "ada\n", stderr: "" });
  return arcade;
}

test("another key under a taken name is told on standard error, once, and the advice works", async () => {
  const arcade = await arcadeWithAda();
  const first = await arcade.run("scores --json", { name: "Ada" });
  expect(first.stderr).toMatch(/^You are Ada2, because the name ada is taken\.\n.*"link CODE"/);
  expect(JSON.parse(first.stdout)).toEqual(await arcade.json("scores", { name: "Ada" }));
  const [code] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "ada" })).stdout);
  expect((await arcade.run(`link ${code}`, { name: "Ada" })).stdout).toContain("You are now ada");
});

test.each([
  [80, 24],
  [40, 20],
])("the menu opens with the whole advice at %i x %i", async (width, height) => {
  const tty = (await arcadeWithAda()).ssh(undefined, { name: "Ada", width, height });
  for (const text of ["Who you are", "You are Ada2", "CODE", "your name.", "OK"]) await tty.sees(text);
  tty.send(KEYS.enter);
  await tty.sees("Snake");
});

test("a game that is opened by a command shows the cause", async () => {
  await (await arcadeWithAda()).ssh("snake", { name: "Ada" }).sees("You are Ada2, because the name ada is taken.");
});

test("JSON on a terminal stays JSON", async () => {
  const tty = (await arcadeWithAda()).ssh("scores --json", { name: "Ada" });
  expect(await tty.exit()).toBe(0);
  expect(tty.output).toMatch(/^[[{]/);
});

test("a guest under a taken name is told to bring the key", async () => {
  const { stderr } = await (await arcadeWithAda()).run("name", { name: "ada", guest: true });
  expect(stderr).toMatch(/^You are ada2 \(guest\), because the name ada is taken\.\n.*ssh -i FILE/);
});

test("nobody is told to link to the host's own player, who cannot give a code", async () => {
  const arcade = await open();
  await arcade.local(["name"], { name: "ada" }).exit();
  expect((await arcade.run("name", { name: "ada" })).stderr).toContain("cannot be linked");
});

test("a login name that the filter refuses is said to be, and a real name passes", async () => {
  const arcade = await open();
  await arcade.run(["admin", "set", "names", "filtered"]);
  expect(await arcade.run("name", { name: "shithead" })).toMatchObject({
    stdout: "player\n",
    stderr: expect.stringContaining("You are player, because your login name is not allowed here."),
  });
  expect(await arcade.run("name", { name: "anna1" })).toEqual({ status: 0, stdout: "anna1\n", stderr: "" });
});
