// The examples that are in the gallery from the first start.
import { expect, test } from "vitest";
import { admin, useArcade } from "../../../../test/support/kit.ts";
import { builtExamples } from "../../../app/arcade.ts";
import { hashOf } from "../../../sandbox/sandbox.ts";

const EXAMPLES = builtExamples();
const QUIZ = EXAMPLES.find(({ manifest }) => manifest.facts.id === "quiz");
const withQuestion = (source) => source.replace(/const QUESTIONS = \[.*?\n\];/s, 'const QUESTIONS = [["Who?", "Me"]];');

const { open, clock } = useArcade({ ladders: false });
const listed = async (arcade) =>
  (await arcade.json("games list", { name: "reader" })).map(({ id, revision }) => `${id} ${revision}`).sort();

test("they are listed without a player, and a teacher plays, likes and remixes the quiz", async () => {
  const arcade = await open({ examples: EXAMPLES });
  expect(await arcade.json(["admin", "players"])).toHaveLength(0);
  expect(await listed(arcade)).toEqual(["battleship 1", "light-cycles 1", "quiz 1"]);
  const ada = arcade.ssh("games browse quiz", { name: "ada" });
  await ada.sees("the ttycade project");
  await ada.choose("Like");
  await ada.sees("♥ 1");
  const teacher = { name: "teacher" };
  expect((await arcade.run("games submit -", { ...teacher, input: QUIZ.source })).stderr).toContain("examples");
  expect((await arcade.run("games unpublish quiz", teacher)).stderr).toContain("belongs to");
  const { stdout } = await arcade.run("games remix quiz --id ours", teacher);
  await arcade.run("games submit -", { ...teacher, input: withQuestion(stdout) });
  expect(await arcade.json("games list", teacher)).toContainEqual(
    expect.objectContaining({ id: "ours", remixOf: "quiz" }),
  );
  const player = arcade.ssh("ours alone", teacher);
  await clock.advance(7000);
  await player.sees("Who?");
});

test("an upgrade adds a revision, and brings back nothing that the host has hidden or removed", async () => {
  const arcade = await open({ examples: EXAMPLES });
  expect((await admin(arcade, "hide", "game", "battleship")).stderr).toBe("");
  expect((await arcade.run(["games", "remove", "light-cycles"])).stderr).toBe("");
  expect(await listed(await open({ beside: arcade, examples: EXAMPLES }))).toEqual(["quiz 1"]);
  const examples = EXAMPLES.map(({ source, manifest }) => ({
    manifest,
    source: `${source}\n`,
    hash: hashOf(`${source}\n`),
  }));
  const upgraded = await open({ beside: arcade, examples });
  expect(await listed(upgraded)).toEqual(["quiz 2"]);
  await admin(upgraded, "approve", "game", "battleship");
  expect(await listed(upgraded)).toEqual(["battleship 2", "quiz 2"]);
});

test("a player who has the ID of one keeps it", async () => {
  const arcade = await open();
  await arcade.run("games submit -", { name: "ada", input: withQuestion(QUIZ.source) });
  const games = await (await open({ beside: arcade, examples: [QUIZ] })).json("games list", { name: "ada" });
  expect(games).toMatchObject([{ id: "quiz", author: "ada", revision: 1, published: false }]);
});
