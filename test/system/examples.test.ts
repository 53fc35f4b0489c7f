import { expect, test } from "vitest";
import { builtExamples } from "../../src/app/arcade.ts";
import { fileWith, run, scratch } from "../support/commands.ts";

const EXAMPLES = builtExamples();
const QUIZ = EXAMPLES.find(({ manifest }) => manifest.facts.id === "quiz");
const withQuestion = (source) => source.replace(/const QUESTIONS = \[.*?\n\];/s, 'const QUESTIONS = [["Who?", "Me"]];');

test.each([
  ["the same file", QUIZ.source, ["battleship", "light-cycles", "quiz"]],
  ["other questions", withQuestion(QUIZ.source), ["battleship", "light-cycles"]],
])("a host can name the quiz as a plugin, with %s", async (_, source, left) => {
  const [fresh, used] = [scratch(), scratch()];
  const ids = async (home, ...options) => {
    const { stdout, stderr } = await run(home, ["arcade", ...options, "games", "list", "--json"]);
    return (
      stderr ||
      JSON.parse(stdout)
        .map(({ id }) => id)
        .sort()
    );
  };
  const plugin = ["--plugin", fileWith("quiz.mjs", source)];
  expect(await ids(fresh, ...plugin)).toEqual(["battleship", "light-cycles"]);
  expect(await ids(fresh)).toEqual(left);
  expect(await ids(used)).toHaveLength(3);
  expect(await ids(used, ...plugin)).toEqual(["battleship", "light-cycles"]);
});

test.each([[["quiz", "ratings"]], [["admin", "event", "create", "cup", "--game=battleship"]]])(
  "%j works as the very first command",
  async (args) => {
    expect(await run(scratch(), ["arcade", ...args])).toMatchObject({ status: 0, stderr: "" });
  },
);
