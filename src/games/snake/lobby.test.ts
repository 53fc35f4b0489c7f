import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../test/support/kit.ts";

const { open, clock } = useArcade();

test("a menu that is left open over midnight UTC has the new day's challenge", async () => {
  clock.set("2030-03-09T23:50:00Z");
  const arcade = await open();
  const tty = arcade.web("snake", { name: "ada" });
  const play = async () => {
    await tty.choose("Daily challenge");
    await clock.advance(60_000);
    await tty.sees("Play again");
    await tty.press(KEYS.escape);
  };
  await play();
  await tty.sees(/1 +ada/);
  await clock.leap(10 * 60_000);
  expect(tty.text).not.toContain("ada");
  await play();
  const settings = (await arcade.json("scores snake")).map(({ setting }) => setting);
  expect(settings.sort()).toEqual(["daily 2030-03-09", "daily 2030-03-10"]);
});

test("whoever joins an arena during its podium has no result until the next round", async () => {
  const arcade = await open();
  const ada = arcade.ssh("snake arena --seconds 10", { name: "ada" });
  const [, code] = await ada.sees(/Code: (\w+)/);
  await clock.advance(10_500);
  expect(ada.text).toContain("You came #");
  const bob = arcade.web(`snake?room=${code}`, { name: "bob" });
  await bob.sees("Round over");
  expect(bob.text).not.toContain("You came");
  await clock.advance(18_000);
  expect(bob.text).toContain("You came #");
});

test("on a phone, the campaign's small map has its top and its bottom wall", async () => {
  const arcade = await open();
  const phone = arcade.web("snake", { name: "ada", width: 40, height: 18, depth: 4 });
  await phone.choose("Campaign");
  await phone.sees("Eat 6");
  for (const { lines, text } of await phone.atSizes([22, 24, 27].map((height) => ({ width: 46, height }))))
    expect(
      lines.filter((line) => /[█▀▄]{24}/.test(line)),
      text,
    ).toHaveLength(2);
});
