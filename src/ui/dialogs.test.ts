import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../test/support/kit.ts";
import { Failure } from "../base/failure.ts";
import { answerDialog, runChoice, textDialog } from "./dialogs.ts";
import { pickDialog } from "./pick-dialog.ts";

const { open } = useArcade();

const PHONE = { width: 40, height: 18 };
const [END, HOME, PAGE_DOWN] = ["\x1b[F", "\x1b[H", "\x1b[6~"];

async function show(screen, options) {
  const tty = (await open()).session(options);
  const answer = tty.session.screens.show(screen);
  answer.catch(() => {});
  await tty.settled();
  return { tty, answer };
}

const ANSWERS = [
  ["Save", "save"],
  ["Discard", "discard"],
  ["Cancel", "cancel"],
];
const question = answerDialog("Leave?", ["Your drawing is not saved."], ANSWERS);

test.each([
  [[KEYS.enter], "save"],
  [[KEYS.up, KEYS.enter], "cancel"],
  [["j", "s", "\t", "\t", " "], "discard"],
  [[KEYS.down, KEYS.escape], undefined],
])("the keys %j answer a question with %s", async (keys, expected) => {
  const { tty, answer } = await show(question);
  await tty.press(...keys);
  expect(await answer).toBe(expected);
});

test("a click chooses the answer under it, and none beside the answers", async () => {
  const { tty, answer } = await show(question);
  const y = tty.lines.findIndex((line) => line.includes("Discard"));
  await tty.press(`\x1b[<0;1;${y + 2}M`, `\x1b[<0;${tty.lines[y].indexOf("Discard") + 1};${y + 1}M`);
  expect(await answer).toBe("discard");
});

test("a choice runs its own action, even where two have the same label", async () => {
  const tty = (await open()).session();
  const ran = [];
  const actions = ["one player", "everybody"].map((whom) => ["Mute all challenges", () => ran.push(whom)]);
  const done = runChoice(tty.session.screens, "Challenge", [], actions);
  await tty.settled();
  await tty.press(KEYS.down, KEYS.enter);
  await done;
  expect(ran).toEqual(["everybody"]);
});

test("a long question keeps all its answers in sight at every size", async () => {
  const { tty } = await show(answerDialog("Leave?", ["word ".repeat(150)], ANSWERS.slice(0, 2)));
  for (const { text } of await tty.atSizes()) expect(text).toMatch(/Leave\?.*│ +▸ Save +│\n.*│ +Discard +│/s);
});

test("a refused text stays to be mended, with the reason, and is sent once", async () => {
  const sent = [];
  const accept = async (text) => {
    if (sent.push(text) === 1) throw new Failure("That name is taken; try another one, please.");
    return text;
  };
  const { tty, answer } = await show(textDialog({ title: "Name", prompt: "Who?", value: "ad", accept }), PHONE);
  await tty.press("a?\r\r");
  expect(tty.text).toMatch(/ada\?.*That name is taken.*please\./s);
  await tty.press("\x7f2\r");
  expect([await answer, sent]).toEqual(["ada2", ["ada?", "ada2"]]);
});

test("in a long list, the selection is always in sight, and arrows tell of more", async () => {
  const things = Array.from({ length: 500 }, (_, index) => index);
  const describe = (thing) => ({ label: `${thing} ${"漢".repeat(40)}`, detail: "end" });
  const { tty, answer } = await show(pickDialog("Things", things, describe, ""), PHONE);
  for (const [key, selected, arrows] of [
    [KEYS.up, 499, "▲"],
    [HOME, 0, "▼"],
    [PAGE_DOWN.repeat(9), 90, "▲▼"],
    [END, 499, "▲"],
  ]) {
    await tty.press(key);
    for (const { text } of await tty.atSizes()) {
      expect(text).toMatch(new RegExp(`▸ ${selected} .*漢.* end`, "s"));
      expect(text.match(/[▲▼]/g).join("")).toBe(arrows);
    }
  }
  await tty.press(KEYS.enter);
  expect(await answer).toBe(499);
});

test("an empty list says so, and Enter picks nothing", async () => {
  const { tty, answer } = await show(pickDialog("Things", [], () => ({}), "There are none."));
  expect(tty.text).toContain("There are none.");
  await tty.press(KEYS.down, KEYS.enter, KEYS.escape);
  expect(await answer).toBeUndefined();
});

test("on a phone, the help has the keys that the line of hints has no room for", async () => {
  const hints = [..."ABCDEFGHIJKLMNOPQRST"].map((key) => [key, `does ${key}`]);
  const { tty } = await show(() => ({ hints, help: ["How it is played."], input() {}, draw() {} }), PHONE);
  expect(tty.lines.at(-1)).toMatch(/^ *A does A .*\? help$/);
  await tty.press("?");
  expect(tty.text).toMatch(/How it is played.*▼/s);
  await tty.press(KEYS.down.repeat(30));
  expect([/does T.*Ctrl\+C/s.test(tty.text), tty.text.includes("▼")]).toEqual([true, false]);
});
