import { expect, test } from "vitest";
import { dailyTable, dayOf, dayOfSetting } from "./daily.ts";

test("a daily table is told from its name, and changes at midnight UTC", () => {
  const day = dayOf(Date.parse("2028-02-28T23:59:59.999Z"));
  expect(dailyTable("digits", day).setting).toBe("daily 2028-02-28");
  expect(dayOf(Date.parse("2028-02-29T00:00:00Z"))).toBe(day + 1);
  expect(dayOfSetting("daily 2028-02-29")).toBe(day + 1);
  for (const other of ["classic", "daily", "daily 2028-13-01", "daily 2028-02-29 1a2b3c", "level daily 2028-02-29"])
    expect(dayOfSetting(other)).toBeUndefined();
});
